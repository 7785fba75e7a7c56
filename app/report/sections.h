#pragma once

#include "analysis/budgets/budget_check.h"
#include "report/html_report.h"
#include "report/report_page.h"

/// The sections of a session's report. html_report.cpp puts them in order.
namespace cyclesight::report {

/// What every section is made from.
struct Input {
    const Session &session;
    const ReportOptions &options;
    Table table; ///< Of the options' scope.
    std::vector<BudgetResult> budgets;

    QString duration(const Figure<Cycles> &figure) const { return durationText(figure, table.rate, options.unit); }
    ChartOptions chartOptions() const { return {.unit = options.unit, .bottleneckShare = options.bottleneckShare}; }
};

Section summarySection(const Input &input);
Section warningsSection(const Input &input);
Section findingsSection(const Input &input);
Section worstMomentsSection(const Input &input);
Section countersSection(const Input &input);
Section chartsSection(const Input &input);
Section flameSection(const Input &input);
Section stagesSection(const Input &input);
Section systemSection(const Input &input);
Section comparisonSection(const Input &input);

/// These rows' figures, in the order given.
Html counterTable(const Input &input, const std::vector<CounterRow> &rows);

} // namespace cyclesight::report
