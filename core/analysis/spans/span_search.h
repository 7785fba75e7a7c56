#pragma once

#include "store/read/session.h"

/// Single spans, found at a cost that does not grow with the session. Those saved from trimming are among them.
namespace cyclesight {

enum class StepDirection : std::uint8_t { Earlier, Later };

/// The counter's span that starts next before or after `from`, which need not be one of its own.
std::optional<Span> adjacentSpan(const Session &session, CounterId counter, const Span &from, StepDirection direction);

/// The longest of the counter's spans that end in the range, its end included.
std::optional<Span> longestSpan(const Session &session, CounterId counter, TimeRange ends);

/// A span of the same counter and close in time, whose elapsed time is as near to `usual` as any there.
std::optional<Span> typicalSpan(const Session &session, const Span &near, Cycles usual);

/// The span that a row of the timeline shows from `drawn.from` to `drawn.to`.
std::optional<Span> spanDrawnAt(const Session &session, LaneId lane, std::uint8_t depth, TimeRange drawn);

/// A time range around the moment that holds about so many blocks of spans before it, and so many after.
TimeRange rangeAround(const Session &session, Seconds moment, std::size_t blocksBefore, std::size_t blocksAfter);

/// Up to `most` of the counter's spans that end in the range and took over `above`, longest first.
std::vector<Span> longestSpans(const Session &session, CounterId counter, TimeRange range, Cycles above,
                               std::size_t maxCount);

} // namespace cyclesight
