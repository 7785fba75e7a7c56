#include "analysis/moments/explanation.h"

#include "analysis/spans/span_search.h"
#include "analysis/spans/span_walk.h"
#include "analysis/stats/range_totals.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace cyclesight {
namespace {

constexpr std::uint64_t minCallsForUsual = 3;

/// A span that takes up to this multiple of the usual time needs no cause.
constexpr double unremarkable = 1.1;

Cycles excessOf(const Culprit &culprit)
{
    return culprit.time - culprit.usual;
}

std::vector<Runner> runnersDuring(const Session &session, const Span &span)
{
    const TimeRange time{span.start, span.end};
    return runnersIn(session, laneOf(session, span).core, {&time, 1});
}

} // namespace

CounterId Explanation::culpritCounter() const
{
    if (holdup) {
        return holdup->culprit();
    }
    if (cause == Cause::StartedLate && lateStart) {
        return blockerCode != noCounter ? blockerCode : lateStart->blocker;
    }
    if (!culprit) {
        return noCounter;
    }
    if (culprit->kind == Culprit::Kind::OwnCode) {
        return counter;
    }
    return culprit->code != noCounter ? culprit->code : culprit->counter;
}

Explainer::Explainer(const Session &session)
    : m_session(session), m_spans(accumulateSpans(session, TimeRange::always())),
      m_reports(accumulateReports(session, TimeRange::always()))
{
}

/// Each query for histograms has a fixed cost, so the medians of a whole batch of counters are found at once.
void Explainer::findMediansAround(CounterId counter) const
{
    const std::size_t first = indexOf(counter) / histogramBatch * histogramBatch;
    std::vector<CounterId> batch;
    for (std::size_t index = first; index < std::min(first + histogramBatch, m_session.counterCount()); ++index) {
        batch.push_back(static_cast<CounterId>(index));
    }
    forEachHistogram(m_session, TimeRange::always(), batch, [&](std::size_t index, const Accumulator::Entry &spans) {
        const Histogram histogram = unbiasedHistogram(spans, m_reports[batch[index]].totals.calls);
        std::optional<Cycles> &median = m_medians[batch[index]];
        if (histogram.count() >= minCallsForUsual) {
            median = std::clamp(histogram.quantile(0.5), spans.totals.min, spans.totals.max);
        }
    });
}

Span Explainer::meanSpanOf(CounterId counter) const
{
    const Totals &totals = (m_reports[counter].totals.calls != 0 ? m_reports : m_spans)[counter].totals;
    const auto calls = static_cast<double>(std::max<std::uint64_t>(totals.calls, 1));
    return {.elapsed = totals.sum / calls, .net = totals.net / calls, .self = totals.self / calls};
}

std::optional<Cycles> Explainer::usualOf(CounterId counter) const
{
    if (!m_medians.contains(counter)) {
        findMediansAround(counter);
    }
    if (const std::optional<Cycles> median = m_medians[counter]) {
        return median;
    }
    return m_reports[counter].totals.calls >= minCallsForUsual ? std::optional(meanSpanOf(counter).elapsed)
                                                               : std::nullopt;
}

Figure<double> Explainer::rankOf(const Span &span) const
{
    const Accumulator spans = accumulateSpans(m_session, TimeRange::always(),
                                              {Summary::CounterTotals | Summary::Histograms, CounterSet(span.counter)});
    const Histogram histogram = unbiasedHistogram(spans[span.counter], m_reports[span.counter].totals.calls);
    if (histogram.count() < 2) {
        return {};
    }
    std::uint64_t quicker = 0;
    histogram.forEachBin([&](Cycles, Cycles to, std::uint64_t count) { quicker += to <= span.elapsed ? count : 0; });
    // Even the slowest call is not slower than itself.
    const std::uint64_t calls = std::max(histogram.count(), quicker + 1);
    return {static_cast<double>(quicker) / static_cast<double>(calls), true};
}

