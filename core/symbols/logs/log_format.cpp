#include "symbols/logs/log_format.h"

#include <boost/format.hpp>

#include <bit>
#include <regex>

namespace cyclesight {
namespace {

template <typename Value>
std::string printed(const std::string &conversion, Value value)
{
    return (boost::format(conversion, std::locale::classic()) % value).str();
}

std::string convert(std::string flags, const std::string &precision, const std::string &length, char kind,
                    std::uint32_t word)
{
    const int unusedBits = length == "hh" ? 24 : length == "h" ? 16 : 0;
    if (kind == 'c') {
        return printed("%" + flags + "c", static_cast<char>(word));
    }
    if (kind == 's' || kind == 'p') {
        return printed("%" + flags + "s", printed(kind == 's' ? "<string at 0x%08x>" : "0x%08x", word));
    }
    if (std::string_view("diuxXo").find(kind) == std::string_view::npos) {
        return printed("%" + flags + precision + (kind == 'F' ? 'f' : kind), double{std::bit_cast<float>(word)});
    }
    // Boost ignores an integer's precision, which alone means padding with zeros.
    if (flags.empty() && !precision.empty()) {
        flags = "0" + precision.substr(1);
    }
    if (kind == 'd' || kind == 'i') {
        return printed("%" + flags + "d", static_cast<std::int32_t>(word << unusedBits) >> unusedBits);
    }
    return printed("%" + flags + kind, word << unusedBits >> unusedBits);
}

} // namespace

std::uint32_t logFormatHash(std::string_view format)
{
    constexpr std::uint32_t hashedBytes = 128;
    auto hash = static_cast<std::uint32_t>(format.size());
    for (std::uint32_t at = 0; at < hashedBytes && at < format.size(); ++at) {
        const std::uint32_t spread = (at + 1) * 0x9E3779B1U;
        hash += static_cast<std::uint8_t>(format[at]) * ((spread ^ spread >> 15) * 0x85EBCA6BU | 1U);
    }
    return hash;
}

std::string formatLog(std::string_view format, std::span<const std::uint32_t> arguments)
{
    static const std::regex conversion(
        R"(%%|%([-+ #0]{0,5}(?:[1-9][0-9]{0,2})?)(\.[0-9]{1,2})?(hh|h|ll|l|z|j|t|L)?([diuxXocspfFeEgGaA]))");
    std::string text;
    const char *at = format.data();
    const char *const end = at + format.size();
    for (std::cmatch match; std::regex_search(at, end, match, conversion); at = match[0].second) {
        text.append(at, match[0].first);
        if (!match[4].matched || arguments.empty()) {
            text += match[4].matched ? match.str() : "%";
            continue;
        }
        text += convert(match[1], match[2], match[3], *match[4].first, arguments.front());
        arguments = arguments.subspan(1);
    }
    return text.append(at, end);
}

} // namespace cyclesight
