#include "analysis/stats/history.h"

#include "analysis/stats/range_totals.h"
#include "store/read/stream.h"
#include "store/summary/time_buckets.h"

namespace cyclesight {
namespace {

template <typename Item>
TimeBuckets bucketsOf(const StreamView<Item> &stream, std::span<const CounterId> counters, TimeRange range,
                      Seconds margin, int columns)
{
    const Grid grid = Grid::covering({range.from - margin, range.to + margin}, columns);
    TimeBuckets timeBuckets(grid, counters);
    stream.aggregate(grid.range(), grid.width(), timeBuckets);
    return timeBuckets;
}

std::vector<HistoryPoint> pointsOf(const TimeBuckets &timeBuckets, CounterId counter)
{
    std::vector<HistoryPoint> points;
    for (const TimeBuckets::Bucket &bucket : timeBuckets[counter]) {
        if (const Cell &cell = bucket.cell; cell.calls != 0) {
            points.push_back(
                {bucket.last, cell.calls, {cell.sum / static_cast<double>(cell.calls)}, {cell.min}, {cell.max}});
        }
    }
    return points;
}

struct Outline {
    std::size_t points = 0;
    std::uint64_t calls = 0;
    Cycles max;
};

Outline outlineOf(const std::vector<HistoryPoint> &points, TimeRange range)
{
    Outline outline;
    for (const HistoryPoint &point : points) {
        if (range.contains(point.at)) {
            outline = {outline.points + 1, outline.calls + point.calls, std::max(outline.max, point.max)};
        }
    }
    return outline;
}

/// Reports are exact but come a few times a second. Where they are too few to fill the chart, spans take their place,
/// unless that would hide something.
void refineWithSpans(const Session &session, std::span<const CounterId> counters, int columns, History &history)
{
    // The summaries of very many counters are slow to read, and hardly finer than the reports.
    constexpr std::size_t manyCounters = 256;
    const int minPoints = session.counterCount() > manyCounters ? 16 : std::max((columns + 7) / 8, 8);
    const auto coarse = [&](const HistorySeries &series) { return std::ssize(series.points) < minPoints; };
    if (session.status().spans == 0 || std::ranges::none_of(history.series, coarse)) {
        return;
    }
    const TimeRange range = history.range;
    const TimeBuckets timeBuckets = bucketsOf(spansOf(session), counters, range, range.length() / 32, columns);
    const CallCounts calls = countCalls(session);
    for (HistorySeries &series : history.series) {
        std::vector<HistoryPoint> points = pointsOf(timeBuckets, series.counter);
        const std::size_t index = indexOf(series.counter);
        if (points.empty() || index >= calls.reported.size() || !coarse(series)) {
            continue;
        }
        const Outline reports = outlineOf(series.points, range);
        const Outline spans = outlineOf(points, TimeRange::always());
        const bool allArrived = calls.received[index] >= calls.reported[index];
        const bool nearlyAll =
            spans.max >= reports.max && static_cast<double>(spans.calls) >= 0.95 * static_cast<double>(reports.calls);
        const bool withinAReport = reports.points <= 2 && spans.points > reports.points;
        if (allArrived || nearlyAll || withinAReport) {
            series.points = std::move(points);
            series.sampled = !allArrived && !nearlyAll;
        }
    }
}

void markGaps(History &history)
{
    for (HistorySeries &series : history.series) {
        for (const TimeRange &gap : history.gaps) {
            const auto after = std::ranges::upper_bound(series.points, gap.from, {}, &HistoryPoint::at);
            if (after != series.points.begin() && after != series.points.end()) {
                after->afterGap = true;
            }
        }
    }
}

} // namespace

History historyWithoutSeries(const Session &session, TimeRange range)
{
    History history{session.rate(), range};
    for (const TimeRange &gap : session.gaps()) {
        if (gap.to >= range.from && gap.from <= range.to) {
            history.gaps.push_back(gap);
        }
    }
    const std::vector<Boot> boots = session.boots();
    for (std::size_t index = 1; index < boots.size(); ++index) {
        if (range.contains(boots[index].start)) {
            history.reboots.push_back(boots[index].start);
        }
    }
    return history;
}

History makeHistory(const Session &session, std::span<const CounterId> counters, TimeRange range, int columns)
{
    History history = historyWithoutSeries(session, range);
    // The margin takes in the reports on either side, however far the chart is zoomed in.
    const TimeBuckets reports =
        bucketsOf(intervalsOf(session), counters, range, std::max(range.length() / 32, Seconds(0.5)), columns);
    for (const CounterId counter : counters) {
        const Cycles budget = session.stateOf(counter).budget;
        history.series.push_back(
            {counter, pointsOf(reports, counter), budget > Cycles{} ? std::optional(budget) : std::nullopt});
    }
    refineWithSpans(session, counters, columns, history);
    markGaps(history);
    return history;
}

History makeValueHistory(const Session &session, std::span<const CounterId> values, TimeRange range, int columns)
{
    History history = historyWithoutSeries(session, range);
    const TimeBuckets readings = bucketsOf(readingsOf(session), values, range, range.length() / 32, columns);
    for (const CounterId value : values) {
        history.series.push_back({value, pointsOf(readings, value)});
    }
    markGaps(history);
    return history;
}

} // namespace cyclesight
