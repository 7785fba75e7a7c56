#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cyclesight {

/// The bytes that a compiler makes of a string literal's source text, or of several literals in a row. It knows every
/// escape sequence of C and C++, GNU's `\e`, and raw strings.
std::string evaluateStringLiteral(std::string_view source);

/// The number that PERF_LOG sends in place of this format.
std::uint32_t logFormatHash(std::string_view format);

/// What printf would make of it, in every locale. Each argument is one word, with a real number as a float. The text
/// of a %s never leaves the board, so its address stands in. A conversion without an argument stays as it is.
std::string formatLog(std::string_view format, std::span<const std::uint32_t> arguments);

} // namespace cyclesight
