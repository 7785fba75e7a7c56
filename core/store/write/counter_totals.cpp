#include "store/write/counter_totals.h"

#include "store/write/report_difference.h"

namespace cyclesight {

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
    m_knowsAllKeys = m_knowsAllKeys || (++entry.namings >= 3 && entry.lossesAtNaming == m_losses);
    entry.lossesAtNaming = m_losses;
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
    entry.deleted = false;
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
    bool dropsDoubt = false;
    if (waiting.empty()) {
        ++m_recording.link().namesAwaited;
    } else if (!follows(waiting.back().second, report)) {
        return false;
    } else if (waiting.size() == maxUnnamedReports) {
        dropsDoubt = waiting.back().second.newlyDoubtful;
        waiting.pop_back();
        noteLoss();
    }
    waiting.emplace_back(at, report).second.newlyDoubtful = report.newlyDoubtful || dropsDoubt;
    return true;
}

void CounterTotals::addReport(KeyState &keyState, const record::Report &report, Seconds at)
{
    const CounterId counter = keyState.counter.value_or(noCounter);
    if (counter == noCounter) {
        keyState.report = report;
        return;
    }
    static const record::Report atBoot;
    const record::Report &earlier = keyState.report ? *keyState.report : atBoot;
    Totals totals = difference(earlier, report, m_clock.timebase, keyState.lossesAtReport != m_losses);
    totals.maxAt = at;
    keyState.doubtful = keyState.doubtful || report.newlyDoubtful || (report.doubtful && !earlier.doubtful);
    if (totals.calls != 0 && std::exchange(keyState.doubtful, false)) {
        totals.qualityFlags |= Totals::DoubtfulTime;
    }
    DurationBands bands =
        isTimed(keyState.kind) ? bandsBetween(earlier, report, m_clock.timebase, totals) : DurationBands{};
    if (!keyState.report && !keyState.fromZero) {
        m_recording.add(TotalsBeforeAttach{counter, {m_clock.start, at}, totals, std::move(bands)});
        keyState.countsFrom = at;
    } else if (totals.calls != 0) {
        if (!keyState.fromZero && (totals.qualityFlags & Totals::ExtremesOfPart) != 0) {
            totals.qualityFlags |= Totals::ExtremesOfWhole;
        }
        const Interval interval{
            keyState.report ? keyState.reportedAt : m_clock.start, at, counter, totals, m_clock.core, std::move(bands)};
        m_recording.add(interval);
        if (m_clock.core != 0) {
            addToCore(interval, keyState.kind);
        }
    }
    updateState(keyState, report, counter);
    // Times that grew without a call, as a recursive counter's can, wait for the next interval.
    if (!keyState.report || totals.calls != 0) {
        keyState.report = report;
    }
    keyState.report->budget = report.budget;
    keyState.report->enabled = report.enabled;
    keyState.reportedAt = at;
    keyState.lossesAtReport = m_losses;
}

void CounterTotals::updateState(const KeyState &keyState, const record::Report &report, CounterId counter)
{
    if (!keyState.report || keyState.report->budget != report.budget || keyState.report->enabled != report.enabled) {
        m_recording.changeState(counter, [&](CounterState &state) {
            const Cycles budget = m_clock.timebase.duration(report.budget);
            if (budget == Cycles{}) {
                state.callsOfOtherBudgets = 0;
            } else if (budget != state.budget) {
                state.callsOfOtherBudgets = std::max(m_recording.reportedCalls(counter), report.calls);
            } else if (!keyState.report) {
                state.callsOfOtherBudgets += report.calls;
            }
            state.budget = budget;
            state.enabled = report.enabled;
        });
    }
    if (report.incomplete) {
        const Seconds boot = m_recording.catalog().boots.back().start;
        m_recording.changeState(counter, [boot](CounterState &state) {
            state.incompleteBoots = {state.incompleteBoots ? state.incompleteBoots->from : boot, boot};
        });
    }
}

/// Summaries merge a counter's intervals from all cores, so the load of a core needs a counter of its own.
void CounterTotals::addToCore(Interval interval, CounterKind kind)
{
    const auto state = m_recording.board().counters.find(interval.counter);
    const bool idle = state != m_recording.board().counters.end() && state->second.idleTask;
    interval.bands.clear();
    interval.totals.self = ownsTime(kind) ? interval.totals.self : Cycles{};
    interval.totals.net = idle ? interval.totals.net : Cycles{};
    interval.counter = m_recording.counterFor({"core " + std::to_string(m_clock.core), CounterKind::Core});
    if (interval.counter != noCounter && (idle || ownsTime(kind))) {
        m_recording.add(interval);
    }
}

void CounterTotals::beginRound(Seconds at)
{
    // A flush may cut one round short, so it takes two to show that a task is gone.
    if (const auto [start, losses] = m_rounds[1]; losses == m_losses) {
        for (const auto &[key, entry] : m_keys) {
            entry->deleted = entry->kind == CounterKind::Task && entry->reportedAt < start;
        }
    }
    m_rounds = {std::pair(at, m_losses), m_rounds[0]};
}

std::optional<RoundTimes> CounterTotals::rounds() const
{
    std::optional<Seconds> oldest;
    for (const auto &[key, entry] : m_keys) {
        const bool counted = entry->counter.value_or(noCounter) != noCounter && !entry->deleted;
        if (counted && (entry->report || entry->spansArrived != 0)) {
            const Seconds reportedAt = entry->report ? entry->reportedAt : m_clock.start;
            oldest = std::min(oldest.value_or(reportedAt), reportedAt);
        }
    }
    return oldest ? std::optional(RoundTimes{*oldest, std::max(*oldest, m_rounds[0].first)}) : std::nullopt;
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
