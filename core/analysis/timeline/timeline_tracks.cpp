#include "analysis/timeline/timeline_tracks.h"

#include <algorithm>

namespace cyclesight {
namespace {

int placeInCore(const Session &session, const Lane &lane)
{
    switch (lane.kind) {
    case Lane::Kind::Turns:
        return 0;
    case Lane::Kind::Main:
        return 1;
    case Lane::Kind::Context:
        return lane.owner != noCounter && session.counter(lane.owner).kind == CounterKind::Interrupt ? 2 : 3;
    case Lane::Kind::Async:
        return 4;
    case Lane::Kind::Lost:
        break;
    }
    return 5;
}

} // namespace

std::vector<TimelineTrack> emptyTracksOf(const Session &session)
{
    const Catalog &catalog = session.catalog();
    std::vector<TimelineTrack> tracks;
    for (std::size_t index = 0; index < catalog.lanes.size(); ++index) {
        const Lane &lane = catalog.lanes[index];
        TimelineTrack track{static_cast<LaneId>(index), lane};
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