Explanation Explainer::explain(const Span &span) const
{
    Explanation explanation{.counter = span.counter,
                            .elapsed = span.elapsed,
                            .usual = usualOf(span.counter),
                            .misses = span.missed ? 1U : 0U,
                            .lateStart = lateStartOf(m_session, span)};
    std::optional<Cycles> &usual = explanation.usual;
    if (usual) {
        explanation.typical = typicalSpan(m_session, span, *usual);
        const double ratio = explanation.typical ? explanation.typical->elapsed / *usual : 0;
        if (ratio < 0.5 || ratio > 1.5) {
            explanation.typical.reset();
        } else if (std::abs(ratio - 1) < 0.01) {
            // The median is only as precise as its bin, and should not differ from the span drawn beside it.
            usual = explanation.typical->elapsed;
        }
    }

    const std::optional<LateStart> &late = explanation.lateStart;
    const Cycles excess = span.elapsed - usual.value_or(span.elapsed);
    const bool isLong = usual ? span.elapsed > *usual * unremarkable : span.missed;
    if (late && !span.missed && (!isLong || late->lateBy > excess)) {
        explainLateStart(span, *late, explanation);
    } else if (isLong) {
        findCulprit(span, explanation);
    }
    return explanation;
}

/// The part of a span that most exceeds the same part of a typical span. Without `usualParts`, each call of a part is
/// compared with its counter's usual time.
Culprit Explainer::largestExcess(Culprit::Kind kind, const std::vector<SpanPart> &parts,
                                 const std::vector<SpanPart> *usualParts) const
{
    std::unordered_map<CounterId, Cycles> usualTimes;
    if (usualParts != nullptr) {
        for (const SpanPart &part : *usualParts) {
            usualTimes[part.counter] = part.time;
        }
    }
    Culprit largest{kind};
    for (const SpanPart &part : parts) {
        const Cycles usual = usualParts != nullptr
                                 ? usualTimes[part.counter]
                                 : usualOf(part.counter).value_or(Cycles{}) * static_cast<double>(part.calls);
        if (part.time - usual > excessOf(largest)) {
            largest = {kind, part.counter, part.time, usual};
        }
    }
    return largest;
}

void Explainer::explainLateStart(const Span &span, const LateStart &late, Explanation &explanation) const
{
    explanation.cause = Explanation::Cause::StartedLate;
    const TimeRange overdue{late.due, span.start};
    const std::optional<CounterId> task = taskOf(m_session, span);
    if (!task || !isShortEnoughToRead(m_session, overdue)) {
        return;
    }
    if (std::optional<Holdup> holdup = findHoldup(m_session, *task, overdue);
        holdup && holdup->time * 2 > late.lateBy) {
        explanation.holdup = std::move(holdup);
        return;
    }
    for (const Runner &runner : runnersIn(m_session, laneOf(m_session, span).core, {&overdue, 1})) {
        explanation.blockerCode = runner.context == late.blocker ? runner.code : explanation.blockerCode;
    }
}

/// Whether the kernel's events show that the span's task was blocked for that much longer than usual.
bool Explainer::findBlocking(const Span &span, Cycles leastExcess, Explanation &explanation) const
{
    const std::optional<CounterId> task = taskOf(m_session, span);
    if (!task || !isShortEnoughToRead(m_session, {span.start, span.end})) {
        return false;
    }
    const std::optional<Span> &typical = explanation.typical;
    std::optional<Holdup> holdup =
        findHoldup(m_session, *task, {span.start, span.end},
                   typical ? std::optional(TimeRange{typical->start, typical->end}) : std::nullopt);
    if (!holdup || holdup->excess < leastExcess) {
        return false;
    }
    explanation.cause = Explanation::Cause::Blocked;
    explanation.culprit.reset();
    explanation.holdup = std::move(holdup);
    return true;
}

/// For a latency or a stage, which belongs to no context.
void Explainer::findWhatRanMeanwhile(const Span &span, Cycles excess, Explanation &explanation) const
{
    std::unordered_map<CounterId, Cycles> usualTimes;
    if (explanation.typical) {
        for (const Runner &runner : runnersDuring(m_session, *explanation.typical)) {
            usualTimes[runner.context] = runner.time.orZero();
        }
    }
    Culprit largest;
    for (const Runner &runner : runnersDuring(m_session, span)) {
        const Cycles usual = usualTimes[runner.context];
        if (runner.time.orZero() - usual > excessOf(largest)) {
            largest = {Culprit::Kind::OtherContext, runner.context, runner.time.orZero(), usual, runner.code,
                       runner.time.estimated};
        }
    }
    if (excessOf(largest) * 4 <= excess) {
        return;
    }
    explanation.culprit = largest;
    if (m_session.stateOf(largest.counter).idleTask) {
        explanation.cause = Explanation::Cause::Blocked;
        explanation.culprit = {Culprit::Kind::Idle, noCounter, largest.time,
                               largest.usual,       noCounter, largest.estimated};
    } else if (m_session.counter(largest.counter).kind != CounterKind::Code &&
               largest.counter != taskOf(m_session, span)) {
        explanation.cause = Explanation::Cause::Preempted;
    }
}

