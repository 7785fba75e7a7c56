#include "analysis/budgets/budget_check.h"
#include "analysis/gate/gate.h"
#include "text/change_text.h"
#include "text/figure_text.h"
#include "text/limit_text.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

/// It passes if there is no flaw to tell of.
Check soundness(const QString &subject, const QString &aspect, const QString &flaw)
{
    return {.group = "measurement",
            .subject = subject,
            .aspect = aspect,
            .result = flaw.isEmpty() ? Check::Result::Passed : Check::Result::Untrusted,
            .word = flaw.isEmpty() ? Phrases::tr("ok") : Phrases::tr("UNTRUSTED"),
            .explanation = flaw};
}

QString rebootFlaw(const MeasuredRun &run)
{
    const std::vector<Boot> boots = run.session.boots();
    const TimeRange range = run.table.range;
    for (std::size_t index = 1; index < boots.size(); ++index) {
        if (boots[index - 1].end >= range.from && boots[index].start <= range.to) {
            return Phrases::tr("The board rebooted during the run, at %1.").arg(momentText(boots[index].start));
        }
    }
    return {};
}

QString clockFlaw(const MeasuredRun &run)
{
    const auto restart = std::ranges::find(run.warnings, Warning::Kind::ClockRestarted, &Warning::kind);
    return restart != run.warnings.end() ? restart->text : QString();
}

Check checkOf(const BudgetResult &result)
{
    constexpr std::array results{Check::Result::Passed, Check::Result::Failed, Check::Result::Untrusted};
    const std::array words{Phrases::tr("ok"), Phrases::tr("OVER"),
                           result.counter == noCounter ? Phrases::tr("MISSING") : Phrases::tr("UNKNOWN")};
    const auto state = static_cast<std::size_t>(result.state);
    return {"budget",
            QString::fromStdString(result.name),
            keyOf(result.figure),
            results.at(state),
            result.measured,
            limitText(result.limit),
            words.at(state),
            result.explanation};
}

Check checkOf(const CounterChange &change, const RunComparison &comparison)
{
    const Verdict verdict = change.judgement.verdict;
    Check check{.group = "baseline",
                .subject = QString::fromStdString(change.name),
                .aspect = "change",
                .measured = changeText(change.changes.mean),
                .allowed = changeText({comparison.minimumEffect}),
                .word = verdictText(verdict)};
    if (verdict == Verdict::Slower) {
        check.result = Check::Result::Failed;
        check.word = check.word.toUpper();
        check.explanation =
            Phrases::tr("%1 is slower: its mean went from %2 to %3 (%4).")
                .arg(check.subject, durationText(change.before.value_or(CounterRow{}).mean, comparison.rate),
                     durationText(change.after.value_or(CounterRow{}).mean, comparison.rate),
                     intervalText(change.judgement.interval));
    } else if (verdict != Verdict::Same && verdict != Verdict::Faster) {
        check.result = Check::Result::Undecided;
        check.explanation = reasonText(change, comparison.minimumEffect);
    }
    return check;
}

} // namespace

std::vector<Check> measurementChecks(const MeasuredRun &run, const QString &role)
{
    const QString unusable = whyUnusable(run);
    const auto titled = [&run](const QString &flaw) {
        return flaw.isEmpty() ? flaw : Phrases::tr("%1: %2").arg(run.title, flaw);
    };
    const bool hasData = run.table.calls != 0 || run.session.status().board->clockStuck;
    return {soundness(role, "data", titled(hasData ? QString() : unusable)),
            soundness(role, "clock", titled(hasData && !unusable.isEmpty() ? unusable : clockFlaw(run))),
            soundness(role, "one boot", titled(rebootFlaw(run)))};
}

Check unreadableInputCheck(const QString &reason)
{
    return soundness("run", "data", reason);
}

std::vector<Check> budgetChecks(const Budgets &budgets, const Table &table)
{
    std::vector<Check> checks;
    for (const BudgetResult &result : checkBudgets(budgets, table)) {
        checks.push_back(checkOf(result));
    }
    return checks;
}

std::vector<Check> firmwareBudgetChecks(const Table &table)
{
    std::vector<Check> checks;
    for (const CounterRow &row : table.rows) {
        if (!row.budget) {
            continue;
        }
        Check check{.group = "budget",
                    .subject = QString::fromStdString(row.name),
                    .aspect = keyOf(Budgeted::Max),
                    .measured = durationText(row.max, table.rate),
                    .allowed = durationText({row.budget}, table.rate),
                    .word = Phrases::tr("ok")};
        if (row.calls.orZero() == 0) {
            check.result = Check::Result::Untrusted;
            check.word = Phrases::tr("UNKNOWN");
            check.explanation = Phrases::tr("No call of %1 was measured.").arg(check.subject);
        } else if (row.misses.orZero() != 0) {
            check.result = Check::Result::Failed;
            check.word = Phrases::tr("OVER");
            check.explanation = Phrases::tr("%1 missed the firmware's budget of %2 in %3 of %4 calls.")
                                    .arg(check.subject, check.allowed, countText(row.misses), countText(row.calls));
        }
        checks.push_back(std::move(check));
    }
    return checks;
}

std::vector<Check> baselineChecks(const RunComparison &comparison)
{
    std::vector<Check> checks{soundness("baseline", "comparable", comparison.obstacle)};
    for (const CounterChange &change : comparison.counters) {
        checks.push_back(checkOf(change, comparison));
    }
    return checks;
}

} // namespace cyclesight
