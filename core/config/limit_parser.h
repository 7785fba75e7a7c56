#pragma once

#include "analysis/budgets/budgets.h"

#include <QString>

#include <cstdint>

/// Reads limits as people write them. A mistake throws InputError, which says how to write the limit instead.
namespace cyclesight {

/// "800 us", "20000 cycles" or, for a share, "25 %".
Limit readLimit(const QString &text, BudgetFigure figure);
/// "256 KiB", "64K" or "1000 B".
std::uint64_t readByteLimit(const QString &text);

} // namespace cyclesight
