#include "text/finding_text.h"

#include "text/budget_text.h"
#include "text/figure_text.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

/// Has one call operator per kind of evidence.
struct FindingWording {
    QString name;
    ClockRate rate;

    QString time(const Figure<Cycles> &duration) const { return durationText(duration, rate); }

    FindingText operator()(const finding::FellSilent &silent) const
    {
        const auto &[when, core] = silent.silence;
        QString detail = Phrases::tr("Nothing arrived for %1 after that.").arg(secondsText(when.length()));
        if (silent.last) {
            detail += u' ' + (silent.last->open ? Phrases::tr("It was last seen inside %1, which started at %2.")
                                                : Phrases::tr("The last span to arrive was %1, which ended at %2."))
                                 .arg(name, momentText(silent.last->at));
        }
        return {core ? Phrases::tr("Core %1 fell silent at %2").arg(QString::number(*core), momentText(when.from))
                     : Phrases::tr("The board fell silent at %1").arg(momentText(when.from)),
                detail};
    }

    FindingText operator()(const finding::BudgetNotMet &budget) const
    {
        return {budget.result.state == BudgetResult::State::Broken
                    ? Phrases::tr("%1 is over its %2 budget").arg(name, keyOf(budget.result.figure))
                    : Phrases::tr("A budget of %1 cannot be checked").arg(name),
                budgetExplanation(budget.result), Phrases::tr("Budget")};
    }

    FindingText operator()(const finding::BudgetMissed &missed) const
    {
        const QString once = missed.misses.estimated ? Phrases::tr("%1 missed its budget at least once")
                                                     : Phrases::tr("%1 missed its budget once");
        QString detail =
            Phrases::tr("Its longest call took %1, and its mean is %2.").arg(time(missed.max), time(missed.mean));
        if (missed.budget) {
            detail += u' ' + Phrases::tr("The budget is %1.").arg(time({missed.budget}));
        }
        return {missed.misses.orZero() == 1
                    ? once.arg(name)
                    : Phrases::tr("%1 missed its budget %2 times").arg(name, countText(missed.misses)),
                detail, Phrases::tr("Budget")};
    }

    FindingText operator()(const finding::Bottleneck &bottleneck) const
    {
        return {Phrases::tr("%1 takes %2 of the CPU").arg(name, shareText(bottleneck.share)),
                Phrases::tr("Halving it would save %1 per call, free %2 of the CPU and cut the measured work by %3.")
                    .arg(time(bottleneck.savedPerCall), shareText(bottleneck.savedOfCpu),
                         shareText(bottleneck.savedOfMeasuredTime)),
                Phrases::tr("Bottleneck")};
    }

    FindingText operator()(const finding::Drift &drift) const
    {
        const bool rising = drift.trend.direction == Trend::Direction::Rising;
        return {(rising ? Phrases::tr("%1 is getting slower") : Phrases::tr("%1 is getting faster")).arg(name),
                Phrases::tr("Its mean went from about %1 to about %2 in %3.")
                    .arg(time({drift.trend.first}), time({drift.trend.last}), secondsText(drift.during)),
                Phrases::tr("Drift")};
    }

    FindingText operator()(const finding::StillOpen &open) const
    {
        if (open.budgetPassed) {
            return {Phrases::tr("%1 is still open, and over its budget").arg(name),
                    Phrases::tr("It started at %1 and has run for %2. The budget is %3.")
                        .arg(momentText(open.since), secondsText(open.runningFor), time({open.budgetPassed})),
                    Phrases::tr("Budget")};
        }
        return {Phrases::tr("%1 is still open").arg(name),
                Phrases::tr("It started at %1 and has run for %2. A span counts only once it stops.")
                    .arg(momentText(open.since), secondsText(open.runningFor))};
    }

    FindingText operator()(const finding::Preempted &preempted) const
    {
        return {Phrases::tr("%1 is preempted for %2 of its time").arg(name, shareText(preempted.shareOfElapsed)),
                Phrases::tr("Of %1 elapsed it ran for %2. Interrupts or other tasks took the rest.")
                    .arg(time(preempted.elapsed), time(preempted.net))};
    }

    FindingText operator()(const finding::LowStack &stack) const
    {
        return {Phrases::tr("%1 is nearly out of stack").arg(name),
                Phrases::tr("At its deepest it had %1 bytes left. An interrupt's frame alone can take over 100.")
                    .arg(stack.freeBytes)};
    }

    FindingText operator()(const finding::HeapRising &heap) const
    {
        return {Phrases::tr("Heap use keeps rising"),
                Phrases::tr("It grew from about %1 to about %2 bytes in %3, as a leak would.")
                    .arg(countText({heap.firstBytes}), countText({heap.lastBytes}), secondsText(heap.during))};
    }

    FindingText operator()(const finding::CostlyProbe &probe) const
    {
        QString detail = Phrases::tr("A start and stop cost %1, and %2 alone ran %3 times. Measure around its loop "
                                     "instead, or build with PERF_SPANS=0.")
                             .arg(time({probe.costPerSpan}), name, countText(probe.calls));
        if (probe.idlePollShare.orZero() > 0) {
            detail += ' ' + Phrases::tr("Polling in idle time takes another %1, which delays no measured code.")
                                .arg(shareText(probe.idlePollShare));
        }
        return {Phrases::tr("The probe takes %1 of the CPU").arg(shareText(probe.share)), detail};
    }

    FindingText operator()(const finding::MoreOfSameKind &more) const
    {
        return {Phrases::tr("%1 more like the finding above").arg(countText({more.leftOut})),
                Phrases::tr("Only the first %1 findings of each kind are listed.").arg(more.listed)};
    }
};

} // namespace

FindingText findingText(const Finding &finding)
{
    FindingText text = std::visit(FindingWording{QString::fromStdString(finding.name), finding.rate}, finding.evidence);
    if (text.tag.isEmpty()) {
        text.tag = finding.trouble ? Phrases::tr("Trouble") : Phrases::tr("Note");
    }
    return text;
}

} // namespace cyclesight