/// Names what a task ran while the span's own did not. Without the kernel's events, only the idle task proves that the
/// span's was blocked.
void Explainer::describeOtherTask(const Span &span, Explanation &explanation) const
{
    if (!explanation.culprit || explanation.culprit->counter == noCounter ||
        m_session.counter(explanation.culprit->counter).kind != CounterKind::Task) {
        return;
    }
    Culprit &culprit = *explanation.culprit;
    if (m_session.stateOf(culprit.counter).idleTask) {
        explanation.cause = Explanation::Cause::Blocked;
        culprit = {Culprit::Kind::Idle, noCounter, culprit.time, culprit.usual};
    } else if (isShortEnoughToRead(m_session, {span.start, span.end})) {
        for (const Runner &runner : runnersDuring(m_session, span)) {
            culprit.code = runner.context == culprit.counter ? runner.code : culprit.code;
        }
    }
}

/// Sets the cause and the culprit of a long span.
void Explainer::findCulprit(const Span &span, Explanation &explanation) const
{
    using enum Culprit::Kind;
    const std::optional<Span> &typical = explanation.typical;
    const Span usual = typical ? *typical : usualOf(span.counter) ? meanSpanOf(span.counter) : Span{};
    const SpanBreakdown parts = breakDownSpan(m_session, span);
    const SpanBreakdown usualParts = typical ? breakDownSpan(m_session, *typical) : SpanBreakdown{};
    const Culprit other = largestExcess(OtherContext, parts.others, &usualParts.others);
    const bool childrenKnown = typical && usualParts.missingChildren == Cycles{};
    const Culprit child = largestExcess(Child, parts.children, childrenKnown ? &usualParts.children : nullptr);

    const Cycles excess = span.elapsed - usual.elapsed;
    const Cycles netExcess = span.net - usual.net;
    const Cycles selfExcess = span.self - usual.self;
    const Cycles childrenExcess = netExcess - selfExcess;
    const CounterKind kind = m_session.counter(span.counter).kind;
    explanation.cause = Explanation::Cause::RanLong;
    if (!ownsTime(kind) && kind != CounterKind::Task) {
        // Stages and latencies have no net or self time.
        explanation.culprit = excessOf(child) * 4 > excess   ? child
                              : excessOf(other) * 4 > excess ? other
                                                             : Culprit{NotFound};
        if (excessOf(child) * 4 <= excess && !findBlocking(span, excess / 2, explanation) &&
            isShortEnoughToRead(m_session, {span.start, span.end})) {
            findWhatRanMeanwhile(span, excess, explanation);
        }
    } else if (excess - netExcess > netExcess) {
        explanation.cause = Explanation::Cause::Preempted;
        explanation.culprit = excessOf(other) > parts.missingOthers
                                  ? other
                                  : Culprit{.kind = MissingPreemption, .time = span.elapsed - span.net};
        if (!findBlocking(span, (excess - netExcess) / 2, explanation)) {
            describeOtherTask(span, explanation);
        }
    } else if (selfExcess >= childrenExcess) {
        explanation.culprit = Culprit{OwnCode};
    } else {
        const bool childExplainsIt = parts.missingChildren == Cycles{} || excessOf(child) * 2 > childrenExcess;
        explanation.culprit = child.counter != noCounter && childExplainsIt ? child : Culprit{MissingChildren};
    }
}

Explanation Explainer::explainWithoutSpan(CounterId counter, std::optional<Cycles> longest, std::uint64_t misses) const
{
    Explanation explanation{Explanation::Cause::Unknown, counter, longest, usualOf(counter), misses};
    return explanation;
}

} // namespace cyclesight
