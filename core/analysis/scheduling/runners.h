#pragma once

#include "model/figure.h"
#include "store/read/session.h"

#include <span>

namespace cyclesight {

/// Something that had the core: a task, an interrupt, or the outermost code of the main loop or of a thread.
struct Runner {
    CounterId context = noCounter;
    Figure<Cycles> time;
    CounterId code = noCounter; ///< The innermost counter that was open for most of that time, if it is not `context`.
};

/// What ran on the core in these ranges, the longest first. Spans count that began earlier or ended later. The ranges
/// are in time order and apart. It reads every span from the first to the last.
std::vector<Runner> runnersIn(const Session &session, std::uint8_t core, std::span<const TimeRange> ranges);

/// The task that a span is in. For a latency or a stage, the task that ended it.
std::optional<CounterId> taskOf(const Session &session, const Span &span);

/// Whether the range has few enough spans to be read one by one.
bool isShortEnoughToRead(const Session &session, TimeRange range);

} // namespace cyclesight
