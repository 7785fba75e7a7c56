#pragma once

#include "store/write/counter_totals.h"

#include <deque>

namespace cyclesight {

/// Takes one core's kernel records and periods, for one boot. An event waits until its task and object are known, and
/// those behind it too, to keep the order.
class KernelIngest {
public:
    KernelIngest(Recording &recording, const CoreClock &clock, CounterTotals &counterTotals)
        : m_recording(recording), m_clock(clock), m_totals(counterTotals)
    {
    }

    void add(const record::KernelEvent &event);
    void add(const record::KernelTask &task, Seconds at);
    void add(const record::KernelObject &object, Seconds at);
    void add(const record::RefusedObjects &refused);
    void add(const record::Period &period);

    /// Events may be missing before the next one.
    void noteLoss() { m_afterLoss = true; }
    /// Passes on the waiting events that can be placed. With `all`, it gives up on the others.
    void release(bool all);

private:
    struct KnownObject {
        ObjectId id = noObject;
        record::KernelObject latest;
    };

    bool tryToPlace(const record::KernelEvent &event);
    ObjectId objectFor(const record::KernelObject &object, const KnownObject *known);
    ObjectId idOf(record::ObjectNumber number) const;
    Cycles growth(record::Ticks earlier, record::Ticks later) const;
    KernelState &kernel();

    Recording &m_recording;
    CoreClock m_clock;
    CounterTotals &m_totals;
    std::deque<record::KernelEvent> m_waiting;
    bool m_afterLoss = false;
    bool m_dropped = false;
    std::map<record::Key, record::KernelTask> m_tasks;
    std::map<record::ObjectNumber, KnownObject> m_objects;
    std::map<record::Key, record::Period> m_periods;
    std::uint32_t m_refused = 0;
};

} // namespace cyclesight
