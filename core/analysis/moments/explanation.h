#pragma once

#include "analysis/moments/crash_report.h"
#include "analysis/scheduling/holdup.h"
#include "analysis/spans/periodicity.h"
#include "analysis/spans/span_breakdown.h"
#include "store/summary/accumulator.h"

#include <optional>
#include <unordered_map>
#include <vector>

namespace cyclesight {

/// Where the extra time of a long span went.
struct Culprit {
    enum class Kind : std::uint8_t {
        OwnCode,
        Child,             ///< With `counter`, `time` and, if that is known, `usual`.
        OtherContext,      ///< With `counter`, `time` and perhaps `code`.
        MissingChildren,   ///< Children whose spans did not arrive.
        MissingPreemption, ///< With `time`. Other contexts, whose spans did not arrive.
        Idle,              ///< With `time`. The idle task ran, so the span's own task was blocked.
        NotFound,
    };
    Kind kind = Kind::NotFound;
    CounterId counter = noCounter;
    Cycles time;
    Cycles usual;               ///< What the same counter takes of a typical span.
    CounterId code = noCounter; ///< What that context ran for most of the time.
    bool estimated = false;
};

/// Why a span stands out from its counter's others.
struct Explanation {
    enum class Cause : std::uint8_t {
        None,        ///< It took no longer than usual, and was on time.
        Preempted,   ///< Most of its extra time went to other contexts.
        RanLong,     ///< Most of it went to a child, or to its own code.
        StartedLate, ///< Its length was nothing special.
        Unknown,     ///< Its span did not arrive; it is known only from a report.
        Blocked,     ///< Most of its extra time, its task waited for a lock, a queue, a delay or the like.
        Crashed,     ///< It stands for a crash, and not for a span.
    };
    Cause cause = Cause::None;
    CounterId counter = noCounter;
    std::optional<Cycles> elapsed; ///< May be unknown if the cause is.
    std::optional<Cycles> usual;
    std::uint64_t misses = 0; ///< Of the budget. Only a report can tell of more than one.
    std::optional<Span> typical;
    std::optional<Culprit> culprit;     ///< Set if it was preempted or ran long, or was blocked without a `holdup`.
    std::optional<LateStart> lateStart; ///< Whatever the cause.
    std::optional<Holdup> holdup{};     ///< Of a span that was blocked, or that started late because its task was.
    CounterId blockerCode = noCounter;  ///< What the task that delayed its start ran.
    std::optional<CrashReport> crash{};

    /// The counter or task at the end of the chain of causes, or `noCounter`.
    CounterId culpritCounter() const;
};

/// Compares spans with what is usual for their counters over the whole session. It is for one thread, and must not
/// outlive the session.
class Explainer {
public:
    explicit Explainer(const Session &session);

    /// The median elapsed time, or the reports' mean if no unbiased sample arrived. Unset after too few calls.
    std::optional<Cycles> usualOf(CounterId counter) const;
    /// The fraction of the counter's calls that was quicker, from 0 to 1.
    Figure<double> rankOf(const Span &span) const;

    Explanation explain(const Span &span) const;
    /// For calls whose spans did not arrive: `longest` is known unless a longer one of the same report did.
    Explanation explainWithoutSpan(CounterId counter, std::optional<Cycles> longest, std::uint64_t misses) const;

private:
    void findMediansAround(CounterId counter) const;
    Span meanSpanOf(CounterId counter) const;
    Culprit largestExcess(Culprit::Kind kind, const std::vector<SpanPart> &parts,
                          const std::vector<SpanPart> *usualParts) const;
    void findCulprit(const Span &span, Explanation &explanation) const;
    bool findBlocking(const Span &span, Cycles leastExcess, Explanation &explanation) const;
    void findWhatRanMeanwhile(const Span &span, Cycles excess, Explanation &explanation) const;
    void describeOtherTask(const Span &span, Explanation &explanation) const;
    void explainLateStart(const Span &span, const LateStart &late, Explanation &explanation) const;

    const Session &m_session;
    Accumulator m_spans;
    Accumulator m_reports;
    mutable std::unordered_map<CounterId, std::optional<Cycles>> m_medians; ///< Filled as they are needed.
};

} // namespace cyclesight
