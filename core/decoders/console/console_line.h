#pragma once

#include <QString>

#include <optional>

namespace cyclesight::console {

/// A line as the firmware printed it: without the colour codes and the time stamp that a terminal program may have
/// added, and without white space at its end.
QString undecorated(QString line);

/// A whole number as a spreadsheet may have saved it: with groups of digits, or with decimals that are all 0.
std::optional<std::uint64_t> wholeNumber(const QString &text);

} // namespace cyclesight::console
