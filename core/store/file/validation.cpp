#include "store/file/validation.h"

#include "store/file/archive.h"

namespace cyclesight {
namespace {

constexpr auto require = BlockReader::require;

/// These limits lie far beyond any board's figures, and far enough below overflow for sums and conversions.
constexpr double maxSeconds = 0x1p40;
constexpr double maxCycles = 0x1p100;
constexpr std::uint64_t maxItems = std::uint64_t{1} << 48;

template <typename... Moments>
bool areMoments(Moments... moments)
{
    return ((std::abs(moments.count()) <= maxSeconds) && ...);
}

template <typename... Durations>
bool areDurations(Durations... durations)
{
    return ((durations.count >= 0 && durations.count <= maxCycles) && ...);
}

bool isValid(TimeRange range)
{
    return areMoments(range.from, range.to);
}

bool isValid(const Totals &totals)
{
    return areDurations(totals.sum, totals.total, totals.net, totals.self, totals.min, totals.max) &&
           areMoments(totals.maxAt);
}

bool isValid(const DurationBands &bands)
{
    return std::ranges::all_of(
        bands, [](const DurationBand &band) { return areDurations(band.low, band.high) && band.low <= band.high; });
}

/// Only a gap of lost spans has no counter, and it has a lane of its own.
bool fitsLane(CounterId counter, LaneId lane, const Bounds &bounds)
{
    return indexOf(lane) < bounds.lanes &&
           (counter == noCounter ? bounds.lostLanes[indexOf(lane)] : indexOf(counter) < bounds.counters);
}

bool isValid(const Span &span, const Bounds &bounds)
{
    return fitsLane(span.counter, span.lane, bounds) && (span.path == noPath || indexOf(span.path) < bounds.paths) &&
           areMoments(span.start, span.end) && span.start <= span.end &&
           areDurations(span.elapsed, span.net, span.self);
}

bool isNoneOrBelow(CounterId counter, std::size_t counters)
{
    return counter == noCounter || indexOf(counter) < counters;
}

bool isValid(const KernelEvent &event, const Bounds &bounds)
{
    return areMoments(event.at) && event.kind <= KernelEventKind::Blocked && event.reason <= WaitReason::Suspended &&
           isNoneOrBelow(event.task, bounds.counters) && isNoneOrBelow(event.other, bounds.counters) &&
           (event.object == noObject || indexOf(event.object) < bounds.last.board->kernel.objects.size()) &&
           areDurations(event.lateBy);
}

bool isValid(const KernelState &kernel, std::size_t counters)
{
    const auto isValidTask = [&](const auto &entry) {
        const KernelTask &task = entry.second;
        return indexOf(entry.first) < counters && task.phase <= TaskPhase::Deleted &&
               task.reason <= WaitReason::Suspended &&
               (task.object == noObject || indexOf(task.object) < kernel.objects.size()) && areMoments(task.since) &&
               areDurations(task.ready, task.readyMax, task.blocked);
    };
    const auto isValidObject = [&](const KernelObject &object) {
        return object.kind <= ObjectKind::EventGroup && isNoneOrBelow(object.holder, counters) &&
               areMoments(object.heldSince) && areDurations(object.holdMax, object.waitMax);
    };
    const auto isValidPeriod = [&](const auto &entry) {
        const PeriodTotals &period = entry.second;
        return indexOf(entry.first) < counters &&
               areDurations(period.nominal, period.tolerance, period.sum, period.min, period.max, period.recentMin,
                            period.recentMax, period.reference, Cycles{std::sqrt(period.squares)});
    };
    return std::ranges::all_of(kernel.tasks, isValidTask) && std::ranges::all_of(kernel.objects, isValidObject) &&
           std::ranges::all_of(kernel.periods, isValidPeriod);
}

bool isValid(const Interval &interval, const Bounds &bounds)
{
    return indexOf(interval.counter) < bounds.counters && areMoments(interval.start, interval.end) &&
           isValid(interval.totals) && isValid(interval.bands);
}

bool isValid(const Reading &reading, const Bounds &bounds)
{
    return indexOf(reading.counter) < bounds.counters && areMoments(reading.at) && std::isfinite(reading.number);
}

bool isValid(const Line &line, const Bounds & /*bounds*/)
{
    return areMoments(line.at);
}

bool isValid(const Sample &sample, const Bounds &bounds)
{
    const SampledStack &stack = sample.stack;
    return areMoments(sample.at) && (sample.context == noCounter || indexOf(sample.context) < bounds.counters) &&
           sample.count != 0 && sample.periods >= 1 && sample.periods <= Sample::maxFactor && sample.scale >= 1 &&
           sample.scale <= Sample::maxFactor && stack.form <= SampledStack::Form::Raw &&
           std::max({stack.callers.size(), stack.registers.size(), stack.words.size()}) <= SampledStack::maxEntries;
}

bool isValid(const Status &status, const Bounds &bounds)
{
    const auto counts = {&Status::spans,    &Status::intervals, &Status::readings,           &Status::lines,
                         &Status::counters, &Status::boots,     &Status::totalsBeforeAttach, &Status::gaps};
    const auto isValidState = [&](const auto &entry) {
        return indexOf(entry.first) < status.counters && areDurations(entry.second.budget) &&
               isValid(entry.second.incompleteBoots.value_or(TimeRange{}));
    };
    const auto isValidOpenSpan = [&](const OpenSpan &open) {
        return indexOf(open.counter) < status.counters && indexOf(open.lane) < bounds.lanes && areMoments(open.start);
    };
    const RoundTimes rounds = status.rounds.value_or(RoundTimes{});
    return areMoments(status.at, status.reportedTo, rounds.allReportedTo, rounds.latestStart) &&
           areDurations(status.link.pollTime, status.link.pollTimeInCode) &&
           std::ranges::all_of(counts, [&](auto count) { return status.*count <= bounds.last.*count; }) &&
           status.samples <= bounds.last.samples && status.thinnedSamples <= bounds.last.thinnedSamples &&
           status.samplingMethod <= SamplingMethod::Histogram &&
           bounds.countersBeforeAttach[status.totalsBeforeAttach] <= status.counters &&
           std::ranges::all_of(status.board->counters, isValidState) &&
           status.kernelEvents <= bounds.last.kernelEvents && isValid(status.board->kernel, status.counters) &&
           std::ranges::all_of(status.board->openSpans, isValidOpenSpan) && std::isfinite(status.board->clockSpeed);
}

bool isValid(const Crash &crash)
{
    const auto isValidSpan = [](const CrashSpan &span) {
        return span.kind <= CounterKind::Core && areMoments(span.startedBefore, span.elapsed);
    };
    return areMoments(crash.at, crash.uptime) && crash.site.cpu <= CrashSite::Cpu::RiscV &&
           std::ranges::all_of(crash.spans, isValidSpan) &&
           std::ranges::all_of(crash.lines, [](const CrashLine &line) { return areMoments(line.before); });
}

bool isValid(const Boot &boot)
{
    const RoundTimes rounds = boot.rounds.value_or(RoundTimes{});
    return areMoments(boot.start, boot.end, boot.reportedTo, boot.unseen, rounds.allReportedTo, rounds.latestStart) &&
           std::ranges::all_of(boot.lastFrames, [](const auto &core) { return areMoments(core.second); }) &&
           boot.probe.clockHz != 0 && boot.probe.clockBits <= 64;
}

bool isValid(const EncodedHistogram &histogram)
{
    return areDurations(Cycles{histogram.sum}, Cycles{std::sqrt(histogram.sumOfSquares)});
}

bool isValid(const Grid &grid)
{
    constexpr int coarsestExponent = 44;
    constexpr std::int64_t farthestBucket = std::int64_t{1} << 52;
    return grid.exponent >= Grid::finestExponent && grid.exponent <= coarsestExponent && grid.first > -farthestBucket &&
           grid.first < farthestBucket && grid.count >= 1 && grid.count <= 2 * summaryBuckets;
}

bool isValid(const MergedSpan &run, LaneId lane, const Bounds &bounds)
{
    return fitsLane(run.counter, lane, bounds) && areMoments(run.start, run.end) && run.start <= run.end &&
           run.count != 0 && areDurations(run.busy, run.longest);
}

bool endsIn(const Extent &extent, Seconds end)
{
    return extent.firstEnd <= end && end <= extent.lastEnd;
}

/// Whether the top blocks cover every item once.
bool holdsAll(const BlockIndex &index, std::uint64_t items)
{
    std::uint64_t next = 0;
    for (const BlockIndex::Step &step :
         index.plan(UINT64_MAX, TimeRange::always(), [](const Extent &) { return true; })) {
        if (step.extent.firstItem != next) {
            return false;
        }
        next += step.extent.items;
    }
    return next == items;
}

} // namespace

Bounds boundsOf(const Catalog &catalog, const Status &last)
{
    Bounds bounds{catalog.counters.size(), catalog.lanes.size(), catalog.paths.size(), last};
    for (const Lane &lane : catalog.lanes) {
        bounds.lostLanes.push_back(lane.kind == Lane::Kind::Lost);
    }
    for (const TotalsBeforeAttach &beforeAttach : catalog.totalsBeforeAttach) {
        bounds.countersBeforeAttach.push_back(
            std::max(bounds.countersBeforeAttach.back(), indexOf(beforeAttach.counter) + 1));
    }
    return bounds;
}

void requireValid(const Catalog &catalog, const Status &last)
{
    const Bounds bounds = boundsOf(catalog, last);
    require(bounds.counters <= maxCounters && bounds.lanes <= maxLanes && bounds.paths <= maxPaths);
    require(last.counters <= bounds.counters && last.boots <= catalog.boots.size() &&
            last.totalsBeforeAttach <= catalog.totalsBeforeAttach.size() && last.gaps <= catalog.gaps.size());
    require(isValid(last, bounds) && catalog.rate.hz >= 1 && catalog.rate.hz <= 0x1p64);
    require(areMoments(catalog.longestPause, catalog.finalSilence));
    for (const Counter &counter : catalog.counters) {
        require(counter.kind <= CounterKind::Core);
    }
    for (const Lane &lane : catalog.lanes) {
        require(lane.kind <= Lane::Kind::Lost && (lane.owner == noCounter || indexOf(lane.owner) < bounds.counters));
    }
    for (std::size_t index = 0; index < bounds.paths; ++index) {
        const Path &path = catalog.paths[index];
        require((path.parent == noPath || indexOf(path.parent) < index) && indexOf(path.counter) < bounds.counters &&
                indexOf(path.lane) < bounds.lanes);
    }
    for (const Boot &boot : catalog.boots) {
        require(isValid(boot));
    }
    for (const TotalsBeforeAttach &beforeAttach : catalog.totalsBeforeAttach) {
        require(indexOf(beforeAttach.counter) < bounds.counters && isValid(beforeAttach.wait) &&
                isValid(beforeAttach.totals) && isValid(beforeAttach.bands));
    }
    for (const record::Note &note : catalog.notes) {
        require(note.kind <= record::Note::Kind::EventsLost);
    }
    for (const Crash &crash : catalog.crashes) {
        require(isValid(crash));
    }
    for (const TimeRange gap : catalog.gaps) {
        require(isValid(gap));
    }
}

void requireValid(const BlockIndex &index, std::optional<std::uint64_t> items)
{
    constexpr std::size_t maxLevels = 14;
    const bool summarised = index.stream != StreamKind::Lines && index.stream != StreamKind::Statuses &&
                            index.stream != StreamKind::Samples && index.stream != StreamKind::ThinnedSamples &&
                            index.stream != StreamKind::KernelEvents;
    require(index.levels.size() <= (summarised ? maxLevels : 1));
    for (const BlockIndex::Level &level : index.levels) {
        std::uint64_t next = level.extents.empty() ? 0 : level.extents.front().firstItem;
        for (const Extent &extent : level.extents) {
            require(extent.firstItem == next && next < maxItems && extent.items != 0 && extent.items < maxItems);
            require(areMoments(extent.firstStart, extent.firstEnd, extent.lastEnd) && endsIn(extent, extent.lastEnd));
            next += extent.items;
        }
        require(next <= items.value_or(next));
    }
    require(items < maxItems && (!summarised || holdsAll(index, items.value_or(0))));
}

template <typename Item>
void requireValid(const std::vector<Item> &items, const std::optional<Extent> &extent, const Bounds &bounds)
{
    for (const Item &item : items) {
        require(isValid(item, bounds));
        if constexpr (requires { item.end; }) {
            require(!extent || (endsIn(*extent, item.end) && item.start >= extent->firstStart));
        } else {
            require(!extent || endsIn(*extent, item.at));
        }
    }
}

template void requireValid(const std::vector<Span> &, const std::optional<Extent> &, const Bounds &);
template void requireValid(const std::vector<Interval> &, const std::optional<Extent> &, const Bounds &);
template void requireValid(const std::vector<Reading> &, const std::optional<Extent> &, const Bounds &);
template void requireValid(const std::vector<Sample> &, const std::optional<Extent> &, const Bounds &);
template void requireValid(const std::vector<KernelEvent> &, const std::optional<Extent> &, const Bounds &);
template void requireValid(const std::vector<Line> &, const std::optional<Extent> &, const Bounds &);
template void requireValid(const std::vector<Status> &, const std::optional<Extent> &, const Bounds &);

void requireValid(const Grid &grid)
{
    require(isValid(grid));
}

void requireValid(const Summary &summary, StreamKind stream, const Extent &extent, const Bounds &bounds)
{
    // The numbers of readings stand in for cycles, and may be anything.
    const bool timed = stream != StreamKind::Readings;
    for (const CounterHistograms &each : summary.histograms) {
        require(indexOf(each.counter) < bounds.counters && isValid(each.ordinary) && isValid(each.captured));
    }
    for (const CounterBounds &each : summary.bounds) {
        require(indexOf(each.counter) < bounds.counters);
    }
    for (const CounterSummary &counter : summary.counters) {
        require(indexOf(counter.counter) < bounds.counters);
        require(timed ? isValid(counter.totals) : areMoments(counter.totals.maxAt));
    }
    for (const CellRow &row : summary.cells) {
        require(indexOf(row.counter) < bounds.counters);
        for (const Cell &cell : row.cells) {
            require(cell.bucket < summary.grid.count);
            require(!timed || areDurations(Cycles{cell.sum}, Cycles{cell.self}, Cycles{cell.min}, Cycles{cell.max},
                                           Cycles{cell.net}));
        }
    }
    for (const PathSummary &path : summary.paths) {
        require(indexOf(path.path) < bounds.paths && areDurations(path.net, path.self));
    }
    for (const MergedSpanRow &row : summary.runs) {
        require(indexOf(row.lane) < bounds.lanes);
        require(std::ranges::all_of(row.runs, [&](const MergedSpan &run) { return isValid(run, row.lane, bounds); }));
    }
    requireValid(summary.notable, extent, bounds);
}

void requireValid(const Footprint &footprint)
{
    for (const Footprint::Symbol &symbol : footprint.symbols) {
        require(symbol.section < footprint.sections.size());
    }
}

void requireValid(const std::vector<Bookmark> &bookmarks)
{
    for (const Bookmark &bookmark : bookmarks) {
        require(areMoments(bookmark.at));
    }
}

} // namespace cyclesight
