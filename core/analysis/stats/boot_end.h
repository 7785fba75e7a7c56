#pragma once

#include "store/read/session.h"

#include <memory>
#include <vector>

namespace cyclesight {

/// How far one counter's calls on one core are known.
struct CounterEnd {
    CounterId counter{};
    std::uint8_t core = 0;
    Seconds coveredTo{};  ///< Every call up to this moment is counted: by a report, or after that by unbroken spans.
    bool complete = true; ///< Nothing suggests that later calls are missing from the boot's figures.
};

/// What is known of a boot's last moments. Each counter's last report is of another time, and spans may be newer.
///
/// While a board keeps sending, the next report will count those spans, so the lists of intervals stay empty.
struct BootEnd {
    Boot boot;
    std::vector<CounterEnd> counters; ///< Those with recent calls, sorted.
    CounterEnd others;                ///< For all other counters.
    Seconds earliest{};               ///< The least `coveredTo` of `counters`.
    Seconds latest{};                 ///< The greatest.

    std::vector<Interval> counted; ///< The calls between a counter's last report and its `coveredTo`.
    std::vector<Interval> arrived; ///< Later calls whose spans arrived, among others that were lost.
    std::vector<Interval> guessed; ///< Those others, up to the boot's last report, if the counter kept its pace.
    /// Reports count calls in this time whose spans never arrived. No later span came to mark the loss.
    std::optional<TimeRange> spansMissing;

    const CounterEnd &of(CounterId counter, std::uint8_t core) const;
};

/// One for each boot that reaches into the range.
std::vector<std::shared_ptr<const BootEnd>> bootEndsIn(const Session &session, TimeRange range);

} // namespace cyclesight
