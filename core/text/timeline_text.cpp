#include "text/timeline_text.h"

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
            return Phrases::tr("%1 started %2 late, usually every %3: %4.")
                .arg(nameOf(explanation.counter), time({late->lateBy}), time({late->period}), blockerClause(*late));
        }
        QString text = durationClause() + u'.';
        if (explanation.culprit) {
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
                   : Phrases::tr("%1 ran for %2 of the delay").arg(nameOf(start.blocker), time(start.blockedFor));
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
            return Phrases::tr("%1 ran for %2 of it").arg(nameOf(culprit.counter), time({culprit.time}));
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

QString laneName(const Session &session, const Lane &lane)
{
    if (lane.owner != noCounter) {
        return QString::fromStdString(session.counter(lane.owner).name);
    }
    switch (lane.kind) {
    case Lane::Kind::TaskSwitches:
        return Phrases::tr("Running task");
    case Lane::Kind::Async:
        return Phrases::tr("Sequences");
    case Lane::Kind::Lost:
        return Phrases::tr("Lost spans");
    default:
        return Phrases::tr("Main");
    }
}

QString trackName(const Session &session, const TimelineTrack &track)
{
    return track.typical ? Phrases::tr("Typical call") : laneName(session, track.lane);
}

QString trackRole(const Session &session, const TimelineTrack &track)
{
    if (track.typical || track.lane.owner == noCounter) {
        return {};
    }
    switch (session.counter(track.lane.owner).kind) {
    case CounterKind::Interrupt:
        return Phrases::tr("interrupt");
    case CounterKind::Task:
        return Phrases::tr("task");
    case CounterKind::Thread:
        return Phrases::tr("thread");
    case CounterKind::Latency:
        return Phrases::tr("latency");
    default:
        return {};
    }
}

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
    case Explanation::Cause::None:
        break;
    }
    return Phrases::tr("As usual");
}

QString explanationText(const Session &session, const Explanation &explanation, TimeUnit unit)
{
    // A moment that has not been explained yet has no counter.
    return explanation.counter != noCounter ? ExplanationWording{session, explanation, unit}.sentences() : QString();
}

} // namespace cyclesight
