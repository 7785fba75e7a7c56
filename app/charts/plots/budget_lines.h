#pragma once

#include "analysis/budgets/budget_check.h"
#include "charts/model/chart_description.h"

namespace cyclesight {

/// The chart with a line for each budget of time that one of its counters has. Histories and histograms take them.
ChartDescription withBudgetLines(ChartDescription description, const std::vector<BudgetResult> &budgets,
                                 const ClockRate &rate);

} // namespace cyclesight
