#pragma once

#include <QString>

#include <optional>
#include <string>
#include <string_view>

namespace cyclesight::console {

/// A line as the firmware printed it: without the colour codes and the time stamp that a terminal program may have
/// added, and without white space at its end.
QString undecorated(const QString &line);
/// The same for bytes. It may change `line`, and the result is a part of it.
std::string_view undecorate(std::string &line);

std::string_view withoutIndent(std::string_view line);

/// A line after the prefix of a logging library. All three parts may be the line itself, or empty.
struct LoggedLine {
    std::string_view fromTag; ///< After the level and the time.
    std::string_view tag;     ///< The module that printed it.
    std::string_view message;
};

LoggedLine splitLogPrefix(std::string_view line);

/// A whole number as a spreadsheet may have saved it: with groups of digits, or with decimals that are all 0.
std::optional<std::uint64_t> wholeNumber(const QString &text);

/// A number with a decimal point or comma, or with groups of digits. No value for one such as 1,800, whose comma could
/// be either.
std::optional<double> decimalNumber(std::string_view text);

} // namespace cyclesight::console
