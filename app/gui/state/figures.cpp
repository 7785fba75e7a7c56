#include "gui/state/figures.h"

#include "analysis/budgets/budgeted_table.h"

namespace cyclesight {

Figures makeFigures(const Session &session, const Scope &scope, std::optional<int> baud, const Budgets &budgets,
                    const std::optional<Detail> &detail, const CounterColours &knownColours)
{
    BudgetedTable budgeted = makeBudgetedTable(session, scope, budgets, detail);
    Figures figures{.session = session, .scope = scope, .table = std::move(budgeted.table)};
    figures.budgets = std::move(budgeted.budgets);
    figures.modules = groupByModule(figures.table);
    figures.headline = makeHeadline(figures.table);
    figures.warnings = makeWarnings(session, figures.table);
    figures.health = makeHealth(session, figures.table, baud);
    figures.colours = knownColours.forSession(session);
    if (std::vector<CrashReport> crashes = crashReportsIn(session, TimeRange::always()); !crashes.empty()) {
        figures.lastCrash = std::move(crashes.back());
    }
    return figures;
}

} // namespace cyclesight
