#pragma once

#include "analysis/stats/time_ranges.h"
#include "store/read/stream.h"

#include <tuple>

namespace cyclesight {

/// Whether the two share a moment, ends included.
inline bool touches(const Span &span, TimeRange range)
{
    return span.end >= range.from && span.start <= range.to;
}

inline bool encloses(const Span &outer, const Span &inner)
{
    return outer.start <= inner.start && inner.end <= outer.end;
}

inline const Lane &laneOf(const Session &session, const Span &span)
{
    return session.catalog().lanes.at(indexOf(span.lane));
}

/// Calls `onSpan(span)` for each span that touches the range, unless its block's extent `suffices` or it was trimmed:
/// then `onSummary(summary, step)` is asked, and says whether it could use the summary. If not, `onSpan` gets the spans
/// that were saved from trimming. Returns the time ranges in which spans are missing for that reason.
template <typename OnSummary, typename OnSpan>
std::vector<TimeRange> walkSpans(const Session &session, TimeRange range,
                                 const std::function<bool(const Extent &)> &suffices, OnSummary onSummary,
                                 OnSpan onSpan, unsigned sections = Summary::CounterTotals | Summary::Paths)
{
    std::vector<TimeRange> trimmed;
    std::vector<Span> saved;
    const auto save = [&](const std::vector<Span> &spans, const Extent &extent) {
        std::ranges::copy_if(spans, std::back_inserter(saved), [&](const Span &span) {
            return touches(span, range) && span.end >= extent.firstEnd &&
                   span.end <= std::min(extent.lastEnd, session.extent().to);
        });
    };
    spansOf(session).walk(
        withItsEnd(range), suffices, {sections},
        [&](const Summary &summary, const BlockIndex::Step &step) {
            if (!onSummary(summary, step)) {
                trimmed.push_back({step.extent.firstEnd, step.extent.lastEnd});
                save(spansOf(session).summary(step.block, {Summary::Notable})->notable, step.extent);
                save(*session.streams().pinnedSpans, step.extent);
            }
        },
        [&](std::span<const Span> spans, std::uint64_t) {
            for (const Span &span : spans) {
                if (touches(span, range)) {
                    onSpan(span);
                }
            }
        });
    std::ranges::sort(saved, {},
                      [](const Span &span) { return std::tie(span.end, span.lane, span.depth, span.start); });
    saved.erase(std::unique(saved.begin(), saved.end()), saved.end());
    std::ranges::for_each(saved, std::ref(onSpan));
    return trimmed;
}

/// The same without summaries. It costs by the span, so the range must be short.
template <typename OnSpan>
std::vector<TimeRange> forEachSpanTouching(const Session &session, TimeRange range, OnSpan onSpan)
{
    return walkSpans(
        session, range, [](const Extent &) { return false; },
        [](const Summary &, const BlockIndex::Step &) { return false; }, onSpan, 0);
}

} // namespace cyclesight
