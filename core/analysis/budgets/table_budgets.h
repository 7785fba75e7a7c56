#pragma once

#include "analysis/budgets/budget_check.h"
#include "text/findings.h"

namespace cyclesight {

/// Puts each `max` limit in the place of the board's budget, and counts its misses over the whole scope. The count is
/// exact where the extremes or the spans decide it, an estimate where some spans are missing.
void applyBudgets(Table &table, const Budgets &budgets, const Session &session, const Scope &scope);

/// Adds the budgets that are broken or cannot be checked, but for the misses of a `max`, which makeFindings tells of.
/// Trouble stays first.
std::vector<Finding> withBudgetFindings(std::vector<Finding> others, const std::vector<BudgetResult> &results);

/// The counter's `max` as a probe holds it: whole cycles, in 32 bits. Unset if there is none, or it does not fit.
std::optional<Cycles> boardBudgetOf(const Budgets &budgets, std::string_view name, const ClockRate &rate);

} // namespace cyclesight
