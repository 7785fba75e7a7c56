#include "store/write/span_ingest.h"

namespace cyclesight {
namespace {

constexpr std::size_t maxWaitingSpans = 1 << 18;
constexpr Seconds longestWaitForReport(1);
constexpr Seconds longestWaitForName(30);

} // namespace

SpanIngest::SpanIngest(Recording &recording, const CoreClock &clock, CounterTotals &counterTotals, CallPaths &paths)
    : m_recording(recording), m_clock(clock), m_totals(counterTotals), m_paths(paths)
{
    if (clock.fromZero) {
        m_lastEnd = 0;
    }
}

void SpanIngest::add(const record::Span &span)
{
    CounterTotals::KeyState &keyState = m_totals.keyState(span.key);
    // The first frames may bring spans that ended before the host attached.
    keyState.spansArrived += m_clock.fromZero || m_clock.moment(span.end) >= m_clock.start ? 1 : 0;
    if (m_waiting.empty() && !m_afterLoss && tryToPlace(span, keyState, true)) {
        return;
    }
    record::Span marked = span;
    marked.afterGap = span.afterGap || m_afterLoss;
    // The lost frame may have held ordinary spans, which are sent after a capture.
    m_afterLoss = m_afterLoss && span.captured;
    if (m_waiting.empty() && tryToPlace(marked, keyState, true)) {
        return;
    }
    m_waiting.push_back(marked);
    if (m_waiting.size() > maxWaitingSpans) {
        if (!tryToPlace(m_waiting.front(), m_totals.keyState(m_waiting.front().key), false)) {
            m_gapPending = true;
        }
        m_waiting.pop_front();
    }
}

void SpanIngest::release(Seconds now)
{
    for (; !m_waiting.empty(); m_waiting.pop_front()) {
        const record::Span &span = m_waiting.front();
        const Seconds waited = now - m_clock.moment(span.end);
        if (!tryToPlace(span, m_totals.keyState(span.key), waited < longestWaitForReport)) {
            if (waited < longestWaitForName) {
                return;
            }
            m_gapPending = true;
        }
    }
}

std::optional<LaneId> SpanIngest::laneOf(record::Key key, record::Key context)
{
    return laneOf(m_totals.keyState(key), context);
}

std::optional<LaneId> SpanIngest::laneOf(CounterTotals::KeyState &keyState, record::Key context)
{
    if (!keyState.counter) {
        return std::nullopt;
    }
    switch (keyState.kind) {
    case CounterKind::Task:
        return m_recording.laneFor({Lane::Kind::TaskSwitches, m_clock.core});
    case CounterKind::Sequence:
    case CounterKind::Stage:
        return m_recording.laneFor({Lane::Kind::Async, m_clock.core});
    case CounterKind::Latency:
        return m_recording.laneFor({Lane::Kind::Async, m_clock.core, *keyState.counter});
    default:
        break;
    }
    if (context == record::mainContext || m_totals.keyState(context).kind == CounterKind::Unknown) {
        if (!m_mainLane) {
            m_mainLane = m_recording.laneFor({Lane::Kind::Main, m_clock.core});
        }
        return m_mainLane;
    }
    CounterTotals::KeyState &owner = m_totals.keyState(context);
    if (!owner.lane && owner.counter) {
        owner.lane = m_recording.laneFor({Lane::Kind::Context, m_clock.core, *owner.counter});
    }
    return owner.lane;
}

bool SpanIngest::tryToPlace(const record::Span &span, CounterTotals::KeyState &keyState, bool needsReport)
{
    if (keyState.counter == noCounter) {
        // The gap before a dropped span is marked before the next one.
        m_gapPending = m_gapPending || span.afterGap;
        return true;
    }
    if (!keyState.counter || (!keyState.report && ((needsReport && m_clock.reports) || !keyState.fromZero))) {
        return false;
    }
    const CounterId counter = *keyState.counter;
    const Seconds end = m_clock.moment(span.end);
    if (end <= keyState.countsFrom) {
        return true;
    }
    const bool inMainLane = m_mainLane && span.context == record::mainContext && ownsTime(keyState.kind);
    const std::optional<LaneId> lane = inMainLane ? m_mainLane : laneOf(keyState, span.context);
    if (!lane) {
        return false;
    }
    markGapBefore(span);
    const Timebase &timebase = m_clock.timebase;
    const record::Ticks budget = keyState.report ? keyState.report->budget : 0;
    Span placed{.start = m_clock.moment(span.end - span.elapsed),
                .end = end,
                .elapsed = timebase.duration(span.elapsed),
                .net = timebase.duration(span.net),
                .self = timebase.duration(span.self),
                .counter = counter,
                .lane = *lane,
                .depth = span.depth,
                .recursive = span.recursive,
                .captured = span.captured,
                .missed = budget != 0 && span.elapsed > budget,
                .doubtful = span.doubtful};
    if (ownsTime(keyState.kind)) {
        m_paths.add(placed);
    } else {
        placed.depth = keyState.kind == CounterKind::Stage ? 1 : keyState.kind == CounterKind::Latency ? span.depth : 0;
        m_recording.add(placed);
    }
    return true;
}

void SpanIngest::markGapBefore(const record::Span &span)
{
    const bool afterGap = span.afterGap || m_gapPending;
    const std::optional<record::Ticks> from = m_lastEnd;
    // A capture overtakes ordinary spans, which may yet be lost. So only those move the mark on.
    if (!span.captured) {
        m_gapPending = false;
        m_lastEnd = std::max(span.end, from.value_or(0));
    }
    if (!afterGap || !from || *from >= span.end) {
        return;
    }
    const record::Ticks start = span.end - span.elapsed;
    // Lost spans may lie inside this one, unless all its time is its own.
    const record::Ticks to = span.self == span.elapsed && start > *from && start <= span.end ? start : span.end;
    m_lastEnd = std::max(to, *m_lastEnd);
    m_recording.add(Span{.start = m_clock.moment(*from),
                         .end = m_clock.moment(to),
                         .elapsed = m_clock.timebase.duration(to - *from),
                         .lane = m_recording.laneFor({Lane::Kind::Lost, m_clock.core})});
}

} // namespace cyclesight
