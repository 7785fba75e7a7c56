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
}

void SpanIngest::add(const record::Span &span)
{
    CounterTotals::Account &account = m_totals.account(span.key);
    ++account.spansArrived;
    if (m_waiting.empty() && !m_afterLoss && tryToPlace(span, account, true)) {
        return;
    }
    record::Span marked = span;
    if (!span.captured) {
        marked.afterGap = std::exchange(m_afterLoss, false) || span.afterGap;
    }
    if (m_waiting.empty() && tryToPlace(marked, account, true)) {
        return;
    }
    m_waiting.push_back(marked);
    if (m_waiting.size() > maxWaitingSpans) {
        tryToPlace(m_waiting.front(), m_totals.account(m_waiting.front().key), false);
        m_waiting.pop_front();
    }
}

void SpanIngest::release(Seconds now)
{
    for (; !m_waiting.empty(); m_waiting.pop_front()) {
        const record::Span &span = m_waiting.front();
        const Seconds waited = now - m_clock.moment(span.end);
        if (!tryToPlace(span, m_totals.account(span.key), waited < longestWaitForReport) &&
            waited < longestWaitForName) {
            return;
        }
    }
}

std::optional<LaneId> SpanIngest::laneOf(record::Key key, record::Key context)
{
    return laneOf(m_totals.account(key), context);
}

std::optional<LaneId> SpanIngest::laneOf(CounterTotals::Account &account, record::Key context)
{
    if (!account.counter) {
        return std::nullopt;
    }
    switch (account.kind) {
    case CounterKind::Task:
        return m_recording.laneFor({Lane::Kind::Turns, m_clock.core});
    case CounterKind::Sequence:
    case CounterKind::Stage:
        return m_recording.laneFor({Lane::Kind::Async, m_clock.core});
    case CounterKind::Latency:
        return m_recording.laneFor({Lane::Kind::Async, m_clock.core, *account.counter});
    default:
        break;
    }
    if (context == record::mainContext || m_totals.account(context).kind == CounterKind::Unknown) {
        if (!m_mainLane) {
            m_mainLane = m_recording.laneFor({Lane::Kind::Main, m_clock.core});
        }
        return m_mainLane;
    }
    CounterTotals::Account &owner = m_totals.account(context);
    if (!owner.lane && owner.counter) {
        owner.lane = m_recording.laneFor({Lane::Kind::Context, m_clock.core, *owner.counter});
    }
    return owner.lane;
}

bool SpanIngest::tryToPlace(const record::Span &span, CounterTotals::Account &account, bool needsReport)
{
    if (account.counter == noCounter) {
        // The gap before a dropped span is marked before the next one.
        m_gapPending = m_gapPending || (span.afterGap && !span.captured);
        return true;
    }
    if (!account.counter || (!account.report && ((needsReport && m_clock.reports) || !account.fromZero))) {
        return false;
    }
    const CounterId counter = *account.counter;
    const Seconds end = m_clock.moment(span.end);
    if (end <= account.countsFrom) {
        return true;
    }
    const bool inMainLane = m_mainLane && span.context == record::mainContext && ownsTime(account.kind);
    const std::optional<LaneId> lane = inMainLane ? m_mainLane : laneOf(account, span.context);
    if (!lane) {
        return false;
    }
    if (!span.captured) {
        markGapBefore(span);
    }
    const Timebase &timebase = m_clock.timebase;
    const record::Ticks budget = account.report ? account.report->budget : 0;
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
                .missed = budget != 0 && span.elapsed > budget};
    if (ownsTime(account.kind)) {
        m_paths.add(placed);
    } else {
        placed.depth = account.kind == CounterKind::Stage ? 1 : account.kind == CounterKind::Latency ? span.depth : 0;
        m_recording.add(placed);
    }
    return true;
}

void SpanIngest::markGapBefore(const record::Span &span)
{
    const std::optional<record::Ticks> from =
        std::exchange(m_gapPending, false) || span.afterGap ? m_lastEnd : std::nullopt;
    m_lastEnd = span.end;
    if (!from || *from >= span.end) {
        return;
    }
    const record::Ticks start = span.end - span.elapsed;
    const record::Ticks to = start > *from && start <= span.end ? start : span.end;
    m_recording.add(Span{.start = m_clock.moment(*from),
                         .end = m_clock.moment(to),
                         .elapsed = m_clock.timebase.duration(to - *from),
                         .lane = m_recording.laneFor({Lane::Kind::Lost, m_clock.core})});
}

} // namespace cyclesight
