#pragma once

#include "store/write/recording.h"

namespace cyclesight {

/// Takes one core's crashes, for one boot. A board repeats a crash, and with PERF_RETAIN sends it again after the
/// reset. The session keeps it once.
class CrashIngest {
public:
    CrashIngest(Recording &recording, const CoreClock &clock) : m_recording(recording), m_clock(clock) {}

    void add(const record::Crash &crash);
    void add(const record::CrashSpan &span);
    void addLine(std::uint8_t piece, record::Ticks before, std::string text);

private:
    /// Null if the piece is not wanted, or has arrived before.
    Crash *crashThatLacks(std::uint8_t piece);

    struct Heard {
        std::optional<std::size_t> index; ///< In the catalog.
        std::vector<std::uint8_t> pieces;
    };

    Recording &m_recording;
    CoreClock m_clock;
    std::map<std::pair<std::uint32_t, bool>, Heard> m_heard;
    Heard *m_present = nullptr;
    Timebase m_timebase; ///< Of the present crash.
};

} // namespace cyclesight
