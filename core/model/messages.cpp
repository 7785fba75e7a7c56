#include "model/messages.h"

#include <atomic>
#include <span>

namespace cyclesight {
namespace {

std::atomic<Messages::Translator> presentTranslator = nullptr;

} // namespace

std::string Messages::tr(const char *english)
{
    const Translator translator = presentTranslator;
    return translator != nullptr ? translator(english) : english;
}

void Messages::translateWith(Translator translator)
{
    presentTranslator = translator;
}

std::string withArguments(const std::string &text, std::initializer_list<std::string> arguments)
{
    std::string result;
    for (std::size_t place = 0; place < text.size(); ++place) {
        const std::size_t number = text[place] == '%' ? text[place + 1] - '1' : SIZE_MAX;
        if (number < arguments.size()) {
            result += std::span(arguments)[number];
            ++place;
        } else {
            result += text[place];
        }
    }
    return result;
}

} // namespace cyclesight
