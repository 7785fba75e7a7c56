#pragma once

#include "analysis/budgets/budget_check.h"
#include "report/html_report.h"

/// The sections of a session's report that have tables.
namespace cyclesight::report {

/// About two pixels per point across the page.
inline constexpr int historyColumns = 450;

/// What every section is made from.
struct Input {
    const Session &session;
    const ReportOptions &options;
    Table table; ///< Of the options' scope.
    std::vector<BudgetResult> budgets;
    CounterColours colours;

    QString duration(const Figure<Cycles> &figure) const { return durationText(figure, table.rate, options.unit); }
    ChartOptions chartOptions() const { return {.unit = options.unit, .bottleneckShare = options.bottleneckShare}; }
};

/// The figures of these rows, in the order given.
Html counterTable(const Input &input, const std::vector<const CounterRow *> &rows);
Section countersSection(const Input &input);

Section stagesSection(const Input &input);
Section lastMomentsSection(const Input &input);
Section periodsSection(const Input &input);
Section systemSection(const Input &input);

} // namespace cyclesight::report
