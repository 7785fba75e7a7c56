#include "analysis/system/load.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "store/read/stream.h"
#include "text/phrases.h"

#include <numeric>

namespace cyclesight {
namespace {

/// Seconds of CPU time, one a bucket of a grid.
using BusyTimes = std::vector<double>;

/// Spreads self and net times over the buckets in which they were spent, by counter. A TimeBuckets would put each where
/// it ends, and the load would then beat with the period of the reports.
class TimeSpreader {
public:
    struct Times {
        BusyTimes self;
        BusyTimes net;
    };

    TimeSpreader(const Grid &grid, const ClockRate &rate) : m_grid(grid), m_find(grid), m_rate(rate) {}

    void add(const Span &span)
    {
        spread(span.counter, {span.start, span.end}, span.self, span.recursive ? Cycles{} : span.net);
    }
    void add(const Interval &interval)
    {
        // A call longer than the interval began before it.
        const Seconds start = std::min(interval.start, interval.end - m_rate.seconds(interval.totals.max));
        spread(interval.counter, {start, interval.end}, interval.totals.self, interval.totals.net);
    }
    void add(const Summary &summary)
    {
        for (const CellRow &row : summary.cells) {
            for (const Cell &cell : row.cells) {
                const Seconds end = summary.grid.startOf(cell.bucket + 1);
                const Seconds length = std::max(summary.grid.width(), m_rate.seconds({cell.max}));
                spread(row.counter, {end - length, end}, {cell.self}, {cell.net});
            }
        }
    }

    /// By CounterId; empty for a counter that spent none.
    const std::vector<Times> &times() const { return m_times; }

private:
    void spread(CounterId counter, TimeRange time, Cycles self, Cycles net)
    {
        const TimeRange inside = time.clippedTo(m_find.range());
        if (counter == noCounter || inside.length() == Seconds{}) {
            return;
        }
        Times &times = grownAt(m_times, indexOf(counter));
        times.self.resize(m_grid.count);
        times.net.resize(m_grid.count);
        const std::uint32_t first = m_find(inside.from);
        const std::uint32_t last = m_find(inside.to);
        for (std::uint32_t bucket = first; bucket <= last; ++bucket) {
            const TimeRange part =
                first == last ? inside : inside.clippedTo({m_grid.startOf(bucket), m_grid.startOf(bucket + 1)});
            const double fraction = part.length() / time.length();
            times.self[bucket] += m_rate.seconds(self).count() * fraction;
            times.net[bucket] += m_rate.seconds(net).count() * fraction;
        }
    }

