#include "analysis/stats/range_totals.h"

#include "analysis/stats/boot_end.h"
#include "analysis/stats/time_ranges.h"
#include "store/read/stream.h"

namespace cyclesight {
namespace {

/// An interval with calls on both sides of an edge of the range, and what its spans say.
struct Cut {
    Interval interval;
    Totals all;
    Totals inside;
    DurationBands insideBands;
};

void consultSpans(const Session &session, TimeRange range, std::vector<Cut> &cuts)
{
    std::vector<std::vector<Cut *>> byCounter(session.catalog().counters.size());
    std::vector<TimeRange> windows;
    std::ranges::sort(cuts, {}, [](const Cut &cut) { return cut.interval.start; });
    for (Cut &cut : cuts) {
        grownAt(byCounter, indexOf(cut.interval.counter)).push_back(&cut);
        windows.push_back(withItsEnd({cut.interval.start, cut.interval.end}));
    }
    for (const TimeRange &window : joinedRanges(std::move(windows))) {
        spansOf(session).forEach(window, [&](const Span &span) {
            if (!window.contains(span.end) || indexOf(span.counter) >= byCounter.size()) {
                return;
            }
            for (Cut *cut : byCounter[indexOf(span.counter)]) {
                if (cut->interval.start < span.end && span.end <= cut->interval.end &&
                    session.catalog().lanes.at(indexOf(span.lane)).core == cut->interval.core) {
                    cut->all.add(totalsOf(span));
                    if (range.contains(span.end)) {
                        cut->inside.add(totalsOf(span));
                        addToBands(cut->insideBands, span.elapsed);
                    }
                }
            }
        });
    }
}

Interval partInside(const Cut &cut, TimeRange range, std::vector<CutCalls> *cutCalls)
{
    Interval result = cut.interval;
    const Totals &whole = cut.interval.totals;
    if (cut.all.calls == whole.calls && std::abs((cut.all.sum - whole.sum).count) < 0.01 &&
        cut.all.misses == whole.misses) {
        result.totals = cut.inside;
        result.totals.qualityFlags |= whole.qualityFlags & Totals::DoubtfulTime;
        result.bands = cut.insideBands;
        return result;
    }
    // The spans that did arrive are placed; the other calls are spread evenly.
    Totals rest = whole;
    Totals part;
    if (cut.all.calls < whole.calls && cut.all.sum <= whole.sum) {
        part = cut.inside;
        rest.calls -= cut.all.calls;
        rest.misses -= std::min(rest.misses, cut.all.misses);
        for (const auto time : {&Totals::sum, &Totals::total, &Totals::net, &Totals::self}) {
            rest.*time = std::max(rest.*time - cut.all.*time, Cycles{});
        }
    }
    const Totals unplaced = rest;
    if (rest.calls < whole.calls && cut.all.max >= whole.max) {
        rest.max = std::max(rest.min, rest.sum / static_cast<double>(rest.calls));
    }
    const TimeRange time{cut.interval.start, cut.interval.end};
    const Totals guess = apportioned(rest, time.clippedTo(range).length() / time.length());
    if (cutCalls != nullptr) {
        cutCalls->push_back({cut.interval.counter, unplaced, guess});
    }
    part.add(guess);
    part.maxAt = std::min(part.maxAt, range.to);
    part.qualityFlags |= Totals::Sums | Totals::ExtremesOfPart;
    result.totals = part;
    result.bands = narrowedBands(whole, cut.interval.bands);
    return result;
}

bool liesWithin(const Extent &extent, TimeRange range)
{
    return extent.firstStart >= range.from && extent.lastEnd < range.to;
}

bool isCut(const Interval &interval, TimeRange range)
{
    return interval.end >= range.from && interval.start < range.to &&
           (interval.start < range.from || interval.end >= range.to);
}

std::vector<Interval> partsInside(const Session &session, TimeRange range, std::vector<Cut> &cuts,
                                  std::vector<CutCalls> *cutCalls = nullptr)
{
    if (cuts.empty()) {
        return {};
    }
    consultSpans(session, range, cuts);
    std::vector<Interval> parts;
    parts.reserve(cuts.size());
    for (const Cut &cut : cuts) {
        parts.push_back(partInside(cut, range, cutCalls));
    }
    return parts;
}

/// Adds the calls after the last reports, and the parts of the cut intervals.
void addEdges(Accumulator &accumulator, const Session &session, TimeRange range, std::vector<Cut> &cuts,
              std::vector<CutCalls> *cutCalls = nullptr)
{
    for (const auto &end : bootEndsIn(session, range)) {
        for (const Interval &interval : end->counted) {
            if (isCut(interval, range) && accumulator.request().counters.contains(interval.counter)) {
                cuts.push_back({interval});
            } else if (range.contains(interval.end)) {
                accumulator.add(interval);
            }
        }
    }
    for (const Interval &part : partsInside(session, range, cuts, cutCalls)) {
        accumulator.add(part);
    }
}

/// Adds up the items that end in the range. `suffices` says where a summary may stand for them, and `takes` is asked of
/// each item that is read.
template <typename Item, typename Takes>
Accumulator accumulate(const StreamView<Item> &stream, TimeRange range, SummaryRequest request,
                       const std::function<bool(const Extent &)> &suffices, Takes takes)
{
    const bool takesRunningTotals =
        range == TimeRange::always() && request.counters.isAll() && request.wants(Summary::CounterTotals);
    request.sections -= takesRunningTotals ? Summary::CounterTotals : 0;
    Accumulator accumulator(request);
    if (takesRunningTotals) {
        accumulator.setTotals(stream.totals());
    }
    if (request.sections == 0) {
        return accumulator;
    }
    if (const auto whole = range == TimeRange::always() ? stream.wholeSummary(request) : nullptr) {
        accumulator.add(*whole);
        return accumulator;
    }
    stream.walk(
        range, suffices, {.sections = 0},
        [&](const Summary &, const BlockIndex::Step &step) {
            if (step.extent.endsWithin(range)) {
                accumulator.add(*stream.summary(step.block, request));
            } else if (step.trimmed) {
                accumulator.addPart(
                    *stream.summary(step.block, {Summary::CounterTotals | Summary::Cells, request.counters}), range);
            }
        },
        [&](std::span<const Item> items, std::uint64_t) {
            for (const Item &item : items) {
                if (request.counters.contains(item.counter) && takes(item)) {
                    accumulator.add(item);
                }
            }
        });
    return accumulator;
}

template <typename Item>
Accumulator accumulateByEnd(const StreamView<Item> &stream, Seconds Item::*end, TimeRange range,
                            const SummaryRequest &request)
{
    return accumulate(
        stream, range, request,
        [&](const Extent &extent) { return extent.endsWithin(range) || extent.firstEnd >= range.to; },
        [&](const Item &item) { return range.contains(item.*end); });
}

} // namespace

Accumulator accumulateSpans(const Session &session, TimeRange range, const SummaryRequest &request)
{
    return accumulateByEnd(spansOf(session), &Span::end, range, request);
}

Accumulator accumulateReadings(const Session &session, TimeRange range)
{
    return accumulateByEnd(readingsOf(session), &Reading::at, range, {});
}

Accumulator accumulateReports(const Session &session, TimeRange range, const CounterSet &counters,
                              std::vector<CutCalls> *cutCalls)
{
    std::vector<Cut> cuts;
    Accumulator accumulator = accumulate(
        intervalsOf(session), range, {Summary::CounterTotals, counters},
        [&](const Extent &extent) { return liesWithin(extent, range); },
        [&](const Interval &interval) {
            if (isCut(interval, range)) {
                cuts.push_back({interval});
                return false;
            }
            return range.contains(interval.end);
        });
    addEdges(accumulator, session, range, cuts, cutCalls);
    return accumulator;
}

std::vector<Interval> partsInRange(const Session &session, TimeRange range, std::span<const Interval> intervals)
{
    std::vector<Cut> cuts;
    std::vector<Interval> parts;
    for (const Interval &interval : intervals) {
        if (isCut(interval, range)) {
            cuts.push_back({interval});
        } else if (range.contains(interval.end)) {
            parts.push_back(interval);
        }
    }
    std::ranges::move(partsInside(session, range, cuts), std::back_inserter(parts));
    return parts;
}

Accumulator accumulateBounds(const Session &session, TimeRange range, const CounterSet &counters)
{
    Accumulator accumulator({Summary::CounterTotals | Summary::BoundsOfDurations, counters});
    std::vector<Cut> cuts;
    intervalsOf(session).walk(
        range, [&](const Extent &extent) { return liesWithin(extent, range); }, accumulator.request(),
        [&](const Summary &summary, const BlockIndex::Step &step) {
            accumulator.addBounds(summary, liesWithin(step.extent, range));
        },
        [&](std::span<const Interval> intervals, std::uint64_t) {
            for (const Interval &interval : intervals) {
                if (!counters.contains(interval.counter)) {
                    continue;
                }
                if (isCut(interval, range)) {
                    cuts.push_back({interval});
                } else if (range.contains(interval.end)) {
                    accumulator.add(interval);
                }
            }
        });
    addEdges(accumulator, session, range, cuts);
    return accumulator;
}

std::vector<Interval> cutIntervals(const Session &session, TimeRange range)
{
    std::vector<Cut> cuts;
    intervalsOf(session).walk(
        range, [&](const Extent &extent) { return liesWithin(extent, range); }, {.sections = 0},
        [](const Summary &, const BlockIndex::Step &) {},
        [&](std::span<const Interval> intervals, std::uint64_t) {
            for (const Interval &interval : intervals) {
                if (isCut(interval, range)) {
                    cuts.push_back({interval});
                }
            }
        });
    return partsInside(session, range, cuts);
}

void forEachHistogram(const Session &session, TimeRange range, std::span<const CounterId> counters,
                      const std::function<void(std::size_t index, const Accumulator::Entry &spans)> &visit)
{
    for (std::size_t first = 0; first < counters.size(); first += histogramBatch) {
        const auto batch = counters.subspan(first, std::min(histogramBatch, counters.size() - first));
        const Accumulator spans =
            accumulateSpans(session, range, {Summary::CounterTotals | Summary::Histograms, CounterSet(batch)});
        for (std::size_t index = 0; index < batch.size(); ++index) {
            visit(first + index, spans[batch[index]]);
        }
    }
}

Histogram unbiasedHistogram(const Accumulator::Entry &spans, std::uint64_t calls)
{
    Histogram histogram = spans.ordinary;
    if (static_cast<double>(spans.totals.calls) >= 0.95 * static_cast<double>(calls)) {
        histogram.add(spans.captured);
    }
    return histogram;
}

} // namespace cyclesight
