#pragma once

#include "analysis/moments/explanation.h"
#include "analysis/stats/distribution.h"

namespace cyclesight {

/// A typical span and all that ran within it, moved in time to start where another span does, or was due to.
struct TypicalCall {
    LaneId beside{};
    Seconds shift{};         ///< What was added to the spans' real moments.
    std::vector<Span> spans; ///< Of that lane, with depths counted from the typical span's.
};

/// All that is known of one span.
struct Inspection {
    Span span;
    Figure<Cycles> net; ///< These two are unavailable for the kinds that have none.
    Figure<Cycles> self;
    Figure<double> rank; ///< The fraction of its counter's calls that was quicker.
    SpanBreakdown breakdown;
    Explanation explanation;
    std::optional<TypicalCall> typicalCall; ///< Only for a span that stands out.
};

Inspection inspectSpan(const Session &session, const Span &span);

} // namespace cyclesight
