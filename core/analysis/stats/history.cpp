#include "analysis/stats/history.h"

#include "analysis/stats/boot_end.h"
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
    TimeBuckets buckets(grid, counters);
    stream.aggregate(grid.range(), grid.width(), buckets);
    return buckets;
}

std::vector<HistoryPoint> pointsOf(const TimeBuckets &buckets, CounterId counter)
{
    std::vector<HistoryPoint> points;
    for (const TimeBuckets::Bucket &bucket : buckets[counter]) {
        if (const Cell &cell = bucket.cell; cell.calls != 0) {
            points.push_back(
                {bucket.last, cell.calls, {cell.sum / static_cast<double>(cell.calls)}, {cell.min}, {cell.max}});
        }
    }
    return points;
}

struct PointSums {
    std::size_t points = 0;
    std::uint64_t calls = 0;
    Cycles max;
};

PointSums sumsOf(const std::vector<HistoryPoint> &points, TimeRange range)
{
    PointSums sums;
    for (const HistoryPoint &point : points) {
        if (range.contains(point.at)) {
            sums = {sums.points + 1, sums.calls + point.calls, std::max(sums.max, point.max)};
        }
    }
    return sums;
}

/// Reports are exact but come a few times a second. Where they are too few to fill the chart, spans take their place,
/// unless that would hide something.
void refineWithSpans(const Session &session, int columns, History &history)
{
    // The summaries of very many counters have few buckets, and so are hardly finer than the reports.
    constexpr std::size_t manyCounters = 256;
    const int minPoints = session.counterCount() > manyCounters ? 16 : std::max((columns + 7) / 8, 8);
    const auto isCoarse = [&](const HistorySeries &series) { return std::ssize(series.points) < minPoints; };
    std::vector<CounterId> coarse;
    for (const HistorySeries &series : history.series) {
        if (isCoarse(series)) {
            coarse.push_back(series.counter);
        }
    }
    if (session.status().spans == 0 || coarse.empty()) {
        return;
    }
    const TimeRange range = history.range;
    const TimeBuckets buckets = bucketsOf(spansOf(session), coarse, range, range.length() / 32, columns);
    const Accumulator reported = accumulateReports(session, TimeRange::always());
    const Accumulator received = accumulateSpans(session, TimeRange::always(), {});
    for (HistorySeries &series : history.series) {
        std::vector<HistoryPoint> points = pointsOf(buckets, series.counter);
        if (points.empty() || indexOf(series.counter) >= session.counterCount()) {
            continue;
        }
        const PointSums reports = sumsOf(series.points, range);
        const PointSums spans = sumsOf(points, TimeRange::always());
        const bool allArrived = received[series.counter].totals.calls >= reported[series.counter].totals.calls;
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
    if (const std::optional<TimeRange> silence = session.finalSilence(); silence && silence->from <= range.to) {
        history.gaps.push_back(*silence);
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
    TimeBuckets reports =
        bucketsOf(intervalsOf(session), counters, range, std::max(range.length() / 32, Seconds(0.5)), columns);
    for (const auto &end : bootEndsIn(session, range)) {
        for (const std::vector<Interval> *intervals : {&end->counted, &end->arrived}) {
            std::ranges::for_each(*intervals, [&](const Interval &interval) { reports.add(interval); });
        }
    }
    for (const CounterId counter : counters) {
        const Cycles budget = session.stateOf(counter).budget;
        history.series.push_back(
            {counter, pointsOf(reports, counter), budget > Cycles{} ? std::optional(budget) : std::nullopt});
    }
    refineWithSpans(session, columns, history);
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
