#pragma once

#include <initializer_list>
#include <string>

namespace cyclesight {

/// The messages of the folders without Qt, which are given the function that translates them; lupdate finds
/// each `Messages::tr` as it does Qt's own. Any thread may call these.
struct Messages {
    using Translator = std::string (*)(const char *english);

    static std::string tr(const char *english);
    static void translateWith(Translator translator);
};

/// Puts the arguments in the places of %1, %2 and so on.
std::string withArguments(const std::string &text, std::initializer_list<std::string> arguments);

} // namespace cyclesight
