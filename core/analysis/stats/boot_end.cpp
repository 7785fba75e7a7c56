#include "analysis/stats/boot_end.h"

#include "analysis/stats/time_ranges.h"
#include "store/file/block_cache.h"
#include "store/read/stored_session.h"
#include "store/read/stream.h"
#include "store/summary/accumulator.h"
#include "store/types/number_map.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

namespace cyclesight {
namespace {

/// Bounds the cost, should some counter never be reported again.
constexpr Seconds longestLookBack(60);
/// For an input that does not say when its rounds were.
constexpr Seconds usualLookBack(3);
/// A round that takes longer makes the counters' times differ visibly.
constexpr Seconds shortRound(0.02);

enum class Ending : std::uint8_t {
    NotYet, ///< The board keeps sending.
    Orderly,
    Sudden, ///< A reboot or a silence follows, so the board's last calls were never sent.
};

/// One counter on one core, near the boot's end.
struct RecentCalls {
    CounterId counter{};
    std::uint8_t core = 0;
    Seconds reportedTo{};
    const Interval *lastReport = nullptr;  ///< If it had calls.
    Totals inLastReport;                   ///< The spans of those calls that arrived.
    Interval later;                        ///< The spans after `reportedTo`.
    std::uint64_t laterUpToLastReport = 0; ///< How many of those ended before the boot's last report.
};

struct CoreSpans {
    Seconds arrivedTo = TimeRange::always().from; ///< The last ordinary span. Those before it arrived, or lie in a gap.
    Seconds lostTo = TimeRange::always().from;    ///< The end of the last gap.
};

class BootEndFinder {
public:
    BootEndFinder(const Session &session, const Boot &boot, Ending ending)
        : m_session(session), m_boot(boot), m_ending(ending), m_result{.boot = boot}
    {
        const Seconds usual = std::max(boot.start, boot.reportedTo - usualLookBack);
        m_rounds = boot.rounds.value_or(RoundTimes{usual, usual});
        m_from = std::max({m_rounds.allReportedTo, boot.start, boot.reportedTo - longestLookBack});
    }

    BootEnd find() &&
    {
        const Seconds othersTo = m_boot.rounds ? std::max(m_rounds.allReportedTo, m_boot.start) : m_boot.reportedTo;
        m_result.others = {.counter = noCounter, .coveredTo = othersTo};
        const bool atRest = m_ending != Ending::NotYet;
        if (m_boot.probe.capabilities.totals && (m_boot.rounds || (atRest && m_boot.probe.capabilities.uptime))) {
            readReports();
            if (atRest) {
                readSpans();
                settleOthers();
            }
        }
        m_result.earliest = m_recent.empty() ? m_result.others.coveredTo : TimeRange::always().to;
        m_result.latest = std::max(m_boot.reportedTo, m_result.others.coveredTo);
        for (RecentCalls &recent : m_recent) {
            const CounterEnd end = atRest ? settle(recent) : CounterEnd{recent.counter, recent.core, recent.reportedTo};
            m_result.counters.push_back(end);
            m_result.earliest = std::min(m_result.earliest, end.coveredTo);
            m_result.latest = std::max(m_result.latest, end.coveredTo);
        }
        const auto order = [](const CounterEnd &end) { return std::pair(end.counter, end.core); };
        if (!std::ranges::is_sorted(m_result.counters, {}, order)) {
            std::ranges::sort(m_result.counters, {}, order);
        }
        return std::move(m_result);
    }

private:
    RecentCalls &recentCallsOf(CounterId counter, std::uint8_t core)
    {
        const auto [place, added] = m_places.try_emplace(indexOf(counter) << 8 | core, m_recent.size());
        if (added) {
            m_recent.push_back({counter, core, m_from});
        }
        return m_recent[place->second];
    }

    void readReports()
    {
        const TimeRange ends = withItsEnd({m_from, m_boot.end});
        m_recent.reserve(m_session.counterCount());
        m_places.reserve(m_session.counterCount());
        intervalsOf(m_session).forEach(ends, [&](const Interval &interval) {
            if (!ends.contains(interval.end)) {
                return;
            }
            RecentCalls &recent = recentCallsOf(interval.counter, interval.core);
            recent.reportedTo = std::max(recent.reportedTo, interval.end);
            if (m_ending != Ending::NotYet && recent.reportedTo == interval.end) {
                recent.lastReport = &m_lastReports.emplace_back(
                    Interval{interval.start, interval.end, interval.counter, interval.totals});
            }
        });
    }