    Grid m_grid;
    BucketFinder m_find;
    ClockRate m_rate;
    std::vector<Times> m_times;
};

bool spansShowLoad(const Session &session, TimeRange range)
{
    constexpr Seconds fewReports(4);
    if (session.status().intervals == 0 || range.length() > fewReports) {
        return session.status().intervals == 0;
    }
    const Accumulator spans = accumulateSpans(session, range);
    const Accumulator reports = accumulateReports(session, range);
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        const CounterId id{index};
        const CounterKind kind = session.counter(id).kind;
        const Totals &reported = reports[id].totals;
        if ((ownsTime(kind) || kind == CounterKind::Task) && spans[id].totals.calls < reported.calls) {
            return false;
        }
    }
    return true;
}

TimeSpreader spreadTimes(const Session &session, const Grid &grid, bool fromSpans)
{
    TimeSpreader spreader(grid, session.rate());
    if (fromSpans) {
        spansOf(session).aggregate(grid.range(), grid.width(), spreader);
        return spreader;
    }
    // A summary has each report in the bucket where it ends, which only wide buckets forgive.
    constexpr Seconds manyReports(8);
    constexpr double maxIntervals = 400'000;
    const auto suffices = [&](const Extent &extent) {
        const Seconds length = extent.lastEnd - extent.firstEnd;
        const bool tooMany = static_cast<double>(extent.items) * grid.range().length() > maxIntervals * length;
        return length <= grid.width() * summaryBuckets && (grid.width() >= manyReports || tooMany);
    };
    intervalsOf(session).walk(
        grid.range(), suffices, [&](const Summary &summary, const BlockIndex::Step &) { spreader.add(summary); },
        [&](std::span<const Interval> intervals, std::uint64_t) {
            for (const Interval &interval : intervals) {
                spreader.add(interval);
            }
        });
    return spreader;
}

void addBusyTimes(BusyTimes &sum, const BusyTimes &part, double sign = 1)
{
    sum.resize(std::max(sum.size(), part.size()));
    for (std::size_t bucket = 0; bucket < part.size(); ++bucket) {
        sum[bucket] += sign * part[bucket];
    }
}

/// In the next three functions a series holds busy times by bucket, in the place of shares by column.
std::vector<LoadSeries> busyByCounter(const Session &session, const TimeSpreader &spreader, LoadBy by)
{
    std::vector<LoadSeries> series;
    BusyTimes outsideInterrupts;
    bool hasTasks = false;
    bool hasThreads = false;
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        const CounterId id{index};
        const Counter &counter = session.counter(id);
        hasThreads = hasThreads || counter.kind == CounterKind::Thread;
        if (index >= spreader.times().size() || spreader.times()[index].self.empty()) {
            continue;
        }
        const TimeSpreader::Times &times = spreader.times()[index];
        const bool task = counter.kind == CounterKind::Task;
        const bool interrupt = counter.kind == CounterKind::Interrupt;
        hasTasks = hasTasks || task;
        if (by == LoadBy::Counter ? ownsTime(counter.kind) : interrupt || (task && !session.stateOf(id).idleTask)) {
            series.push_back(
                {id, QString::fromStdString(counter.name), by == LoadBy::Counter ? times.self : times.net});
        }
        addBusyTimes(outsideInterrupts, ownsTime(counter.kind) ? times.self : BusyTimes());
        addBusyTimes(outsideInterrupts, interrupt ? times.net : BusyTimes(), -1);
    }
    if (by == LoadBy::Context && !hasTasks && !outsideInterrupts.empty()) {
        series.insert(series.begin(),
                      {noCounter, hasThreads ? Phrases::tr("threads") : Phrases::tr("main loop"), outsideInterrupts});
    }
    return series;
}

std::vector<LoadSeries> busyByCore(const Session &session, const TimeSpreader &spreader, const BusyTimes &observed,
                                   bool idleKnown)
{
    // The first core has no counter of its own: it did what the others did not.
    std::vector<LoadSeries> series{{noCounter, Phrases::tr("core %1").arg(0), idleKnown ? observed : BusyTimes()}};
    const TimeSpreader::Times none;
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        const CounterId id{index};
        const Counter &counter = session.counter(id);
        const TimeSpreader::Times &times = index < spreader.times().size() ? spreader.times()[index] : none;
        const BusyTimes &time = idleKnown ? times.net : times.self;
        const double sign = idleKnown ? -1 : 1;
        if (counter.kind == CounterKind::Core) {
            series.push_back({id, QString::fromStdString(counter.name), idleKnown ? observed : BusyTimes()});
            addBusyTimes(series.back().shares, time, sign);
            addBusyTimes(series.front().shares, time, -sign);
        } else if (idleKnown ? session.stateOf(id).idleTask : ownsTime(counter.kind)) {
            addBusyTimes(series.front().shares, time, sign);
        }
    }
    std::ranges::sort(series, {}, &LoadSeries::name);
    return series;
}

