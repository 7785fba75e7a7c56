#include "analysis/moments/inspection.h"

#include "analysis/spans/span_walk.h"

namespace cyclesight {
namespace {

TypicalCall typicalCallOf(const Session &session, LaneId beside, Seconds start, const Span &typical)
{
    constexpr std::size_t maxSpans = 20'000;
    TypicalCall typicalCall{beside, start - typical.start};
    const auto add = [&](Span inner) {
        inner.start += typicalCall.shift;
        inner.end += typicalCall.shift;
        inner.depth -= typical.depth;
        typicalCall.spans.push_back(inner);
    };
    add(typical);
    // A whole block of spans inside it would be too much to draw one by one, so such blocks are skipped.
    walkSpans(
        session, {typical.start, typical.end},
        [&](const Extent &extent) { return extent.firstStart > typical.start && extent.lastEnd < typical.end; },
        [](const Summary &, const BlockIndex::Step &step) { return !step.trimmed; },
        [&](const Span &inner) {
            if (inner.lane == typical.lane && inner.depth > typical.depth && encloses(typical, inner) &&
                typicalCall.spans.size() <= maxSpans) {
                add(inner);
            }
        });
    if (typicalCall.spans.size() > maxSpans) {
        typicalCall.spans.resize(1);
    }
    return typicalCall;
}

} // namespace

Inspection inspectSpan(const Session &session, const Span &span)
{
    const Explainer explainer(session);
    Inspection inspection{.span = span,
                          .rank = explainer.rankOf(span),
                          .breakdown = breakDownSpan(session, span),
                          .explanation = explainer.explain(span)};
    const CounterKind kind = session.counter(span.counter).kind;
    if (ownsTime(kind) || kind == CounterKind::Task) {
        inspection.net = {span.net, span.doubtful};
    }
    if (ownsTime(kind)) {
        inspection.self = {span.self, span.doubtful};
    }
    const Explanation &explanation = inspection.explanation;
    if (explanation.typical && (explanation.cause != Explanation::Cause::None || span.missed)) {
        const bool late = explanation.cause == Explanation::Cause::StartedLate;
        inspection.typicalCall =
            typicalCallOf(session, span.lane, late ? explanation.lateStart->due : span.start, *explanation.typical);
    }
    return inspection;
}

} // namespace cyclesight
