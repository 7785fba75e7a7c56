#include "analysis/timeline/timeline_tracks.h"

#include "text/phrases.h"

namespace cyclesight {
namespace {

CounterKind ownerKind(const Session &session, const Lane &lane)
{
    return lane.owner != noCounter ? session.counter(lane.owner).kind : CounterKind::Code;
}

int placeInCore(const Session &session, const Lane &lane)
{
    switch (lane.kind) {
    case Lane::Kind::Turns:
        return 0;
    case Lane::Kind::Main:
        return 1;
    case Lane::Kind::Context:
        return ownerKind(session, lane) == CounterKind::Interrupt ? 2 : 3;
    case Lane::Kind::Async:
        return 4;
    case Lane::Kind::Lost:
        break;
    }
    return 5;
}

QString laneRole(const Session &session, const Lane &lane)
{
    switch (ownerKind(session, lane)) {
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

} // namespace

QString laneName(const Session &session, const Lane &lane)
{
    if (lane.owner != noCounter) {
        return QString::fromStdString(session.counter(lane.owner).name);
    }
    switch (lane.kind) {
    case Lane::Kind::Turns:
        return Phrases::tr("Running task");
    case Lane::Kind::Async:
        return Phrases::tr("Sequences");
    case Lane::Kind::Lost:
        return Phrases::tr("Lost spans");
    default:
        return Phrases::tr("Main");
    }
}

std::vector<TimelineTrack> emptyTracksOf(const Session &session)
{
    const Catalog &catalog = session.catalog();
    std::vector<TimelineTrack> tracks;
    for (std::size_t index = 0; index < catalog.lanes.size(); ++index) {
        const Lane &lane = catalog.lanes[index];
        TimelineTrack track{static_cast<LaneId>(index), lane, false, laneName(session, lane), laneRole(session, lane)};
        track.rows.resize(lane.kind == Lane::Kind::Async && lane.owner == noCounter ? 2 : 1);
        tracks.push_back(std::move(track));
    }
    std::vector<std::size_t> rowsOfPath;
    for (const Path &path : catalog.paths) {
        rowsOfPath.push_back(path.parent == noPath ? 1 : rowsOfPath.at(indexOf(path.parent)) + 1);
        auto &rows = tracks.at(indexOf(path.lane)).rows;
        rows.resize(std::max(rows.size(), rowsOfPath.back()));
    }
    std::ranges::stable_sort(tracks, {}, [&](const TimelineTrack &track) {
        return std::pair(track.lane.core, placeInCore(session, track.lane));
    });
    return tracks;
}

} // namespace cyclesight
