#include "analysis/system/load.h"

#include "analysis/stats/boot_end.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "store/read/stream.h"

namespace cyclesight {
namespace {

/// Seconds of CPU time, one a bucket of a grid.
using BusyTimes = std::vector<double>;

/// What one counter's time adds to one series.
struct Contribution {
    std::size_t series = 0;
    bool net = false; ///< Its net time, or else its self time.
    double sign = 1;
};

/// The series of a load, and how they follow from the counters' times.
struct Recipe {
    std::vector<LoadSeries> series;
    std::vector<std::vector<Contribution>> byCounter;

    void add(CounterId counter, const Contribution &contribution)
    {
        grownAt(byCounter, indexOf(counter)).push_back(contribution);
    }
};

/// After that moment the load would lack the counters whose reports are still to come.
Seconds loadKnownTo(const BootEnd &end)
{
    return end.boot.reportedTo > end.boot.start ? end.earliest : end.boot.end;
}

/// Spreads times over the buckets in which they were spent. TimeBuckets would put each where it ends, and the load
/// would then beat with the period of the reports.
class TimeSpreader {
public:
    /// With `sumsOnly`, each series has one bucket for the whole grid.
    TimeSpreader(const Grid &grid, const Session &session, const Recipe &recipe, bool sumsOnly)
        : m_grid(grid), m_find(grid), m_rate(session.rate()), m_ends(bootEndsIn(session, grid.range())),
          m_recipe(recipe), m_sumsOnly(sumsOnly), m_times(recipe.series.size())
    {
    }

    static SummaryRequest request() { return {Summary::Cells}; }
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
        const Seconds width = summary.grid.width();
        const Seconds firstEnd = summary.grid.startOf(1);
        for (const CellRow &row : summary.cells) {
            for (const Cell &cell : row.cells) {
                const Seconds end = firstEnd + width * cell.bucket;
                spread(row.counter, {end - std::max(width, m_rate.seconds({cell.max})), end}, {cell.self}, {cell.net});
            }
        }
    }

    void addCallsAfterReports()
    {
        for (const auto &end : m_ends) {
            std::ranges::for_each(end->counted, [this](const Interval &interval) { add(interval); });
        }
    }

    /// By series; empty for one to which nothing was added.
    std::vector<BusyTimes> takeTimes() { return std::move(m_times); }

private:
    void spread(CounterId counter, TimeRange time, Cycles self, Cycles net)
    {
        TimeRange inside = time.clippedTo(m_find.range());
        const auto end = std::ranges::lower_bound(m_ends, time.to, {}, [](const auto &each) { return each->boot.end; });
        if (end != m_ends.end()) {
            inside.to = std::min(inside.to, loadKnownTo(**end));
        }
        if (indexOf(counter) >= m_recipe.byCounter.size() || inside.length() == Seconds{}) {
            return;
        }
        const std::uint32_t first = m_sumsOnly ? 0 : m_find(inside.from);
        const std::uint32_t last = m_sumsOnly ? 0 : m_find(inside.to);
        for (const Contribution &contribution : m_recipe.byCounter[indexOf(counter)]) {
            BusyTimes &times = m_times[contribution.series];
            times.resize(m_sumsOnly ? 1 : m_grid.count);
            const double seconds = contribution.sign * m_rate.seconds(contribution.net ? net : self).count();
            for (std::uint32_t bucket = first; bucket <= last; ++bucket) {
                const TimeRange part =
                    first == last ? inside : inside.clippedTo({m_grid.startOf(bucket), m_grid.startOf(bucket + 1)});
                times[bucket] += seconds * (part.length() / time.length());
            }
        }
    }

