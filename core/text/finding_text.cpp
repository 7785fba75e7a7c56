#include "text/finding_text.h"

#include "analysis/budgets/budget_check.h"
#include "text/budget_text.h"
#include "text/crash_text.h"
#include "text/figure_text.h"
#include "text/kernel_text.h"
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

    FindingText operator()(const CrashReport &report) const
    {
        return {report.crash.afterReset ? Phrases::tr("The board crashed before a reset")
                                        : Phrases::tr("The board crashed at %1").arg(momentText(report.crash.at)),
                crashCauseText(report), Phrases::tr("Crash")};
    }

    FindingText operator()(const finding::Deadlock &deadlock) const
    {
        QStringList tasks;
        QStringList waits;
        for (std::size_t index = 0; index < deadlock.cycle.size(); ++index) {
            tasks.append(QString::fromStdString(deadlock.cycle[index].task));
            waits.append(Phrases::tr("%1 waits for %2, which %3 holds.")
                             .arg(tasks.back(), QString::fromStdString(deadlock.cycle[index].lock),
                                  QString::fromStdString(deadlock.cycle[(index + 1) % deadlock.cycle.size()].task)));
        }
        waits.append(Phrases::tr("This began at %1 and has lasted %2.")
                         .arg(momentText(deadlock.since), secondsText(deadlock.lasted)));
        waits.append(tasks.size() == 1 ? Phrases::tr("Take the lock only once, or make it recursive.")
                                       : Phrases::tr("Take the locks in the same order everywhere."));
        return {(tasks.size() == 1 ? Phrases::tr("%1 is deadlocked") : Phrases::tr("%1 are deadlocked"))
                    .arg(namesText(tasks)),
                waits.join(u' '), Phrases::tr("Deadlock")};
    }

    FindingText operator()(const finding::StartedLate &late) const
    {
        const Periodicity &periodicity = late.periodicity;
        QString detail = Phrases::tr("Its longest period was %1, and its mean is %2.")
                             .arg(time(periodicity.longest), time(periodicity.period));
        if (periodicity.allowed) {
            detail += u' ' + Phrases::tr("Up to %1 is allowed.").arg(time({periodicity.allowed}));
        }
        return {
            Phrases::tr("%1 started late %2").arg(name, timesText({periodicity.late, periodicity.period.estimated})),
            detail, Phrases::tr("Period")};
    }

    FindingText operator()(const finding::Starved &starved) const
    {
        QString detail =
            (starved.stillWaiting ? Phrases::tr("It has been ready for %1 at priority %2, and has still not run.")
                                  : Phrases::tr("It was ready for %1 at priority %2 before it ran."))
                .arg(time(starved.longestWait), QString::number(starved.priority));
        if (!starved.busiest.empty()) {
            detail +=
                u' ' + Phrases::tr("Meanwhile %1 ran the most, at priority %2.")
                           .arg(QString::fromStdString(starved.busiest), QString::number(starved.busiestPriority));
        }
        return {(starved.stillWaiting ? Phrases::tr("%1 is starved") : Phrases::tr("%1 was starved")).arg(name), detail,
                Phrases::tr("Starvation")};
    }

    FindingText operator()(const finding::PriorityInversion &inversion) const
    {
        const QString wait = longestText(inversion.longestWait, rate);
        const QString holder = QString::fromStdString(inversion.holder);
        QStringList detail;
        if (holder.isEmpty()) {
            detail.append(Phrases::tr("A task waited for it while one of lower priority held it. The longest wait for "
                                      "it was %1.")
                              .arg(wait));
        } else {
            const QString waiter = QString::fromStdString(inversion.waiter);
            detail.append(inversion.code.empty()
                              ? Phrases::tr("%1 waited up to %2 while %3 held it.").arg(waiter, wait, holder)
                              : Phrases::tr("%1 waited up to %2 while %3 held it and ran %4.")
                                    .arg(waiter, wait, holder, QString::fromStdString(inversion.code)));
        }
        QStringList between;
        std::ranges::transform(inversion.between, std::back_inserter(between), QString::fromStdString);
        if (!between.isEmpty()) {
            detail.append(Phrases::tr("%1 ran in between.").arg(namesText(between)));
        }
        if (!inversion.inherits) {
            detail.append(Phrases::tr("A semaphore does not raise its holder's priority; a mutex would."));
        }
        return {Phrases::tr("Priority inversion on %1, %2").arg(name, timesText(inversion.count)), detail.join(u' '),
                Phrases::tr("Inversion")};
    }

    FindingText operator()(const finding::FullQueue &queue) const
    {
        return {Phrases::tr("%1 was full").arg(name),
                Phrases::tr("Failed sends: %1. Sends that had to wait: %2. Its length is %3; make it longer, or empty "
                            "it sooner.")
                    .arg(countText(queue.failed), countText(queue.waited), countText({queue.capacity})),
                Phrases::tr("Queue")};
    }

    FindingText operator()(const finding::LongHold &hold) const
    {
        QString detail =
            Phrases::tr("%1 of its %2 takes had to wait.").arg(countText(hold.contended), countText(hold.takes));
        if (const QString holder = QString::fromStdString(hold.holder); !holder.isEmpty()) {
            detail.prepend(
                (hold.code.empty()
                     ? Phrases::tr("%1 held it.").arg(holder)
                     : Phrases::tr("%1 held it while running %2.").arg(holder, QString::fromStdString(hold.code))) +
                u' ');
        }
        return {Phrases::tr("%1 was held for %2").arg(name, time(hold.longest)), detail, Phrases::tr("Lock")};
    }

    FindingText operator()(const finding::ObjectsRefused &refused) const
    {
        return {Phrases::tr("Some locks and queues are not measured"),
                Phrases::tr("The probe had no room for %1 of them. Raise PERF_MAX_OBJECTS.")
                    .arg(countText({refused.count}))};
    }

    FindingText operator()(const finding::BudgetNotMet &budget) const
    {
        if (budget.result.figure == BudgetFigure::StackFree && budget.result.state == BudgetResult::State::Broken) {
            return {Phrases::tr("%1 has too little stack free").arg(name), budgetExplanation(budget.result),
                    Phrases::tr("Budget")};
        }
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
        if (preempted.mayBeBlocked) {
            return {Phrases::tr("%1 is not running for %2 of its time").arg(name, shareText(preempted.shareOfElapsed)),
                    Phrases::tr("Of %1 elapsed it ran for %2. For the rest its task was blocked, or something else "
                                "had the CPU.")
                        .arg(time(preempted.elapsed), time(preempted.net))};
        }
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

QString allClearText(const Table &table, const QString &claim)
{
    if (table.clockStuck) {
        return Phrases::tr("The board's clock is stuck, so no time can be judged.");
    }
    const auto isUnproven = [&](const CounterRow &row) { return isFirmwareBudgetUnproven(row, table); };
    return std::ranges::any_of(table.rows, isUnproven)
               ? Phrases::tr("Nothing was found, but the data is too incomplete to rule out a missed budget.")
               : claim;
}

} // namespace cyclesight
