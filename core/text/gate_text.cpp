#include "text/gate_text.h"

#include "text/budget_text.h"
#include "text/comparison_text.h"
#include "text/figure_text.h"
#include "text/phrases.h"

#include <algorithm>
#include <array>

namespace cyclesight {
namespace {

QString limitOutcome(Check::Result result)
{
    return result == Check::Result::Passed   ? Phrases::tr("ok")
           : result == Check::Result::Failed ? Phrases::tr("OVER")
                                             : Phrases::tr("UNKNOWN");
}

CheckText textOfCheck(const check::Validity &validity, Check::Result)
{
    constexpr std::array aspects{"data", "clock", "one boot", "comparable", "silence", "all budgets", "no crash"};
    return {.group = "measurement",
            .subject = validity.baseline == 0   ? "run"
                       : validity.baseline == 1 ? "baseline"
                                                : "baseline " + QString::number(validity.baseline),
            .aspect = aspects.at(static_cast<std::size_t>(validity.aspect)),
            .outcome = validity.problem ? Phrases::tr("UNTRUSTED") : Phrases::tr("ok"),
            .explanation = validity.problem ? problemText(*validity.problem) : QString()};
}

CheckText textOfCheck(const BudgetResult &budget, Check::Result result)
{
    return {.group = "budget",
            .subject = (budget.subject != BudgetSubject::Counter ? keyOf(budget.subject) + u' ' : QString()) +
                       QString::fromStdString(budget.name),
            .aspect = keyOf(budget.figure),
            .measured = measuredText(budget),
            .allowed = limitText(budget.limit),
            .outcome = budget.obstacle == BudgetResult::Obstacle::NoSuchCounter ? Phrases::tr("MISSING")
                                                                                : limitOutcome(result),
            .explanation = budgetExplanation(budget)};
}

CheckText textOfCheck(const check::FirmwareBudget &budget, Check::Result result)
{
    const ClockRate &rate = budget.result.rate;
    const bool hangs = budget.result.bound == BudgetResult::Bound::AtLeast;
    CheckText text{.group = "budget",
                   .subject = QString::fromStdString(budget.result.name),
                   .aspect = keyOf(BudgetFigure::Max),
                   .measured = (hangs ? "≥ " : "") + durationText(budget.result.time, rate),
                   .allowed =
                       durationText(budget.budget > Cycles{} ? Figure<Cycles>{budget.budget} : Figure<Cycles>{}, rate),
                   .outcome = limitOutcome(result)};
    if (result != Check::Result::Failed) {
        text.explanation = budgetExplanation(budget.result);
    } else if (hangs) {
        text.explanation = Phrases::tr("A call of %1 has not ended, and is over the firmware's budget of %2.")
                               .arg(text.subject, text.allowed);
    } else {
        text.explanation = Phrases::tr("%1 missed the firmware's budget of %2 in %3 of %4 calls.")
                               .arg(text.subject, text.allowed, countText(budget.misses), countText(budget.calls));
    }
    return text;
}

CheckText textOfCheck(const check::DeadlineChange &deadline, Check::Result result)
{
    const CounterChange &change = *deadline.change;
    const QString outcome = verdictText(change.deadline.value_or(DeadlineVerdict::Unsure));
    return {.group = "baseline",
            .subject = QString::fromStdString(change.name),
            .aspect = "misses",
            .measured = countText(change.after.value_or(CounterRow{}).misses),
            .allowed = countText(change.before.value_or(CounterRow{}).misses),
            .outcome = result == Check::Result::Failed ? outcome.toUpper() : outcome,
            .explanation =
                result == Check::Result::Passed
                    ? QString()
                    : (result == Check::Result::Failed ? Phrases::tr("Worse: %1") : Phrases::tr("Unsure: %1"))
                          .arg(deadlineText(change, deadline.rate))};
}

CheckText textOfCheck(const check::SizeLimit &size, Check::Result result)
{
    const bool flash = size.memory == Memory::Flash;
    CheckText text{.group = "size",
                   .subject = "firmware",
                   .aspect = flash ? "flash" : "ram",
                   .measured = byteCountText({size.usedBytes}),
                   .allowed = byteCountText({size.allowedBytes}),
                   .outcome = limitOutcome(result)};
    if (result == Check::Result::Failed) {
        text.explanation = (flash ? Phrases::tr("%1 takes %2 more flash than its budget.")
                                  : Phrases::tr("%1 takes %2 more RAM than its budget."))
                               .arg(QString::fromStdString(size.firmware), byteCountText({size.excessBytes}));
    } else if (result == Check::Result::Untrusted) {
        text.explanation =
            Phrases::tr("The memory layout of %1 is not understood. \"cyclesight size\" names the sections.")
                .arg(QString::fromStdString(size.firmware));
    }
    return text;
}

CheckText textOfCheck(const check::FirmwareMissing &, Check::Result result)
{
    return {.group = "size",
            .subject = "firmware",
            .aspect = "size",
            .outcome = limitOutcome(result),
            .explanation = Phrases::tr("The budgets under [size] need the firmware. Give its ELF file with --elf.")};
}

CheckText textOfCheck(const check::MeanChange &mean, Check::Result result)
{
    CheckText text{.group = "baseline",
                   .subject = QString::fromStdString(mean.name),
                   .aspect = "change",
                   .measured = changeText(mean.change),
                   .allowed = changeText({mean.minimumEffect}),
                   .outcome = verdictText(mean.judgement.verdict)};
    if (result == Check::Result::Untrusted) {
        text.outcome = limitOutcome(result);
        text.explanation = mean.doubt != Doubt::None
                               ? doubtText(text.subject, mean.doubt)
                               : Phrases::tr("By this computer's clock the run is slower than its baseline: the "
                                             "board's clock runs at %1 of the "
                                             "baseline's. Check the rate given to PERF_Init. In an emulator, or if the "
                                             "clock stops in sleep, use --trust-clock.")
                                     .arg(shareText({mean.clockSpeed}));
    } else if (result == Check::Result::Failed) {
        text.outcome = text.outcome.toUpper();
        text.explanation =
            Phrases::tr("%1 is slower: its mean went from %2 to %3 (%4).")
                .arg(text.subject, durationText(mean.before, mean.rate), durationText(mean.after, mean.rate),
                     mean.judgement.interval ? intervalText(mean.judgement.interval) : text.measured);
    } else if (mean.share.value) {
        text.measured = shareText(mean.share);
        text.explanation = Phrases::tr("%1 was %2, with %3 of the CPU.").arg(text.subject, text.outcome, text.measured);
    } else if (result == Check::Result::Undecided) {
        text.explanation = reasonText(mean.judgement, mean.minimumEffect);
    }
    return text;
}

} // namespace

CheckText checkText(const Check &check)
{
    return std::visit([&](const auto &evidence) { return textOfCheck(evidence, check.result); }, check.evidence);
}

QString gateSummary(const Gate &gate)
{
    const auto total = std::ranges::count(gate.checks, false, &Check::isAboutValidity);
    switch (gate.result()) {
    case Check::Result::Untrusted:
        return Phrases::tr("Not judged: the measurement cannot be trusted.");
    case Check::Result::Failed:
        return Phrases::tr("Failed: %1 of %2 checks.").arg(gate.count(Check::Result::Failed)).arg(total);
    case Check::Result::Undecided:
        return Phrases::tr("Passed, with %1 of %2 checks undecided.")
            .arg(gate.count(Check::Result::Undecided))
            .arg(total);
    case Check::Result::Passed:
        break;
    }
    return total == 0 ? Phrases::tr("Passed: the measurement is sound, but there is no budget or baseline.")
                      : Phrases::tr("Passed: %1 of %1 checks.").arg(total);
}

std::vector<QStringList> gateRows(const Gate &gate)
{
    std::vector<QStringList> rows{{Phrases::tr("Result"), Phrases::tr("Name"), Phrases::tr("Check"),
                                   Phrases::tr("Measured"), Phrases::tr("Allowed")}};
    using enum Check::Result;
    for (const Check::Result result : {Untrusted, Failed, Undecided, Passed}) {
        for (const Check &check : gate.checks) {
            if (check.result == result && (result != Passed || !check.isAboutValidity())) {
                const CheckText text = checkText(check);
                rows.push_back({text.outcome, text.subject, text.aspect, text.measured, text.allowed});
            }
        }
    }
    return rows;
}

QStringList gateExplanations(const Gate &gate, Check::Result result)
{
    QStringList explanations;
    for (const Check &check : gate.checks) {
        if (check.result == result) {
            explanations.append(checkText(check).explanation);
        }
    }
    explanations.removeDuplicates();
    return explanations;
}

} // namespace cyclesight
