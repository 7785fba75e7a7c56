#include "text/timeline_text.h"

#include "text/phrases.h"

namespace cyclesight {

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

} // namespace cyclesight
