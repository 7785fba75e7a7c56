#include "analysis/stats/range_totals.h"

#include "analysis/stats/time_ranges.h"
#include "store/read/stream.h"

namespace cyclesight {
namespace {

/// An interval with calls on both sides of an edge of the range, and what its spans say.
struct Cut {
    Interval interval;
    Totals all;
    Totals inside;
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
                    cut->inside.add(range.contains(span.end) ? totalsOf(span) : Totals{});
                }
            }
        });
    }
}

Totals partInside(const Cut &cut, TimeRange range)
{
    const Totals &whole = cut.interval.totals;
    if (cut.all.calls == whole.calls && std::abs((cut.all.sum - whole.sum).count) < 0.01 &&
        cut.all.misses == whole.misses) {
        return cut.inside;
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
        if (cut.all.calls != 0 && cut.all.max >= whole.max) {
            rest.max = std::max(rest.min, rest.sum / static_cast<double>(rest.calls));
        }
    }
    const TimeRange time{cut.interval.start, cut.interval.end};
    part.add(apportioned(rest, time.clippedTo(range).length() / time.length()));
    part.maxAt = std::min(part.maxAt, range.to);
    part.qualityFlags |= Totals::Sums | Totals::ExtremesOfPart;
    return part;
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

std::vector<Interval> partsInside(const Session &session, TimeRange range, std::vector<Cut> &cuts)
{
    consultSpans(session, range, cuts);
    std::vector<Interval> parts;
    parts.reserve(cuts.size());
    for (const Cut &cut : cuts) {
        parts.push_back(
            {cut.interval.start, cut.interval.end, cut.interval.counter, partInside(cut, range), cut.interval.core});
    }
    return parts;
}

template <typename Item>
std::vector<std::uint64_t> callsIn(const Stream<Item> &stream, std::uint64_t items, std::size_t counters)
{
    std::vector<std::uint64_t> calls(counters);
    std::uint64_t summarised = 0;
    for (const BlockIndex::Step &step :
         stream.index->plan(items, TimeRange::always(), [](const Extent &) { return true; })) {
        if (step.block.level > 0) {
            const std::shared_ptr<const std::vector<std::uint64_t>> more = stream.calls(step.block);
            std::ranges::transform(calls, *more, calls.begin(), std::plus());
            summarised = step.extent.firstItem + step.extent.items;
        }
    }
    StreamView(stream, items).forEachNumbered(summarised, items, [&](const Item &item, std::uint64_t) {
        if (indexOf(item.counter) >= counters) {
            return;
        }
        if constexpr (std::is_same_v<Item, Span>) {
            ++calls[indexOf(item.counter)];
        } else {
            calls[indexOf(item.counter)] += item.totals.calls;
        }
    });
    return calls;
}

bool isAmong(CounterId counter, std::span<const CounterId> only)
{
    return only.empty() || std::ranges::find(only, counter) != only.end();
}

void addSummary(Accumulator &accumulator, const Summary &summary, const BlockIndex::Step &step, TimeRange range,
                std::span<const CounterId> only)
{
    if (!step.extent.endsWithin(range)) {
        accumulator.addPart(summary, range);
    } else if (only.empty()) {
        accumulator.add(summary);
    } else {
        Summary part;
        std::ranges::copy_if(summary.counters, std::back_inserter(part.counters),
                             [only](const CounterSummary &each) { return isAmong(each.counter, only); });
        accumulator.add(part);
    }
}

template <typename Item>
Accumulator accumulatorOf(const StreamView<Item> &stream, Seconds Item::*end, TimeRange range,
                          std::span<const CounterId> only)
{
    Accumulator accumulator;
    stream.walk(
        range, [&](const Extent &extent) { return extent.endsWithin(range) || extent.firstEnd >= range.to; },
        [&](const Summary &summary, const BlockIndex::Step &step) {
            addSummary(accumulator, summary, step, range, only);
        },
        [&](std::span<const Item> items, std::uint64_t) {
            for (const Item &item : items) {
                if (range.contains(item.*end) && isAmong(item.counter, only)) {
                    accumulator.add(item);
                }
            }
        });
    return accumulator;
}

} // namespace

Accumulator accumulateSpans(const Session &session, TimeRange range, std::span<const CounterId> only)
{
    return accumulatorOf(spansOf(session), &Span::end, range, only);
}

Accumulator accumulateReadings(const Session &session, TimeRange range)
{
    return accumulatorOf(readingsOf(session), &Reading::at, range, {});
}

Accumulator accumulateReports(const Session &session, TimeRange range, std::span<const CounterId> only)
{
    Accumulator accumulator;
    std::vector<Cut> cuts;
    intervalsOf(session).walk(
        range, [&](const Extent &extent) { return liesWithin(extent, range); },
        [&](const Summary &summary, const BlockIndex::Step &step) {
            addSummary(accumulator, summary, step, range, only);
        },
        [&](std::span<const Interval> intervals, std::uint64_t) {
            for (const Interval &interval : intervals) {
                if (!isAmong(interval.counter, only)) {
                    continue;
                }
                if (isCut(interval, range)) {
                    cuts.push_back({interval});
                } else if (range.contains(interval.end)) {
                    accumulator.add(interval);
                }
            }
        });
    for (const Interval &part : partsInside(session, range, cuts)) {
        accumulator.add(part);
    }
    return accumulator;
}

std::vector<Interval> cutIntervals(const Session &session, TimeRange range)
{
    std::vector<Cut> cuts;
    intervalsOf(session).walk(
        range, [&](const Extent &extent) { return liesWithin(extent, range); },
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

CallCounts countCalls(const Session &session)
{
    return {callsIn(session.streams().intervals, session.status().intervals, session.counterCount()),
            callsIn(session.streams().spans, session.status().spans, session.counterCount())};
}

Histogram unbiasedHistogram(const Accumulator::Entry &spans, std::uint64_t calls)
{
    Histogram histogram = spans.ordinary;
    if (static_cast<double>(spans.totals.calls) >= 0.95 * static_cast<double>(calls)) {
        histogram.add(spans.captured.packed());
    }
    return histogram;
}

Percentiles percentilesOf(const Histogram &histogram, const Totals &received, const Totals &calls,
                          bool extremesEstimated)
{
    if (calls.min == calls.max && !extremesEstimated) {
        return {{calls.min}, {calls.min}};
    }
    if (histogram.count() == 0) {
        return {};
    }
    const auto quantile = [&](double fraction) {
        // The newest spans are in no report yet, and a percentile must not pass the maximum beside it.
        const Cycles seen = std::clamp(histogram.quantile(fraction), received.min, received.max);
        return Figure<Cycles>{std::clamp(seen, calls.min, std::max(calls.min, calls.max)), true};
    };
    return {quantile(0.50), quantile(0.99)};
}

} // namespace cyclesight
