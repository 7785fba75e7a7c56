#pragma once

#include "analysis/budgets/budgets.h"
#include "analysis/stats/table.h"

namespace cyclesight {

/// One limit, set against what was measured. Its texts are plain.
struct BudgetResult {
    enum class State : std::uint8_t { Kept, Broken, Unknown };
    std::string name;
    CounterId counter = noCounter; ///< If the session has that name.
    Budgeted figure = Budgeted::Max;
    Limit limit;
    State state = State::Unknown;
    QString measured;    ///< In the limit's kind of unit.
    QString explanation; ///< A sentence, unless the budget is kept.
};

/// One for each limit, in the order of the budgets.
std::vector<BudgetResult> checkBudgets(const Budgets &budgets, const Table &table);

} // namespace cyclesight