    Grid m_grid;
    BucketFinder m_find;
    ClockRate m_rate;
    std::vector<std::shared_ptr<const BootEnd>> m_ends;
    const Recipe &m_recipe;
    bool m_sumsOnly;
    std::vector<BusyTimes> m_times;
};

bool spansShowLoad(const Session &session, TimeRange range)
{
    constexpr Seconds fewReports(4);
    if (session.status().intervals == 0 || range.length() > fewReports) {
        return session.status().intervals == 0;
    }
    const Accumulator spans = accumulateSpans(session, range, {});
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

std::vector<BusyTimes> spreadTimes(const Session &session, const Grid &grid, bool fromSpans, const Recipe &recipe,
                                   bool sumsOnly = false)
{
    TimeSpreader spreader(grid, session, recipe, sumsOnly);
    if (fromSpans) {
        spansOf(session).aggregate(grid.range(), grid.width(), spreader);
        return spreader.takeTimes();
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
        grid.range(), suffices, TimeSpreader::request(),
        [&](const Summary &summary, const BlockIndex::Step &) { spreader.add(summary); },
        [&](std::span<const Interval> intervals, std::uint64_t) {
            for (const Interval &interval : intervals) {
                spreader.add(interval);
            }
        });
    spreader.addCallsAfterReports();
    return spreader.takeTimes();
}

/// The first series is the measured code outside interrupts, if the load is by context.
Recipe recipeByCounter(const Session &session, LoadBy by)
{
    Recipe recipe;
    if (by == LoadBy::Context) {
        const bool hasThreads = std::ranges::count(std::span(session.catalog().counters).first(session.counterCount()),
                                                   CounterKind::Thread, &Counter::kind) != 0;
        recipe.series.push_back({noCounter, hasThreads ? LoadSeries::Kind::Threads : LoadSeries::Kind::MainLoop});
    }
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        const CounterId id{index};
        const Counter &counter = session.counter(id);
        const bool interrupt = counter.kind == CounterKind::Interrupt;
        if (by == LoadBy::Counter ? ownsTime(counter.kind) : interrupt || counter.kind == CounterKind::Task) {
            recipe.add(id, {recipe.series.size(), by == LoadBy::Context});
            recipe.series.push_back({id});
        }
        if (by == LoadBy::Context && ownsTime(counter.kind)) {
            recipe.add(id, {0});
        }
        if (by == LoadBy::Context && interrupt) {
            recipe.add(id, {0, true, -1});
        }
    }
    return recipe;
}

/// Drops the series that have no time or are idle, and joins the smallest into one.
Recipe largestOf(const Session &session, const Recipe &all, const std::vector<BusyTimes> &sums, std::size_t maxSeries)
{
    std::vector<std::size_t> busy;
    bool hasTasks = false;
    for (std::size_t index = 0; index < sums.size(); ++index) {
        const CounterId counter = all.series[index].counter;
        const bool task = counter != noCounter && session.counter(counter).kind == CounterKind::Task;
        hasTasks = hasTasks || (task && !sums[index].empty());
        if (!sums[index].empty() && !(task && session.stateOf(counter).idleTask)) {
            busy.push_back(index);
        }
    }
    // The tasks hold all the code outside interrupts.
    std::erase_if(busy, [&](std::size_t index) { return hasTasks && all.series[index].counter == noCounter; });
    std::vector<std::size_t> kept = busy;
    if (kept.size() > maxSeries + 1) {
        std::ranges::stable_sort(kept, std::greater(), [&](std::size_t index) { return sums[index].front(); });
        kept.resize(maxSeries);
        std::ranges::sort(kept);
    }
    Recipe recipe;
    std::vector<std::optional<std::size_t>> places(all.series.size());
    for (const std::size_t index : busy) {
        places[index] = kept.size();
    }
    for (const std::size_t index : kept) {
        places[index] = recipe.series.size();
        LoadSeries &series = recipe.series.emplace_back(all.series[index]);
        if (series.counter != noCounter) {
            series.name = session.counter(series.counter).name;
        }
    }
    if (kept.size() < busy.size()) {
        recipe.series.push_back({noCounter, LoadSeries::Kind::Other});
    }
    for (std::uint32_t index = 0; index < all.byCounter.size(); ++index) {
        for (const Contribution &contribution : all.byCounter[index]) {
            if (const std::optional<std::size_t> place = places[contribution.series]) {
                recipe.add(CounterId{index}, {*place, contribution.net, contribution.sign});
            }
        }
    }
    return recipe;
}

/// Where the idle time is known, the series are that time with a minus sign.
Recipe recipeByCore(const Session &session, bool idleKnown)
{
    // The first core has no counter of its own: it did what the others did not.
    Recipe recipe{{{noCounter, LoadSeries::Kind::FirstCore}}};
    const double sign = idleKnown ? -1 : 1;
    std::map<std::string, CounterId> cores;
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        const CounterId id{index};
        if (const Counter &counter = session.counter(id); counter.kind == CounterKind::Core) {
            cores.emplace(counter.name, id);
        } else if (idleKnown ? session.stateOf(id).idleTask : ownsTime(counter.kind)) {
            recipe.add(id, {0, idleKnown, sign});
        }
    }
    for (const auto &[name, id] : cores) {
        recipe.add(id, {recipe.series.size(), idleKnown, sign});
        recipe.add(id, {0, idleKnown, -sign});
        recipe.series.push_back({id, LoadSeries::Kind::Counter, name});
    }
    return recipe;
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
    for (const auto &end : bootEndsIn(session, grid.range())) {
        const Boot &boot = end->boot;
        const int parallelism = parallelismOf(session, boot);
        const TimeRange reported{boot.start, loadKnownTo(*end)};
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
    const bool fromSpans = by != LoadBy::Core && spansShowLoad(session, grid.range());
    Recipe recipe = by == LoadBy::Core ? recipeByCore(session, load.idleKnown) : recipeByCounter(session, by);
    if (by != LoadBy::Core) {
        // Buckets for each of thousands of counters would take too much memory, so the series are chosen first.
        recipe = largestOf(session, recipe, spreadTimes(session, grid, fromSpans, recipe, true), maxSeries);
    }
    std::vector<BusyTimes> busy = spreadTimes(session, grid, fromSpans, recipe);
    for (BusyTimes &times : busy) {
        times.resize(grid.count);
        if (by == LoadBy::Core && load.idleKnown) {
            std::ranges::transform(times, seen.time, times.begin(), std::plus());
        }
    }
    load.series = std::move(recipe.series);
    for (std::uint32_t bucket = 0; bucket < grid.count; ++bucket) {
        const TimeRange column = seen.extent[bucket].clippedTo(range);
        if (column.length() == Seconds{}) {
            continue;
        }
        load.columns.push_back(column);
        double sum = 0;
        for (const BusyTimes &times : busy) {
            sum += std::max(times[bucket], 0.0);
        }
        // Spreading evenly can overfill a column a little.
        const double whole = by == LoadBy::Core ? seen.time[bucket] : std::max(seen.coreTime[bucket], sum);
        for (std::size_t index = 0; index < busy.size(); ++index) {
            load.series[index].shares.push_back(std::clamp(busy[index][bucket] / whole, 0.0, 1.0));
        }
    }
    return load;
}

} // namespace cyclesight
