#include "text/moment_text.h"

#include "text/crash_text.h"
#include "text/kernel_text.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

struct ExplanationWording {
    const Session &session;
    const Explanation &explanation;
    TimeUnit unit;

    QString sentences() const
    {
        if (explanation.cause == Explanation::Cause::Unknown) {
            return withoutSpan();
        }
        const std::optional<LateStart> &late = explanation.lateStart;
        if (late && explanation.cause == Explanation::Cause::StartedLate) {
            return (late->isMiss ? Phrases::tr("%1 started %2 late, with a period of %3: %4.")
                                 : Phrases::tr("%1 started %2 late, usually every %3: %4."))
                       .arg(nameOf(explanation.counter), time({late->lateBy}), time({late->period}),
                            explanation.holdup ? holdupClause(*explanation.holdup) : blockerClause(*late)) +
                   inversionSentence();
        }
        QString text = durationClause() + u'.';
        if (explanation.holdup) {
            text =
                Phrases::tr("%1: %2.").arg(durationClause(), holdupClause(*explanation.holdup)) + inversionSentence();
        } else if (explanation.culprit) {
            text = Phrases::tr("%1: %2.").arg(durationClause(), culpritClause(*explanation.culprit));
        } else if (explanation.misses != 0) {
            text = Phrases::tr("%1: its budget leaves no room.").arg(durationClause());
        }
        if (late) {
            text += Phrases::tr(" It also started %1 late: %2.").arg(time({late->lateBy}), blockerClause(*late));
        }
        return text;
    }

    QString withoutSpan() const
    {
        const QString what = explanation.elapsed
                                 ? durationClause() + u'.'
                                 : Phrases::tr("%1 missed its budget.").arg(nameOf(explanation.counter));
        return what + (explanation.misses > 1
                           ? Phrases::tr(" The spans of %1 misses did not arrive, so their detail is missing.")
                                 .arg(countText({explanation.misses}))
                           : Phrases::tr(" Its span did not arrive, so its detail is missing."));
    }

    QString durationClause() const
    {
        const QString name = nameOf(explanation.counter);
        const QString elapsed = time({explanation.elapsed});
        return explanation.usual ? Phrases::tr("%1 took %2, usually %3").arg(name, elapsed, time({explanation.usual}))
                                 : Phrases::tr("%1 took %2").arg(name, elapsed);
    }

    QString blockerClause(const LateStart &start) const
    {
        return start.blocker == noCounter
                   ? Phrases::tr("little measured code ran meanwhile")
                   : withCode(
                         Phrases::tr("%1 ran for %2 of the delay").arg(nameOf(start.blocker), time(start.blockedFor)),
                         explanation.blockerCode);
    }

    QString withCode(const QString &clause, CounterId code) const
    {
        return code == noCounter ? clause : Phrases::tr("%1, in %2").arg(clause, nameOf(code));
    }

    QString holdupClause(const Holdup &holdup) const
    {
        const WaitLink &first = holdup.chain.front();
        // A latency or a stage is not itself in a task.
        const QString who =
            ownsTime(session.counter(explanation.counter).kind) ? Phrases::tr("it") : nameOf(first.task);
        QString text = first.reason == WaitReason::Delay
                           ? Phrases::tr("%1 slept in a delay for %2").arg(who, time({holdup.time}))
                       : first.reason == WaitReason::Suspended
                           ? Phrases::tr("%1 was suspended for %2").arg(who, time({holdup.time}))
                           : Phrases::tr("%1 waited %2 for %3").arg(who, time({holdup.time}), awaited(first));
        for (std::size_t index = 0; index < holdup.chain.size(); ++index) {
            const WaitLink &link = holdup.chain[index];
            if (link.other == noCounter || (index != 0 && !link.otherHeldIt)) {
                break;
            }
            text = (link.otherHeldIt ? Phrases::tr("%1, which %2 held") : Phrases::tr("%1, until %2 woke it"))
                       .arg(text, nameOf(link.other));
            if (const QString doing = activityAfter(holdup, index); !doing.isEmpty()) {
                text = (link.otherHeldIt ? Phrases::tr("%1 while %2") : Phrases::tr("%1 after %2")).arg(text, doing);
            }
        }
        return text;
    }

