#include "store/write/counter_totals.h"

#include "store/write/report_difference.h"

namespace cyclesight {

bool CounterTotals::add(const record::Name &name)
{
    Account &entry = account(name.key);
    if (entry.counter && *entry.counter != noCounter &&
        m_recording.catalog.counters[indexOf(*entry.counter)].name != name.text) {
        // A deleted task or thread hands its key on.
        if (isTimed(entry.kind) || isTimed(name.kind)) {
            return false;
        }
        entry.lane.reset();
    }
    entry.counter = name.kind == CounterKind::Unknown ? noCounter : m_recording.counterNamed(name.text, name.kind);
    if (std::exchange(entry.kind, name.kind) != name.kind) {
        entry.lane.reset();
    }
    // Names repeat in turn, so between a second and a third naming all others have been sent.
    m_knowsAllKeys = m_knowsAllKeys || ++entry.namings == 3;
    if (!entry.unnamedReports.empty()) {
        --m_recording.link.namesAwaited;
        for (const auto &[at, report] : std::exchange(entry.unnamedReports, {})) {
            addReport(entry, report, at);
        }
    }
    return true;
}

bool CounterTotals::add(const record::Report &report, Seconds at)
{
    Account &entry = account(report.key);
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
        ++m_recording.link.namesAwaited;
    } else if (!follows(waiting.back().second, report)) {
        return false;
    } else if (waiting.size() == maxUnnamedReports) {
        waiting.pop_back();
        noteLoss();
    }
    waiting.emplace_back(at, report);
    return true;
}

void CounterTotals::addReport(Account &account, const record::Report &report, Seconds at)
{
    const CounterId counter = account.counter.value_or(noCounter);
    if (counter == noCounter) {
        account.report = report;
        return;
    }
    Totals totals = difference(account.report.value_or(record::Report{}), report, m_clock.timebase,
                               account.lossesAtReport != m_losses);
    totals.maxAt = at;
    if (!account.report && !account.fromZero) {
        m_recording.catalog.totalsBeforeAttach.push_back({counter, {m_clock.start, at}, totals});
        account.countsFrom = at;
    } else if (totals.calls != 0) {
        if (!account.fromZero && (totals.qualityFlags & Totals::ExtremesOfPart) != 0) {
            totals.qualityFlags |= Totals::ExtremesOfWhole;
        }
        const Interval interval{account.report ? account.reportedAt : m_clock.start, at, counter, totals, m_clock.core};
        m_recording.add(interval);
        if (m_clock.core != 0) {
            addToCore(interval, account.kind);
        }
    }
    if (!account.report || account.report->budget != report.budget || account.report->enabled != report.enabled) {
        m_recording.changeState(counter, [&](CounterState &state) {
            state.budget = m_clock.timebase.duration(report.budget);
            state.enabled = report.enabled;
        });
    }
    // Times that grew without a call, as a recursive counter's can, wait for the next interval.
    if (!account.report || totals.calls != 0) {
        account.report = report;
    }
    account.report->budget = report.budget;
    account.report->enabled = report.enabled;
    account.reportedAt = at;
    account.lossesAtReport = m_losses;
}

/// Summaries merge a counter's intervals from all cores, so the load of a core needs a counter of its own.
void CounterTotals::addToCore(Interval interval, CounterKind kind)
{
    const auto state = m_recording.board.counters.find(interval.counter);
    const bool idle = state != m_recording.board.counters.end() && state->second.idleTask;
    interval.totals.self = ownsTime(kind) ? interval.totals.self : Cycles{};
    interval.totals.net = idle ? interval.totals.net : Cycles{};
    interval.counter = m_recording.counterNamed("core " + std::to_string(m_clock.core), CounterKind::Core);
    if (interval.counter != noCounter && (idle || ownsTime(kind))) {
        m_recording.add(interval);
    }
}

void CounterTotals::add(const record::EventCounts &events)
{
    Account &entry = account(events.key);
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

CounterTotals::Account &CounterTotals::open(record::Key key)
{
    return *(m_accounts[indexOf(key)] =
                 std::make_unique<Account>(Account{.fromZero = m_knowsAllKeys, .lossesAtReport = m_losses}));
}

std::optional<CounterId> CounterTotals::counterOf(record::Key key)
{
    const std::optional<CounterId> counter = account(key).counter;
    return counter != noCounter ? counter : std::nullopt;
}

std::vector<CounterAddress> CounterTotals::addresses() const
{
    std::vector<CounterAddress> result;
    for (const auto &[key, entry] : m_accounts) {
        if (const CounterId counter = entry->counter.value_or(noCounter);
            counter != noCounter && isTimed(entry->kind)) {
            result.push_back({counter, m_clock.core, static_cast<record::Key>(key)});
        }
    }
    return result;
}

} // namespace cyclesight
