#include "store/write/counter_totals.h"

namespace cyclesight {
namespace {

/// Whether `later` can be a later report of the same counter in the same boot.
bool follows(const record::Report &earlier, const record::Report &later)
{
    return later.calls >= earlier.calls && later.sum >= earlier.sum && later.total >= earlier.total &&
           later.net >= earlier.net && later.self >= earlier.self && later.misses >= earlier.misses;
}

/// The calls between two reports; `earlier` is all zeros for the time since the boot. Sums are exact. So are the
/// extremes, unless a report in between may have been lost; even then, a new extreme of the boot is never missed.
Totals difference(const record::Report &earlier, const record::Report &later, const Timebase &timebase,
                  bool lossBetween)
{
    const std::uint64_t calls = later.calls - earlier.calls;
    if (calls == 0) {
        return {};
    }
    const record::Ticks sum = later.sum - earlier.sum;
    // The extremes enclose the mean, whatever else is known.
    record::Ticks min = sum / calls;
    record::Ticks max = min + (sum % calls != 0 ? 1 : 0);
    if (later.min <= later.recentMin && later.recentMin <= later.recentMax && later.recentMax <= later.max &&
        calls > 1) {
        min = std::min(min, later.recentMin);
        max = std::max(max, later.recentMax);
    }
    const bool newMin = earlier.calls == 0 || later.min < earlier.min;
    const bool newMax = earlier.calls == 0 || later.max > earlier.max;
    min = newMin ? later.min : min;
    // A report whose sum contradicts its extremes must not turn them round.
    max = std::max(newMax ? later.max : max, min);
    const bool sure = (!lossBetween && later.recentKnown) || calls == 1 || (newMin && newMax) || later.min == later.max;
    return {.calls = calls,
            .misses = later.misses - earlier.misses,
            .sum = timebase.duration(sum),
            .total = timebase.duration(later.total - earlier.total),
            .net = timebase.duration(later.net - earlier.net),
            .self = timebase.duration(later.self - earlier.self),
            .min = timebase.duration(min),
            .max = timebase.duration(max),
            .qualityFlags =
                static_cast<std::uint8_t>((sure ? 0 : Totals::ExtremesOfPart) | (later.sumsExact ? 0 : Totals::Times))};
}

} // namespace

bool CounterTotals::add(const record::Name &name)
{
    KeyState &entry = keyState(name.key);
    if (entry.counter && *entry.counter != noCounter && m_recording.counter(*entry.counter).name != name.text) {
        // A deleted task or thread hands its key on.
        if (isTimed(entry.kind) || isTimed(name.kind)) {
            return false;
        }
        entry.lane.reset();
    }
    entry.counter =
        name.kind == CounterKind::Unknown ? noCounter : m_recording.counterFor({name.text, name.kind, name.address});
    if (std::exchange(entry.kind, name.kind) != name.kind) {
        entry.lane.reset();
    }
    // Names repeat in turn, so between a second and a third naming all others have been sent.
    m_knowsAllKeys = m_knowsAllKeys || ++entry.namings == 3;
    if (!entry.unnamedReports.empty()) {
        --m_recording.link().namesAwaited;
        for (const auto &[at, report] : std::exchange(entry.unnamedReports, {})) {
            addReport(entry, report, at);
        }
    }
    return true;
}

bool CounterTotals::add(const record::Report &report, Seconds at)
{
    KeyState &entry = keyState(report.key);
    if (!entry.report && entry.unnamedReports.empty() && entry.spansArrived >= report.calls) {
        entry.fromZero = true;
    }
    if (entry.counter) {
        if (entry.report && !follows(*entry.report, report)) {
            if (isTimed(entry.kind)) {
                return false;
            }
            entry.report = record::Report{};
        }
        addReport(entry, report, at);
        return true;
    }

    constexpr std::size_t maxUnnamedReports = 64;
    std::vector<std::pair<Seconds, record::Report>> &waiting = entry.unnamedReports;
    if (waiting.empty()) {
        ++m_recording.link().namesAwaited;
    } else if (!follows(waiting.back().second, report)) {
        return false;
    } else if (waiting.size() == maxUnnamedReports) {
        waiting.pop_back();
        noteLoss();
    }
    waiting.emplace_back(at, report);
    return true;
}

void CounterTotals::addReport(KeyState &keyState, const record::Report &report, Seconds at)
{
    const CounterId counter = keyState.counter.value_or(noCounter);
    if (counter == noCounter) {
        keyState.report = report;
        return;
    }
    Totals totals = difference(keyState.report.value_or(record::Report{}), report, m_clock.timebase,
                               keyState.lossesAtReport != m_losses);
    totals.maxAt = at;
    if (!keyState.report && !keyState.fromZero) {
        m_recording.add(TotalsBeforeAttach{counter, {m_clock.start, at}, totals});
        keyState.countsFrom = at;
    } else if (totals.calls != 0) {
        if (!keyState.fromZero && (totals.qualityFlags & Totals::ExtremesOfPart) != 0) {
            totals.qualityFlags |= Totals::ExtremesOfWhole;
        }
        const Interval interval{keyState.report ? keyState.reportedAt : m_clock.start, at, counter, totals,
                                m_clock.core};
        m_recording.add(interval);
        if (m_clock.core != 0) {
            addToCore(interval, keyState.kind);
        }
    }
    if (!keyState.report || keyState.report->budget != report.budget || keyState.report->enabled != report.enabled) {
        m_recording.changeState(counter, [&](CounterState &state) {
            state.budget = m_clock.timebase.duration(report.budget);
            state.enabled = report.enabled;
        });
    }
    // Times that grew without a call, as a recursive counter's can, wait for the next interval.
    if (!keyState.report || totals.calls != 0) {
        keyState.report = report;
    }
    keyState.report->budget = report.budget;
    keyState.report->enabled = report.enabled;
    keyState.reportedAt = at;
    keyState.lossesAtReport = m_losses;
}

/// Summaries merge a counter's intervals from all cores, so the load of a core needs a counter of its own.
void CounterTotals::addToCore(Interval interval, CounterKind kind)
{
    const auto state = m_recording.board().counters.find(interval.counter);
    const bool idle = state != m_recording.board().counters.end() && state->second.idleTask;
    interval.totals.self = ownsTime(kind) ? interval.totals.self : Cycles{};
    interval.totals.net = idle ? interval.totals.net : Cycles{};
    interval.counter = m_recording.counterFor({"core " + std::to_string(m_clock.core), CounterKind::Core});
    if (interval.counter != noCounter && (idle || ownsTime(kind))) {
        m_recording.add(interval);
    }
}

void CounterTotals::add(const record::EventCounts &events)
{
    KeyState &entry = keyState(events.key);
    if (const std::optional<CounterId> counter = counterOf(events.key); counter && events.calls >= entry.events.calls) {
        m_recording.changeState(*counter, [&](CounterState &state) {
            state.eventCalls += events.calls - entry.events.calls;
            for (std::size_t index = 0; index < state.events.size(); ++index) {
                state.events[index] += events.sums[index] - entry.events.sums[index];
            }
        });
        entry.events = events;
    }
}

CounterTotals::KeyState &CounterTotals::open(record::Key key)
{
    return *(m_keys[indexOf(key)] =
                 std::make_unique<KeyState>(KeyState{.fromZero = m_knowsAllKeys, .lossesAtReport = m_losses}));
}

std::optional<CounterId> CounterTotals::counterOf(record::Key key)
{
    const std::optional<CounterId> counter = keyState(key).counter;
    return counter != noCounter ? counter : std::nullopt;
}

std::vector<CounterAddress> CounterTotals::addresses() const
{
    std::vector<CounterAddress> result;
    for (const auto &[key, entry] : m_keys) {
        if (const CounterId counter = entry->counter.value_or(noCounter);
            counter != noCounter && isTimed(entry->kind)) {
            result.push_back({counter, m_clock.core, static_cast<record::Key>(key)});
        }
    }
    return result;
}

} // namespace cyclesight