    /// What the `other` of that link did.
    QString activityAfter(const Holdup &holdup, std::size_t index) const
    {
        if (index + 1 == holdup.chain.size()) {
            return holdup.code != noCounter ? Phrases::tr("running %1").arg(nameOf(holdup.code)) : QString();
        }
        const WaitLink &next = holdup.chain[index + 1];
        return next.reason == WaitReason::Delay       ? Phrases::tr("sleeping in a delay")
               : next.reason == WaitReason::Suspended ? Phrases::tr("suspended")
                                                      : Phrases::tr("waiting for %1").arg(awaited(next));
    }

    QString awaited(const WaitLink &link) const { return awaitedText(link.reason, objectName(session, link.object)); }

    /// With a space before it, unless it is empty.
    QString inversionSentence() const
    {
        if (!explanation.holdup) {
            return {};
        }
        constexpr qsizetype maxNamed = 3;
        QStringList between;
        for (const Runner &runner : explanation.holdup->between) {
            if (between.size() < maxNamed) {
                between.append(Phrases::tr("%1 for %2").arg(nameOf(runner.context), time(runner.time)));
            }
        }
        QString text;
        if (const std::optional<Inversion> &inversion = explanation.holdup->inversion) {
            text = Phrases::tr(" This is a priority inversion: %1 has priority %2, and %3 has %4.")
                       .arg(nameOf(inversion->waiter), QString::number(inversion->waiterPriority),
                            nameOf(inversion->holder), QString::number(inversion->holderPriority));
        }
        return between.isEmpty() ? text
                                 : text + Phrases::tr(" In between, %1 was preempted by %2.")
                                              .arg(nameOf(explanation.holdup->chain.back().other), namesText(between));
    }

    QString culpritClause(const Culprit &culprit) const
    {
        switch (culprit.kind) {
        case Culprit::Kind::OwnCode:
            return Phrases::tr("it ran long in its own code");
        case Culprit::Kind::Child:
            return culprit.usual > Cycles{}
                       ? Phrases::tr("it ran long in %1, for %2 instead of %3")
                             .arg(nameOf(culprit.counter), time({culprit.time}), time({culprit.usual}))
                       : Phrases::tr("it ran long in %1, for %2").arg(nameOf(culprit.counter), time({culprit.time}));
        case Culprit::Kind::OtherContext:
            return withCode(Phrases::tr("%1 ran for %2 of it")
                                .arg(nameOf(culprit.counter), time({culprit.time, culprit.estimated})),
                            culprit.code);
        case Culprit::Kind::Idle:
            return Phrases::tr("it was blocked, and the CPU was idle for %1 of it")
                .arg(time({culprit.time, culprit.estimated}));
        case Culprit::Kind::MissingChildren:
            return Phrases::tr("it ran long in children whose spans did not arrive");
        case Culprit::Kind::MissingPreemption:
            return Phrases::tr("it was preempted for %1, by code whose spans did not arrive").arg(time({culprit.time}));
        case Culprit::Kind::NotFound:
            break;
        }
        return Phrases::tr("no span that arrived accounts for it");
    }

    QString time(const Figure<Cycles> &duration) const { return durationText(duration, session.rate(), unit); }
    QString nameOf(CounterId counter) const { return QString::fromStdString(session.counter(counter).name); }
};

} // namespace

QString causeText(Explanation::Cause cause)
{
    switch (cause) {
    case Explanation::Cause::Preempted:
        return Phrases::tr("Preempted");
    case Explanation::Cause::RanLong:
        return Phrases::tr("Ran long");
    case Explanation::Cause::StartedLate:
        return Phrases::tr("Started late");
    case Explanation::Cause::Unknown:
        return Phrases::tr("Detail missing");
    case Explanation::Cause::Blocked:
        return Phrases::tr("Blocked");
    case Explanation::Cause::Crashed:
        return Phrases::tr("Crash");
    case Explanation::Cause::None:
        break;
    }
    return Phrases::tr("As usual");
}

QString causeText(const Explanation &explanation)
{
    return explanation.holdup && explanation.holdup->inversion ? Phrases::tr("Priority inversion")
                                                               : causeText(explanation.cause);
}

QString repeatsText(const WorstMoment &moment)
{
    if (moment.count() == 1) {
        return {};
    }
    const QString times = timesText({moment.count()});
    return moment.moreMayExist ? Phrases::tr("at least %1").arg(times) : times;
}

QString explanationText(const Session &session, const Explanation &explanation, TimeUnit unit)
{
    if (explanation.crash) {
        return crashText(*explanation.crash);
    }
    // A moment that has not been explained yet has no counter.
    return explanation.counter != noCounter ? ExplanationWording{session, explanation, unit}.sentences() : QString();
}

} // namespace cyclesight