void joinSmallest(std::vector<LoadSeries> &series, std::size_t most)
{
    if (series.size() <= most + 1) {
        return;
    }
    std::vector<std::pair<double, std::size_t>> ranks;
    ranks.reserve(series.size());
    for (const LoadSeries &each : series) {
        ranks.emplace_back(-std::reduce(each.shares.begin(), each.shares.end()), ranks.size());
    }
    std::ranges::sort(ranks);
    LoadSeries other{noCounter, Phrases::tr("other")};
    for (const auto &[time, index] : std::span(ranks).subspan(most)) {
        addBusyTimes(other.shares, std::exchange(series[index].shares, {}));
    }
    std::erase_if(series, [](const LoadSeries &each) { return each.shares.empty(); });
    series.push_back(std::move(other));
}

/// By bucket: how long the board was observed, that times its cores, and between which moments.
struct Observation {
    BusyTimes time;
    BusyTimes coreTime;
    std::vector<TimeRange> extent;
};

Observation observationOf(const Session &session, const Grid &grid)
{
    Observation seen{BusyTimes(grid.count), BusyTimes(grid.count), std::vector<TimeRange>(grid.count)};
    const BucketFinder find(grid);
    for (const Boot &boot : session.boots()) {
        const int parallelism = parallelismOf(session, boot);
        const TimeRange reported{boot.start, session.status().intervals != 0 ? boot.reportedTo : boot.end};
        for (std::uint32_t bucket = find(reported.from); bucket <= find(reported.to); ++bucket) {
            const TimeRange part = reported.clippedTo({grid.startOf(bucket), grid.startOf(bucket + 1)});
            if (part.length() > Seconds{}) {
                seen.extent[bucket] = {seen.time[bucket] > 0 ? seen.extent[bucket].from : part.from, part.to};
                seen.time[bucket] += part.length().count();
                seen.coreTime[bucket] += part.length().count() * parallelism;
            }
        }
    }
    return seen;
}

} // namespace

LoadBy defaultLoadBy(const Session &session)
{
    const auto counters = std::span(session.catalog().counters).first(session.counterCount());
    return std::ranges::count(counters, CounterKind::Task, &Counter::kind) != 0 ? LoadBy::Context : LoadBy::Counter;
}

Load makeLoad(const Session &session, LoadBy by, TimeRange range, int columns, std::size_t maxSeries)
{
    History frame = historyWithoutSeries(session, range);
    Load load{.by = by, .range = range, .gaps = std::move(frame.gaps), .reboots = std::move(frame.reboots)};
    if (!session.rate().secondsKnown) {
        return load;
    }
    load.idleKnown = std::ranges::any_of(session.status().board->counters,
                                         [](const auto &counter) { return counter.second.idleTask; });
    const Grid grid = Grid::covering(range, columns);
    const Observation seen = observationOf(session, grid);
    const TimeSpreader spreader =
        spreadTimes(session, grid, by != LoadBy::Core && spansShowLoad(session, grid.range()));
    std::vector<LoadSeries> busy = by == LoadBy::Core ? busyByCore(session, spreader, seen.time, load.idleKnown)
                                                      : busyByCounter(session, spreader, by);
    joinSmallest(busy, maxSeries);
    for (LoadSeries &series : busy) {
        series.shares.resize(grid.count);
        load.series.push_back({series.counter, series.name});
    }
    for (std::uint32_t bucket = 0; bucket < grid.count; ++bucket) {
        const TimeRange column = seen.extent[bucket].clippedTo(range);
        if (column.length() == Seconds{}) {
            continue;
        }
        load.columns.push_back(column);
        double sum = 0;
        for (const LoadSeries &series : busy) {
            sum += std::max(series.shares[bucket], 0.0);
        }
        // Spreading evenly can overfill a column a little.
        const double whole = by == LoadBy::Core ? seen.time[bucket] : std::max(seen.coreTime[bucket], sum);
        for (std::size_t index = 0; index < busy.size(); ++index) {
            load.series[index].shares.push_back(std::clamp(busy[index].shares[bucket] / whole, 0.0, 1.0));
        }
    }
    return load;
}

} // namespace cyclesight