    void readSpans()
    {
        Seconds from = m_from;
        for (const Interval &report : m_lastReports) {
            from = std::min(from, std::max(report.start, m_from - longestLookBack));
        }
        const TimeRange ends = withItsEnd({from, m_boot.end});
        const Extent kept = spansOf(m_session).oldestKept();
        m_trimmed = kept.firstItem != 0 && kept.firstEnd > from;
        spansOf(m_session).forEach(ends, [&](const Span &span) {
            if (ends.contains(span.end)) {
                add(span);
            }
        });
        for (const RecentCalls &recent : m_recent) {
            if (recent.lastReport == nullptr || !m_boot.probe.sendsSpans || m_trimmed) {
                continue;
            }
            const CoreSpans &core = m_cores[recent.core];
            const bool marked = core.lostTo > recent.lastReport->start && m_boot.end > m_boot.reportedTo;
            if (recent.inLastReport.calls < recent.lastReport->totals.calls && core.arrivedTo < recent.reportedTo &&
                !marked) {
                m_result.spansMissing = {std::max(core.arrivedTo, from), m_boot.end};
            }
        }
    }

    void add(const Span &span)
    {
        const std::uint8_t coreNumber = m_session.catalog().lanes.at(indexOf(span.lane)).core;
        CoreSpans &core = m_cores[coreNumber];
        if (span.counter == noCounter) {
            core.lostTo = std::max(core.lostTo, span.end);
            return;
        }
        core.arrivedTo = span.captured ? core.arrivedTo : std::max(core.arrivedTo, span.end);
        if (span.end <= m_from && !m_places.contains(indexOf(span.counter) << 8 | coreNumber) &&
            m_from > m_boot.start) {
            return;
        }
        RecentCalls &recent = recentCallsOf(span.counter, coreNumber);
        if (span.end > recent.reportedTo || (recent.lastReport == nullptr && m_from <= m_boot.start)) {
            recent.later.totals.add(totalsOf(span));
            addToBands(recent.later.bands, span.elapsed);
            recent.later.end = std::max(recent.later.end, span.end);
            recent.laterUpToLastReport += span.end <= m_boot.reportedTo ? 1 : 0;
        } else if (recent.lastReport != nullptr && span.end > recent.lastReport->start) {
            recent.inLastReport.add(totalsOf(span));
        }
    }

    void settleOthers()
    {
        CounterEnd &others = m_result.others;
        Seconds unbrokenTo = m_cores.size() >= m_boot.cores ? TimeRange::always().to : others.coveredTo;
        for (const auto &[number, core] : m_cores) {
            unbrokenTo = std::min(unbrokenTo, core.lostTo <= m_from && !m_trimmed ? core.arrivedTo : m_from);
        }
        if (m_from <= others.coveredTo && !m_cores.empty()) {
            others.coveredTo = std::max(others.coveredTo, unbrokenTo);
        }
        others.complete = others.coveredTo >= m_rounds.latestStart;
    }

    /// The board reads a report a little after the time of its frame, so it may count a span that seems to be newer.
    /// That cannot have happened if the report's calls are just the spans of its time.
    bool followsReportCleanly(const RecentCalls &recent) const
    {
        if (recent.lastReport == nullptr) {
            return m_from > m_boot.start && m_from <= m_rounds.allReportedTo;
        }
        const Totals &reported = recent.lastReport->totals;
        return recent.inLastReport.calls == reported.calls &&
               std::abs((recent.inLastReport.sum - reported.sum).count) < 0.01;
    }

    CounterEnd settle(RecentCalls &recent)
    {
        CounterEnd end{recent.counter, recent.core, recent.reportedTo};
        const bool hasLater = recent.later.totals.calls != 0;
        if (!m_boot.rounds && !hasLater) {
            end.coveredTo = m_boot.reportedTo;
            return end;
        }
        const CoreSpans &core = m_cores[recent.core];
        const bool unbroken = !m_trimmed && core.lostTo <= recent.reportedTo &&
                              (!hasLater || (recent.later.end <= core.arrivedTo && followsReportCleanly(recent)));
        if (unbroken) {
            end.coveredTo = std::max(end.coveredTo, core.arrivedTo);
        }
        if (hasLater) {
            Interval later{recent.reportedTo,   recent.later.end, recent.counter,
                           recent.later.totals, recent.core,      std::move(recent.later.bands)};
            (unbroken ? m_result.counted : m_result.arrived).push_back(std::move(later));
        }
        // If the recording ends with a round that kept the spans waiting, the firmware ran on during that round.
        const bool ranOn =
            m_result.spansMissing && m_boot.end <= m_boot.reportedTo && end.coveredTo < m_boot.reportedTo - shortRound;
        const bool behind = !unbroken || ranOn || end.coveredTo < m_rounds.latestStart;
        if (behind) {
            guessMissingCalls(recent, end.coveredTo, unbroken ? 0 : recent.laterUpToLastReport);
        }
        end.complete = !behind && !(hasLater && m_ending == Ending::Sudden);
        return end;
    }

