#include "symbols/logs/log_format.h"

#include <boost/format.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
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

void appendUtf8(std::string &text, std::uint32_t code)
{
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(following == 0 ? code : 0xFF80U >> following | code >> 6 * following);
    for (int index = following - 1; index >= 0; --index) {
        text += static_cast<char>(0x80 | (code >> 6 * index & 0x3F));
    }
}

/// Takes up to `maxDigits` from the front of `source`, or all those in braces, as C++23 allows.
std::uint32_t takeEscapedNumber(std::string_view &source, int base, std::size_t maxDigits)
{
    const std::size_t brace = source.starts_with('{') ? 1 : 0;
    const std::string_view digits = source.substr(brace, brace != 0 ? source.size() : maxDigits);
    std::uint32_t value = 0;
    const char *const end = std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ptr;
    source.remove_prefix(std::min(static_cast<std::size_t>(end - source.data()) + brace, source.size()));
    return value;
}

/// Takes an escape sequence from the front of `source`, which begins after the backslash.
void takeEscape(std::string_view &source, std::string &text)
{
    const char letter = source.front();
    if (letter >= '0' && letter <= '7') {
        text += static_cast<char>(takeEscapedNumber(source, 8, 3));
        return;
    }
    source.remove_prefix(1);
    if (letter == 'x' || letter == 'o') {
        text += static_cast<char>(takeEscapedNumber(source, letter == 'x' ? 16 : 8, source.size()));
    } else if (letter == 'u' || letter == 'U') {
        appendUtf8(text, takeEscapedNumber(source, 16, letter == 'u' ? 4 : 8));
    } else {
        constexpr std::string_view controls = "\a\b\x1B\x1B\f\n\r\t\v";
        const std::size_t index = std::string_view("abeEfnrtv").find(letter);
        text += index < controls.size() ? controls[index] : letter;
    }
}

} // namespace

std::string evaluateStringLiteral(std::string_view source)
{
    std::string text;
    const auto skip = [&](std::size_t count) { source.remove_prefix(std::min(count, source.size())); };
    for (std::size_t quote = 0; (quote = source.find('"')) != std::string_view::npos; skip(1)) {
        const bool raw = quote > 0 && source[quote - 1] == 'R';
        skip(quote + 1);
        if (raw) {
            const std::string closing = ')' + std::string(source.substr(0, source.find('('))) + '"';
            skip(closing.size() - 1);
            const std::string_view body = source.substr(0, source.find(closing));
            text += body;
            skip(body.size() + closing.size() - 1);
        }
        while (!source.empty() && source.front() != '"') {
            const char byte = source.front();
            skip(1);
            if (byte == '\\' && !source.empty()) {
                takeEscape(source, text);
            } else {
                text += byte;
            }
        }
    }
    return text;
}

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
    format = format.substr(0, format.find('\0'));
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
