#pragma once

#include "decoders/decoder.h"
#include "decoders/events/span_maker.h"
#include "decoders/systemview/event_names.h"
#include "decoders/systemview/event_reader.h"
#include "decoders/systemview/wait_tracker.h"

#include <QString>

#include <set>

namespace cyclesight::systemview {

/// Turns the events of one recording, from its Init event to its end, into the records of one boot.
class RecordingConverter {
public:
    RecordingConverter(const Event &init, std::size_t cores, bool live, RecordSink sink);

    /// The events of all cores come in the order of their times, which count from the start. False for an event that
    /// cannot follow those before.
    bool add(const Event &event, record::Ticks at, std::size_t core);
    /// Sends what it holds, with the number of bytes that it came from.
    void flush(std::size_t bytes);
    /// Events are missing after the latest one.
    void loseEvents();
    /// Ends the running tasks' turns, and flushes.
    void finish();

    std::uint32_t ticksPerSecond() const { return m_hz; }
    /// Each text is sent once.
    void note(const QString &text);

private:
    struct CoreState {
        int switchesInInterrupt = 0; ///< Since an interrupt last ended.
        std::optional<record::Key> timer{};
        std::optional<std::uint32_t> task{}; ///< The id of the running one, unless the core is idle.
    };

    bool enterInterrupt(std::uint32_t number);
    void takeTaskEvent(const Event &event);
    void switchTo(record::Key task, std::optional<std::uint32_t> id = {});
    record::Key waker();
    void noteOpenInterrupt();
    void stopMarker(std::uint32_t marker);
    void print(const Event &event);
    void takeExtended(const Event &event);
    void log(std::string text);

    std::uint32_t m_hz;
    bool m_live;
    RecordSink m_sink;
    std::vector<Records> m_out; ///< By core.
    std::vector<CoreState> m_cores;
    SpanMaker m_spans;
    EventNames m_names;
    WaitTracker m_waits;
    std::size_t m_core = 0;
    record::Ticks m_now = 0;
    record::Ticks m_flushedAt = 0;
    record::Ticks m_reportedAt = 0;
    std::size_t m_eventsHeld = 0;
    std::size_t m_eventsSinceReport = 0;
    std::set<QString> m_notes;
    bool m_lostEvents = false;
    bool m_hadOpenMarker = false;
    bool m_hasWork = false; ///< An event other than names and details came.
};

} // namespace cyclesight::systemview
