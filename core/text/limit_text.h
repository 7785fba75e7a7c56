#pragma once

#include "analysis/budgets/budgets.h"

/// Limits as people write them. The readers throw InputError, with a sentence that says how to write it instead.
namespace cyclesight {

/// "800 us", "20000 cycles" or, for a share, "25 %".
Limit readLimit(const QString &text, Budgeted figure);
/// "256 KiB", "64K" or "1000 B".
std::uint64_t readByteLimit(const QString &text);

/// These read back as the same value.
QString limitText(const Limit &limit);
QString byteLimitText(std::uint64_t bytes);

} // namespace cyclesight
