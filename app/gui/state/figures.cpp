#include "gui/state/figures.h"

namespace cyclesight {

Figures makeFigures(const Session &session, const Scope &scope, std::optional<int> baud, const Budgets &budgets,
                    const std::optional<Detail> &detail)
{
    BudgetedTable budgeted = makeBudgetedTable(session, scope, budgets, detail);
    Figures figures{.session = session, .scope = scope, .table = std::move(budgeted.table)};
    figures.budgets = std::move(budgeted.budgets);
    figures.modules = groupByModule(figures.table);
    figures.headline = makeHeadline(figures.table);
    figures.warnings = makeWarnings(session, figures.table);
    figures.health = makeHealth(session, figures.table, baud);
    return figures;
}

} // namespace cyclesight
