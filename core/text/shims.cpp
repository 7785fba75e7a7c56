// SHIM(text): this whole file.
#include "analysis/budgets/nearest_name.h"
#include "text/budget_text.h"
#include "text/call_text.h"
#include "text/comparison_text.h"
#include "text/finding_text.h"
#include "text/timeline_text.h"
#include "text/warning_text.h"

namespace cyclesight {

void fillShim(Warning &warning)
{
    warning.text = warningText(warning);
    warning.kind = static_cast<Warning::Kind>(warning.evidence.index());
}

void fillShim(Finding &finding)
{
    finding.title = findingText(finding).title;
    finding.detail = findingText(finding).detail;
    finding.kind = static_cast<Finding::Kind>(std::max<std::size_t>(finding.evidence.index(), 1));
}

void fillShim(BudgetResult &result)
{
    result.measured = measuredText(result);
}

void fillShim(CallNode &node)
{
    node.name = callName(node);
}

void fillShim(CounterComparison &comparison)
{
    comparison.sentence = counterComparisonText(comparison);
}

void fillShim(RunComparison &comparison)
{
    comparison.obstacle = comparison.problem ? problemText(*comparison.problem) : QString();
    for (Warning &warning : comparison.warnings) {
        fillShim(warning);
    }
}

QString missingSpansText(const CallTree &tree)
{
    return callTreeNote(tree);
}

QString reasonText(const CounterChange &change, double minimumEffect)
{
    return reasonText(change.judgement, minimumEffect);
}

Inspection inspectSpan(const Session &session, const Span &span, TimeUnit unit)
{
    Inspection inspection = inspectSpan(session, span);
    inspection.explanation.sentence = explanationText(session, inspection.explanation, unit);
    return inspection;
}

std::optional<QString> nearestName(const QString &typed, const QStringList &names)
{
    std::vector<std::string> plain;
    for (const QString &name : names) {
        plain.push_back(name.toStdString());
    }
    const std::optional<std::string> nearest = nearestName(typed.toStdString(), plain);
    return nearest ? std::optional(QString::fromStdString(*nearest)) : std::nullopt;
}

} // namespace cyclesight
