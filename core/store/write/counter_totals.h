#pragma once

#include "store/write/recording.h"
#include "store/write/session_builder.h"

namespace cyclesight {

/// One core's names and reports, for one boot. It turns cumulative reports into intervals.
class CounterTotals {
public:
    /// What is known of one key.
    struct KeyState {
        std::optional<CounterId> counter; ///< Once named; `noCounter` if the session does not keep it.
        CounterKind kind = CounterKind::Code;
        bool fromZero = false;                ///< All its calls fell within the session.
        std::optional<record::Report> report; ///< The latest that was added.
        Seconds reportedAt{};
        Seconds countsFrom =
            TimeRange::always().from; ///< Spans that ended by then are in the totals before the attach.
        std::uint64_t spansArrived = 0;
        std::uint64_t lossesAtReport = 0;
        bool doubtful = false; ///< A call that is in no interval yet has a doubtful time.
        int namings = 0;
        std::uint64_t lossesAtNaming = 0;
        bool deleted = false;       ///< A task that the rounds no longer report.
        std::optional<LaneId> lane; ///< Of the spans that it is the context of, or of its own if they have none.
        std::vector<std::pair<Seconds, record::Report>> unnamedReports;
        record::EventCounts events;
    };

    CounterTotals(Recording &recording, const CoreClock &clock)
        : m_recording(recording), m_clock(clock), m_knowsAllKeys(clock.fromZero)
    {
    }

    /// False if the record contradicts an earlier one, which means that a reboot went unseen.
    [[nodiscard]] bool add(const record::Name &name);
    [[nodiscard]] bool add(const record::Report &report, Seconds at);
    void add(const record::EventCounts &events);
    void beginRound(Seconds at);
    /// Unset while no key has calls to report.
    std::optional<RoundTimes> rounds() const;
    /// Some frames did not arrive.
    void noteLoss() { ++m_losses; }

    /// The reference lasts as long as the counter totals.
    KeyState &keyState(record::Key key)
    {
        const auto found = m_keys.find(indexOf(key));
        return found != m_keys.end() ? *found->second : open(key);
    }
    /// The key's counter, if it has one yet.
    std::optional<CounterId> counterOf(record::Key key);
    std::vector<CounterAddress> addresses() const;

private:
    KeyState &open(record::Key key);
    void addReport(KeyState &keyState, const record::Report &report, Seconds at);
    void updateState(const KeyState &keyState, const record::Report &report, CounterId counter);
    void addToCore(Interval interval, CounterKind kind);

    Recording &m_recording;
    CoreClock m_clock;
    NumberMap<std::unique_ptr<KeyState>> m_keys;
    std::uint64_t m_losses = 0;
    /// The starts of the latest two rounds, newest first, and the losses at those moments.
    std::array<std::pair<Seconds, std::uint64_t>, 2> m_rounds{};
    bool m_knowsAllKeys; ///< So a key not seen before belongs to a new counter.
};

} // namespace cyclesight
