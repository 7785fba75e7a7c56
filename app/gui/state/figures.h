#pragma once

#include "analysis/budgets/budget_check.h"
#include "analysis/findings/warnings.h"
#include "analysis/moments/crash_report.h"
#include "analysis/stats/health.h"
#include "analysis/stats/shares.h"
#include "charts/model/counter_colours.h"

namespace cyclesight {

/// The table of one snapshot and scope, and what follows from it. It is made once for all pages, and never changes.
struct Figures {
    Session session;
    Scope scope;
    Table table;
    std::vector<ModuleRow> modules;
    Headline headline;
    std::vector<Warning> warnings;
    Health health;
    std::vector<BudgetResult> budgets; ///< Of the budgets set in the window. Their `max` is in the table too.
    CounterColours colours;
    std::optional<CrashReport> lastCrash; ///< Of the whole session.
};

/// Without `detail`, every row has its percentiles and its trend.
Figures makeFigures(const Session &session, const Scope &scope, std::optional<int> baud = std::nullopt,
                    const Budgets &budgets = {}, const std::optional<Detail> &detail = std::nullopt,
                    const CounterColours &knownColours = {});

} // namespace cyclesight
