#include "gui/timeline/track_layout.h"

namespace cyclesight {
namespace {

constexpr double coreHeadingHeight = 22;
constexpr double valueBandHeight = 36;
constexpr double reachPixels = 4;

/// The nearest of the items that are within reach of `x`; those that are `favoured` go before the others.
template <typename Item, typename RangeOf, typename Favoured>
const Item *nearestItem(const std::vector<Item> &items, const TimeScale &scale, double x, RangeOf rangeOf,
                        Favoured favoured)
{
    const Item *nearest = nullptr;
    double least = reachPixels;
    for (const Item &item : items) {
        const TimeRange range = rangeOf(item);
        const double distance = std::max({scale.x(range.from) - x, x - scale.x(range.to), 0.0});
        const double weighed = favoured(item) ? distance - 2 * reachPixels : distance;
        if (distance <= reachPixels && weighed < least) {
            least = weighed;
            nearest = &item;
        }
    }
    return nearest;
}

} // namespace

std::vector<Band> layOutBands(const TimelineFrame &frame, const std::set<LaneId> &folded)
{
    std::vector<Band> bands;
    const auto add = [&](Band::Kind kind, std::size_t index, double height, std::size_t rows = 0) {
        bands.push_back({kind, index, bands.empty() ? 0 : bands.back().top + bands.back().height, height, rows});
    };
    for (std::size_t index = 0; index < frame.tracks.size(); ++index) {
        const TimelineTrack &track = frame.tracks[index];
        if (frame.cores > 1 && (index == 0 || frame.tracks[index - 1].lane.core != track.lane.core)) {
            add(Band::Kind::CoreHeading, track.lane.core, coreHeadingHeight);
        }
        const std::size_t rows = folded.contains(track.id) ? 1 : track.rows.size();
        add(Band::Kind::Track, index, spanRowHeight * static_cast<double>(rows) + 2 * bandPadding, rows);
    }
    if (frame.session.status().lines != 0) {
        add(Band::Kind::Console, 0, spanRowHeight + 2 * bandPadding);
    }
    for (std::size_t index = 0; index < frame.values.series.size(); ++index) {
        add(Band::Kind::Value, index, valueBandHeight);
    }
    return bands;
}

TimelineHit hitAt(const TimelineFrame &frame, const std::vector<Band> &bands, const TimeScale &scale, QPointF point)
{
    const auto band = std::ranges::find_if(bands, [&](const Band &each) { return point.y() < each.top + each.height; });
    if (band == bands.end() || point.y() < 0) {
        return {};
    }
    TimelineHit hit{&*band};
    if (band->kind == Band::Kind::Track) {
        hit.track = &frame.tracks[band->index];
    }
    if (point.x() < scale.area.left()) {
        return hit;
    }
    const auto never = [](const auto &) { return false; };
    if (band->kind == Band::Kind::Console) {
        hit.line = nearestItem(frame.lines, scale, point.x(), std::mem_fn(&LineMark::when), never);
    } else if (hit.track != nullptr) {
        const auto rangeOfRun = [](const Run &run) { return TimeRange{run.start, run.end}; };
        const double row = (point.y() - band->rowTop(0)) / spanRowHeight;
        hit.depth = static_cast<std::uint8_t>(std::clamp(row, 0.0, static_cast<double>(band->rows - 1)));
        hit.block = nearestItem(
            hit.track->rows[hit.depth], scale, point.x(),
            [&](const TimelineBlock &block) { return rangeOfRun(block.whole); }, never);
        if (hit.block != nullptr) {
            const Run *slice = nearestItem(hit.block->slices, scale, point.x(), rangeOfRun, std::mem_fn(&Run::missed));
            hit.run = slice != nullptr ? slice : &hit.block->whole;
        }
    }
    return hit;
}

Seconds snappedMoment(const TimelineFrame &frame, const TimeScale &scale, double x)
{
    const Seconds pointed = scale.moment(x);
    const ClockRate &rate = frame.session.rate();
    Seconds snapped = rate.seconds({std::round(rate.cycles(pointed).count)});
    Seconds least = scale.time(reachPixels + 2);
    const auto consider = [&](Seconds edge) {
        if (abs(edge - pointed) < least) {
            least = abs(edge - pointed);
            snapped = edge;
        }
    };
    for (const TimelineTrack &track : frame.tracks) {
        for (const std::vector<TimelineBlock> &row : track.rows) {
            for (const TimelineBlock &block : row) {
                if (block.slices.empty()) {
                    consider(block.whole.start);
                    consider(block.whole.end);
                }
            }
        }
    }
    return snapped;
}

} // namespace cyclesight