    void guessMissingCalls(const RecentCalls &recent, Seconds from, std::uint64_t arrived)
    {
        // A counter's first report says little about its pace, and neither does one that is much shorter than the gap.
        constexpr double longestGuess = 3;
        const Interval *const last = recent.lastReport;
        if (last == nullptr || last->start <= m_boot.start || last->end <= last->start || from >= m_boot.reportedTo) {
            return;
        }
        // Nothing says that a core ran on which fell silent while another was still sending.
        if (const auto frame = m_boot.lastFrames.find(recent.core);
            frame != m_boot.lastFrames.end() && frame->second < m_boot.end - Seconds(1)) {
            return;
        }
        const double expected = std::min((m_boot.reportedTo - from) / (last->end - last->start), longestGuess);
        const double known = static_cast<double>(arrived) / static_cast<double>(last->totals.calls);
        Totals guess = apportioned(last->totals, std::max(expected - known, 0.0));
        if (guess.calls != 0) {
            guess.misses = 0;
            guess.min = guess.max = guess.sum / static_cast<double>(guess.calls);
            m_result.guessed.push_back({from, m_boot.reportedTo, recent.counter, guess, recent.core});
        }
    }

    const Session &m_session;
    const Boot &m_boot;
    Ending m_ending;
    RoundTimes m_rounds;
    Seconds m_from{}; ///< Reports and spans are read from here on.
    bool m_trimmed = false;
    std::deque<Interval> m_lastReports;
    std::vector<RecentCalls> m_recent;
    NumberMap<std::size_t> m_places; ///< In `m_recent`, by counter and core.
    std::map<std::uint8_t, CoreSpans> m_cores;
    BootEnd m_result;
};

Ending endingOf(const Session &session, std::span<const Boot> boots, std::size_t index)
{
    if (index + 1 < boots.size()) {
        return boots[index + 1].probe.followsInit ? Ending::Orderly : Ending::Sudden;
    }
    return session.finalSilence() ? Ending::Sudden : session.isAtRest() ? Ending::Orderly : Ending::NotYet;
}

} // namespace

const CounterEnd &BootEnd::of(CounterId counter, std::uint8_t core) const
{
    const auto found = std::ranges::lower_bound(counters, std::pair(counter, core), {},
                                                [](const CounterEnd &end) { return std::pair(end.counter, end.core); });
    return found != counters.end() && found->counter == counter && found->core == core ? *found : others;
}

std::vector<std::shared_ptr<const BootEnd>> bootEndsIn(const Session &session, TimeRange range)
{
    const std::vector<Boot> boots = session.boots();
    const Status &status = session.status();
    std::vector<std::shared_ptr<const BootEnd>> ends;
    for (std::size_t index = 0; index < boots.size(); ++index) {
        if (boots[index].end < range.from || boots[index].start > range.to) {
            continue;
        }
        // The last boot's end changes with every snapshot. Only its latest result is kept.
        const Ending ending = endingOf(session, boots, index);
        const bool isLast = index + 1 == boots.size();
        const BlockCache::Key key{isLast ? -1 : static_cast<std::int64_t>(index), BlockCache::Kind::BootEnd};
        const std::array state{std::uint64_t{index}, std::uint64_t{indexOf(ending)}, isLast ? status.link.frames : 0,
                               isLast ? status.spans : 0, isLast ? status.intervals : 0};
        using Entry = std::pair<decltype(state), BootEnd>;
        std::shared_ptr<const Entry> entry = cacheOf(session).find<Entry>(key);
        if (!entry || entry->first != state || entry->second.boot.rounds != boots[index].rounds) {
            entry = std::make_shared<const Entry>(state, BootEndFinder(session, boots[index], ending).find());
            const BootEnd &end = entry->second;
            const std::size_t intervals = end.counted.size() + end.arrived.size() + end.guessed.size();
            cacheOf(session).insert(
                key, entry, sizeof(Entry) + end.counters.size() * sizeof(CounterEnd) + intervals * sizeof(Interval));
        }
        ends.emplace_back(entry, &entry->second);
    }
    return ends;
}

} // namespace cyclesight
