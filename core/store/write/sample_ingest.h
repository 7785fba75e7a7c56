#pragma once

#include "store/write/counter_totals.h"
#include "store/write/recording.h"

#include <deque>

namespace cyclesight {

/// Stores one core's samples, for one boot. A sample waits until its task has a name.
class SampleIngest {
public:
    SampleIngest(Recording &recording, const CoreClock &clock, CounterTotals &names)
        : m_recording(recording), m_clock(clock), m_names(names)
    {
    }

    bool add(const record::Sample &sample);
    bool add(const record::Sampling &sampling);
    /// Stores those that have a name by now, or have waited too long for one.
    void release(Seconds now);

private:
    bool awaitsName(const record::Sample &sample);
    void store(record::Sample sample);

    Recording &m_recording;
    CoreClock m_clock;
    CounterTotals &m_names;
    std::deque<record::Sample> m_waiting;
    std::optional<std::uint64_t> m_lost;
};

} // namespace cyclesight
