#pragma once

#include "store/read/session.h"

#include <optional>
#include <vector>

namespace cyclesight {

/// What one counter's spans took of another span.
struct SpanPart {
    CounterId counter{};
    std::uint64_t calls = 0;
    Cycles time; ///< Net, so that no moment is in two parts; elapsed for stages.

    bool operator==(const SpanPart &) const = default;
};

/// Where a span's time went, as far as the spans around it arrived. Parts are by time, the largest first.
struct SpanBreakdown {
    std::optional<Span> parent;
    std::vector<SpanPart> children;
    /// The interrupts and tasks that preempted it. For a stage or a latency, the outermost code that ran meanwhile.
    std::vector<SpanPart> others;
    Cycles missingChildren; ///< The time of children whose spans did not arrive.
    Cycles missingOthers;
};

/// Its cost does not grow with the span's length.
SpanBreakdown breakDownSpan(const Session &session, const Span &span);

} // namespace cyclesight
