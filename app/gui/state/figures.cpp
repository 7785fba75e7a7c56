#include "gui/state/figures.h"

#include "analysis/budgets/table_budgets.h"

namespace cyclesight {

Figures makeFigures(const Session &session, const Scope &scope, std::optional<int> baud, const Budgets &budgets,
                    const std::optional<Detail> &detail)
{
    Figures figures{.session = session, .scope = scope, .table = makeTable(session, scope, detail)};
    applyBudgets(figures.table, budgets, session, scope);
    figures.budgets = checkBudgets(budgets, figures.table);
    figures.modules = groupByModule(figures.table);
    figures.headline = makeHeadline(figures.table);
    figures.warnings = makeWarnings(session, figures.table);
    figures.health = makeHealth(session, figures.table, baud);
    return figures;
}

} // namespace cyclesight
