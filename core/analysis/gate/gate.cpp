#include "analysis/gate/gate.h"

#include "text/phrases.h"

namespace cyclesight {
namespace {

std::vector<Check> worstFirst(std::vector<Check> checks)
{
    std::ranges::stable_sort(checks, std::greater(), &Check::result);
    return checks;
}

} // namespace

Check::Result Gate::result() const
{
    const auto worst = std::ranges::max_element(checks, {}, &Check::result);
    return worst != checks.end() ? worst->result : Check::Result::Untrusted;
}

std::size_t Gate::count(Check::Result result) const
{
    return static_cast<std::size_t>(std::ranges::count(checks, result, &Check::result));
}

QString Gate::summary() const
{
    const auto all =
        QString::number(std::ranges::count_if(checks, [](const Check &check) { return check.group != "measurement"; }));
    switch (result()) {
    case Check::Result::Untrusted:
        return Phrases::tr("Not judged: the measurement cannot be trusted.");
    case Check::Result::Failed:
        return Phrases::tr("Failed: %1 of %2 checks.").arg(QString::number(count(Check::Result::Failed)), all);
    case Check::Result::Undecided:
        return Phrases::tr("Passed, with %1 of %2 checks undecided.")
            .arg(QString::number(count(Check::Result::Undecided)), all);
    default:
        return all == "0" ? Phrases::tr("Passed: the measurement is sound, but there is no budget or baseline.")
                          : Phrases::tr("Passed: %1 of %1 checks.").arg(all);
    }
}

Gate makeGate(const std::shared_ptr<const MeasuredRun> &run, const GateRules &rules)
{
    Gate gate{measurementChecks(*run, "run"), run->warnings};
    const auto add = [&gate](const std::vector<Check> &more) {
        gate.checks.insert(gate.checks.end(), more.begin(), more.end());
    };
    if (rules.budgets) {
        add(budgetChecks(*rules.budgets, run->table));
        add(sizeChecks(rules.budgets->size, (rules.firmware ? rules.firmware : run->firmware).get()));
    }
    for (std::size_t index = 0; index < rules.baseline.size(); ++index) {
        add(measurementChecks(*rules.baseline[index], index == 0 ? "baseline" : QString("baseline %1").arg(index + 1)));
    }
    if (!rules.baseline.empty()) {
        const RunComparison comparison = compareRuns(rules.baseline, {run}, rules.minimumEffect);
        add(baselineChecks(comparison));
        gate.warnings = comparison.warnings;
    } else if (!rules.budgets) {
        add(firmwareBudgetChecks(run->table));
    }
    return gate;
}

std::vector<QStringList> gateRows(const Gate &gate)
{
    std::vector<QStringList> rows{{Phrases::tr("Result"), Phrases::tr("Name"), Phrases::tr("Check"),
                                   Phrases::tr("Measured"), Phrases::tr("Allowed")}};
    for (const Check &check : worstFirst(gate.checks)) {
        if (check.group != "measurement" || check.result != Check::Result::Passed) {
            rows.push_back({check.word, check.subject, check.aspect, check.measured, check.allowed});
        }
    }
    return rows;
}

QStringList gateExplanations(const Gate &gate, Check::Result result)
{
    QStringList explanations;
    for (const Check &check : gate.checks) {
        if (check.result == result) {
            explanations.append(check.explanation);
        }
    }
    explanations.removeDuplicates();
    return explanations;
}

} // namespace cyclesight
