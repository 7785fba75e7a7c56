// What the reader should know first: the headline figures, reasons to doubt them, and the findings.

#include "analysis/budgets/budget_marks.h"
#include "analysis/findings.h"
#include "analysis/health.h"
#include "report/sections.h"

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

const CounterRow *rowOf(const Table &table, std::optional<CounterId> counter)
{
    return counter ? table.find(*counter) : nullptr;
}

} // namespace

Section summarySection(const Input &input)
{
    const Table &table = input.table;
    const Headline headline = makeHeadline(table);
    std::vector<Card> items{
        {Wording::tr("CPU load"), shareText(headline.load),
         headline.loadIncludesUnmeasured ? Wording::tr("all but idle time") : Wording::tr("in measured code")}};
    if (const CounterRow *largest = rowOf(table, headline.largest)) {
        const bool bottleneck = isBottleneck(*largest, input.options.bottleneckShare);
        items.push_back({bottleneck ? Wording::tr("Bottleneck") : Wording::tr("Largest share"),
                         shareText(largest->share), QString::fromStdString(largest->name), largest->id,
                         bottleneck ? Tone::Caution : Tone::Plain});
    }
    if (const CounterRow *worst = rowOf(table, headline.worst)) {
        items.push_back(
            {Wording::tr("Longest call"), input.duration(worst->max), QString::fromStdString(worst->name), worst->id});
    }
    const QString calls = countText({table.calls, !table.exact});
    if (headline.hasBudgets) {
        items.push_back({Wording::tr("Budget misses"), countText({headline.misses}),
                         Wording::tr("%1 calls in all").arg(calls), noCounter,
                         headline.misses > 0 ? Tone::Trouble : Tone::Good});
    } else {
        items.push_back({Wording::tr("Calls"), calls, Wording::tr("no budgets are set")});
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
    std::vector<Finding> findings = budgetFindings(checkBudgets(input.options.budgets, input.table));
    std::ranges::move(makeFindings(input.session, input.table, input.options.bottleneckShare),
                      std::back_inserter(findings));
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
