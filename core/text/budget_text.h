#pragma once

#include "analysis/budgets/budget_check.h"

#include <QString>

#include <cstdint>

namespace cyclesight {

/// As the budget file spells it; never translated.
QString keyOf(BudgetFigure figure);
QString keyOf(BudgetSubject subject);

/// "800 us" or "256 KiB". config/limit_parser.h reads these back as the same value.
QString limitText(const Limit &limit);
QString byteLimitText(std::uint64_t bytes);

/// The figure that was compared with the limit, in the limit's kind of unit: "≤ 590 µs".
QString measuredText(const BudgetResult &result);
/// Why no limit of that counter can be checked.
QString doubtText(const QString &name, Doubt doubt);
QString tooCoarseText(const QString &name, Cycles tick, const ClockRate &rate);
/// Why the budget is broken or cannot be checked. Empty if it is kept.
QString budgetExplanation(const BudgetResult &result);

} // namespace cyclesight
