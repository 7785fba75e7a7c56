#pragma once

#include "analysis/budgets/budget_check.h"

namespace cyclesight {

struct BudgetedTable {
    /// Each `max` limit replaces the board's own budget for that counter, and its misses are counted over the whole
    /// scope. The count is exact where the extremes or the spans decide it, and an estimate where spans are missing.
    Table table;
    std::vector<BudgetResult> budgets;
};

/// `detail` is as for makeTable. The counters that have a budget on a percentile or the max are added to it.
BudgetedTable makeBudgetedTable(const Session &session, const Scope &scope, const Budgets &budgets,
                                std::optional<Detail> detail = std::nullopt);

/// The counter's `max` as a probe holds it: whole cycles, in 32 bits. Unset if there is none, or it does not fit.
std::optional<Cycles> boardBudgetOf(const Budgets &budgets, std::string_view name, const ClockRate &rate);

} // namespace cyclesight
