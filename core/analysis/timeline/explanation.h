#pragma once

#include "analysis/timeline/rhythm.h"
#include "analysis/timeline/span_breakdown.h"
#include "store/summary/accumulator.h"
#include "text/figure_text.h"

namespace cyclesight {

/// Why a span stands out from its counter's others.
struct Explanation {
    enum class Cause : std::uint8_t {
        None,        ///< It took no longer than usual, and was on time.
        Preempted,   ///< Most of its extra time went to other contexts.
        RanLong,     ///< Most of it went to a child, or to its own code.
        StartedLate, ///< Its length was nothing special.
        Unknown,     ///< Only a report tells of it.
    };
    Cause cause = Cause::None;
    std::optional<Span> typical;
    std::optional<LateStart> lateStart; ///< Whatever the cause.
    QString sentence;                   ///< Plain text.
};

/// A word or two: "Preempted", "Ran long", "Started late".
QString causeText(Explanation::Cause cause);

/// Compares spans with what is usual for their counters over the whole session. It must not outlive that.
class Explainer {
public:
    Explainer(const Session &session, TimeUnit unit);

    /// The median elapsed time, or the reports' mean where no fair sample arrived. Unset after too few calls.
    std::optional<Cycles> usualOf(CounterId counter) const;
    /// Of the counter's calls, the part that was quicker: from 0 to 1.
    Figure<double> rankOf(const Span &span) const;

    Explanation explain(const Span &span) const;
    /// For calls whose spans did not arrive: `longest` is known unless a longer one of the same report did.
    Explanation explainUnseen(CounterId counter, std::optional<Cycles> longest, std::uint64_t misses) const;

private:
    struct Excess;

    Histogram histogramOf(CounterId counter) const;
    Span meanSpanOf(CounterId counter) const;
    Excess largestExcess(const std::vector<SpanPart> &parts, const std::vector<SpanPart> *usualParts) const;
    QString blame(const Span &span, Explanation &explanation) const;
    QString lateText(const LateStart &start) const;
    QString text(const Figure<Cycles> &duration) const { return durationText(duration, m_session.rate(), m_unit); }
    QString nameOf(CounterId counter) const { return QString::fromStdString(m_session.counter(counter).name); }

    const Session &m_session;
    TimeUnit m_unit;
    Accumulator m_spans;
    Accumulator m_reports;
};

} // namespace cyclesight
