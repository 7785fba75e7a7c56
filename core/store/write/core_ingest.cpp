#include "store/write/core_ingest.h"

namespace cyclesight {
namespace {

/// How much a count that the board keeps since its boot has grown.
std::uint64_t growth(std::uint64_t earlier, std::uint64_t later)
{
    return later - std::min(earlier, later);
}

/// The width of the timer whose wrap looks like a step back from this reading, or 0.
std::uint8_t bitsOfWrapAt(std::uint32_t reading, std::uint8_t declaredBits)
{
    for (const std::uint8_t bits : std::array<std::uint8_t, 2>{16, 24}) {
        if (const std::uint32_t wrap = 1U << bits;
            bits < declaredBits && reading < wrap && reading >= wrap - wrap / 8) {
            return bits;
        }
    }
    return 0;
}

} // namespace

CoreIngest::CoreIngest(Recording &recording, const CoreClock &clock, CallPaths &paths)
    : m_recording(recording), m_clock(clock), m_totals(recording, clock), m_spans(recording, clock, m_totals, paths)
{
}

bool CoreIngest::add(const record::Frame &frame)
{
    m_spans.release(m_frameTime);
    m_samples.release(m_frameTime);
    m_kernel.release(false);
    m_frameTime = m_clock.moment(frame.sentAt);
    if (frame.missed != 0) {
        noteLoss();
    }
    return true;
}

bool CoreIngest::add(const record::Span &span)
{
    if (!m_openSpans.empty()) {
        const Seconds start = m_clock.moment(span.end - span.elapsed);
        forgetOpenSpans(
            [&](const OpenSpan &open) { return open.start == start && open.counter == m_totals.counterOf(span.key); });
    }
    if (span.afterGap) {
        m_kernel.noteLoss();
    }
    m_spans.add(span);
    return true;
}

bool CoreIngest::add(const record::Name &name)
{
    if (!m_totals.add(name)) {
        return false;
    }
    for (const record::Value &value : std::exchange(m_unnamedValues, {})) {
        add(value);
    }
    return true;
}

bool CoreIngest::add(const record::Report &report)
{
    CounterTotals::KeyState &keyState = m_totals.keyState(report.key);
    if (!m_openSpans.empty() && keyState.counter && keyState.report) {
        // Its span may never arrive. If this call was another one, the board mentions the open span again.
        forgetOpenSpans([&](const OpenSpan &open) {
            const auto mention = std::ranges::find(m_openSpans, open, &std::pair<OpenSpan, Seconds>::first);
            return open.counter == keyState.counter && report.calls > keyState.report->calls &&
                   mention->second < m_frameTime;
        });
    }
    if (!m_totals.add(report, m_frameTime)) {
        return false;
    }
    Boot &boot = m_recording.catalog().boots.back();
    boot.reportedTo = std::max(boot.reportedTo, m_frameTime);
    boot.sendsBuckets = boot.sendsBuckets || report.buckets.has_value();
    return true;
}

bool CoreIngest::add(const record::OpenSpan &open)
{
    constexpr std::size_t maxOpenSpans = 1024;
    const std::optional<CounterId> counter = m_totals.counterOf(open.key);
    const std::optional<LaneId> lane = m_spans.laneOf(open.key, open.context);
    if (!counter || !lane) {
        return true;
    }
    const OpenSpan span{*counter, *lane, open.depth, m_clock.moment(open.start)};
    forgetOpenSpans([&](const OpenSpan &old) {
        return old.lane == span.lane && old.counter == span.counter && old.depth == span.depth;
    });
    if (m_openSpans.size() < maxOpenSpans) {
        m_openSpans.emplace_back(span, m_frameTime);
        std::vector<OpenSpan> &all = m_recording.board().openSpans;
        const auto order = [](const OpenSpan &each) { return std::pair(each.start, each.depth); };
        all.insert(std::ranges::upper_bound(all, order(span), {}, order), span);
    }
    return true;
}

void CoreIngest::forgetOpenSpans(const std::function<bool(const OpenSpan &)> &ended)
{
    for (std::size_t end = m_openSpans.size(); end > 0; --end) {
        if (const OpenSpan span = m_openSpans[end - 1].first; ended(span)) {
            std::erase(m_recording.board().openSpans, span);
            m_openSpans.erase(m_openSpans.begin() + static_cast<std::ptrdiff_t>(end - 1));
        }
    }
}

bool CoreIngest::add(const record::Fault &fault)
{
    constexpr std::size_t maxNames = 8;
    const auto kind = static_cast<std::size_t>(fault.kind);
    if (kind < m_faults.size() && fault.count != 0) {
        Fault &sum = m_recording.board().faults[kind];
        sum.count += growth(std::exchange(m_faults[kind], fault.count), fault.count);
        if (!fault.name.empty() && sum.names.size() < maxNames &&
            std::ranges::find(sum.names, fault.name) == sum.names.end()) {
            sum.names.push_back(fault.name);
        }
    }
    return true;
}

bool CoreIngest::add(const record::Health &health)
{
    m_totals.beginRound(m_frameTime);
    const record::Health earlier = m_health.value_or(m_clock.fromZero ? record::Health{} : health);
    BoardState &board = m_recording.board();
    board.clockStuck = board.clockStuck || health.clockStuck;
    board.budgetRefused = board.budgetRefused || health.budgetRefused;
    board.clockRestarts += growth(earlier.clockRestarts, health.clockRestarts);
    board.textDropped += growth(earlier.textDropped, health.textDropped);
    board.eventsDropped += growth(earlier.eventsDropped, health.eventsDropped);
    board.resets += growth(earlier.resets, health.resets);
    m_recording.link().pollTime += m_clock.timebase.duration(growth(earlier.pollTime, health.pollTime));
    m_recording.link().pollTimeInCode +=
        m_clock.timebase.duration(growth(earlier.pollTimeInCode, health.pollTimeInCode));

    Boot &boot = m_recording.catalog().boots.back();
    boot.callsLostAtInit = boot.callsLostAtInit || health.callsLostAtInit;
    ClockFaults &clock = board.clockFaults;
    if (const std::uint64_t steps = growth(earlier.clockStepsBack, health.clockStepsBack); steps != 0) {
        clock.stepsBack += steps;
        clock.likelyBits = bitsOfWrapAt(health.readingBeforeStep, boot.probe.clockBits);
    }
    clock.jumps += growth(earlier.clockJumps, health.clockJumps);
    clock.lateTicks += growth(earlier.lateTicks, health.lateTicks);
    clock.tickMissing = clock.tickMissing || health.tickMissing;
    m_health = health;
    return true;
}

bool CoreIngest::add(const record::Value &value)
{
    constexpr std::size_t maxUnnamedValues = 4096;
    if (!std::isfinite(value.number)) {
        m_recording.note({record::Note::Kind::ValuesNotFinite});
    } else if (const std::optional<CounterId> counter = m_totals.counterOf(value.key)) {
        m_recording.add(Reading{m_clock.moment(value.at), *counter, value.number});
    } else if (m_unnamedValues.size() < maxUnnamedValues) {
        m_unnamedValues.push_back(value);
    }
    return true;
}

bool CoreIngest::add(const record::Log &log)
{
    std::string text = log.text;
    if (text.empty()) {
        text = "[log " + std::to_string(log.format);
        for (const std::uint32_t argument : log.arguments) {
            text += ' ' + std::to_string(argument);
        }
        text += ']';
        m_recording.note({record::Note::Kind::LogTextMissing});
    }
    text.erase(text.find_last_not_of("\r\n") + 1);
    if (log.crashPiece) {
        m_crashes.addLine(*log.crashPiece, log.at, std::move(text));
    } else {
        m_recording.add(Line{m_clock.moment(log.at), std::move(text), true});
    }
    return true;
}

bool CoreIngest::add(const record::TaskState &task)
{
    if (const std::optional<CounterId> counter = m_totals.counterOf(task.key)) {
        m_recording.changeState(*counter, [&](CounterState &state) {
            state.idleTask = task.idle;
            state.priority = task.priority ? task.priority : state.priority;
            if (task.stackFreeBytes >= 0 && (state.stackFreeBytes < 0 || task.stackFreeBytes < state.stackFreeBytes)) {
                state.stackFreeBytes = task.stackFreeBytes;
            }
        });
    }
    return true;
}

bool CoreIngest::add(const record::KernelEvent &event)
{
    // Events and spans share a ring, and only the first item after a gap is marked.
    if (event.afterGap) {
        m_spans.noteLoss();
    }
    m_kernel.add(event);
    return true;
}

bool CoreIngest::add(const record::KernelTask &task)
{
    m_kernel.add(task, m_frameTime);
    return true;
}

bool CoreIngest::add(const record::KernelObject &object)
{
    m_kernel.add(object, m_frameTime);
    return true;
}

bool CoreIngest::add(const record::RefusedObjects &refused)
{
    m_kernel.add(refused);
    return true;
}

bool CoreIngest::add(const record::Period &period)
{
    m_kernel.add(period);
    return true;
}

bool CoreIngest::add(const record::Crash &crash)
{
    m_crashes.add(crash);
    return true;
}

bool CoreIngest::add(const record::CrashSpan &span)
{
    m_crashes.add(span);
    return true;
}

bool CoreIngest::add(const record::PrintedRow &row)
{
    if (const std::optional<CounterId> counter = m_totals.counterOf(row.key)) {
        m_recording.changeState(*counter, [&](CounterState &state) { state.printed = row.figures; });
    }
    return true;
}

bool CoreIngest::add(const record::Heap &heap)
{
    m_recording.board().heapFailures += growth(std::exchange(m_heapFailures, heap.failures), heap.failures);
    m_recording.board().heapPeakBytes = std::max(m_recording.board().heapPeakBytes, heap.peakBytes);
    if (const CounterId counter = m_recording.counterFor({"heap", CounterKind::Heap}); counter != noCounter) {
        m_recording.add(Reading{m_frameTime, counter, static_cast<double>(heap.usedBytes)});
    }
    return true;
}

bool CoreIngest::add(const record::EventCounts &events)
{
    m_totals.add(events);
    return true;
}

void CoreIngest::noteLoss()
{
    m_totals.noteLoss();
    m_spans.noteLoss();
    m_kernel.noteLoss();
}

void CoreIngest::finish()
{
    m_spans.release(TimeRange::always().to);
    m_samples.release(TimeRange::always().to);
    m_kernel.release(true);
}

} // namespace cyclesight
