// What the reader should know first: the headline figures, reasons to doubt them, and the findings.

#include "analysis/budgets/table_budgets.h"
#include "analysis/stats/health.h"
#include "charts/model/describe_headline.h"
#include "report/sections.h"
#include "text/findings.h"

namespace cyclesight::report {
namespace {

QString tagOf(const Finding &finding)
{
    switch (finding.kind) {
    case Finding::Kind::BudgetMissed:
        return Wording::tr("Budget");
    case Finding::Kind::Bottleneck:
        return Wording::tr("Bottleneck");
    case Finding::Kind::Drift:
        return Wording::tr("Drift");
    default:
        return finding.trouble ? Wording::tr("Trouble") : Wording::tr("Note");
    }
}

} // namespace

Section summarySection(const Input &input)
{
    constexpr std::array tones{Tone::Plain, Tone::Good, Tone::Caution, Tone::Trouble};
    std::vector<Card> items;
    for (const HeadlineFigure &each : describeHeadline(input.table, input.budgets, input.chartOptions())) {
        items.push_back({each.label, each.figure, each.detail, each.counter, tones.at(indexOf(each.mood))});
    }
    return {"summary", Wording::tr("Summary"), {cards(items)}};
}

Section warningsSection(const Input &input)
{
    std::vector<Note> items;
    for (const Warning &warning : makeWarnings(input.session, input.table)) {
        items.push_back({.tag = warning.trouble ? Wording::tr("Trouble") : Wording::tr("Note"),
                         .detail = warning.text,
                         .tone = warning.trouble ? Tone::Trouble : Tone::Dim});
    }
    if (items.empty()) {
        return {};
    }
    return {"warnings", Wording::tr("Warnings"), {notes(items)}};
}

Section findingsSection(const Input &input)
{
    std::vector<Note> items;
    const std::vector<Finding> findings =
        withBudgetFindings(makeFindings(input.session, input.table, input.options.bottleneckShare), input.budgets);
    items.reserve(findings.size());
    for (const Finding &finding : findings) {
        items.push_back(
            {tagOf(finding), finding.title, finding.detail, finding.trouble ? Tone::Trouble : Tone::Caution});
    }
    if (items.empty() && input.table.calls == 0) {
        return {};
    }
    return {"findings",
            Wording::tr("Findings"),
            {items.empty() ? paragraph(Wording::tr("Nothing stands out.")) : notes(items)}};
}

} // namespace cyclesight::report
