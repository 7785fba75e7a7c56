#pragma once

#include "store/write/core_ingest.h"
#include "store/write/host_clock.h"

namespace cyclesight {

/// Tells boots and cores apart, lays them end to end in the session's time, and hands each record to its core.
/// A boot's records wait until a device info has told its clock rate.
class BootTracker {
public:
    using Arrival = std::optional<SessionBuilder::WallTime>;

    BootTracker(Recording &recording, HostClock &hostClock)
        : m_recording(recording), m_hostClock(hostClock), m_paths(recording)
    {
    }

    /// A frame, or a record of the frame before.
    void add(const Record &record, Arrival arrival);
    void markLinkLost();
    /// Stores the spans that have waited a second for their parents, or with `all` every one that can be placed.
    void release(bool all);
    /// Brings the last boot's RoundTimes up to date.
    void noteRounds();
    void finish();
    std::vector<CounterAddress> addresses() const;

private:
    struct Core {
        std::unique_ptr<CoreIngest> ingest;
        std::size_t boot = 0;
        record::Ticks sentAt = 0;
    };

    void add(const record::Frame &frame, Arrival arrival);
    void add(const record::DeviceInfo &deviceInfo, Arrival arrival);
    void hold(const Record &record, Arrival arrival);
    void replayHeld(const record::DeviceInfo &deviceInfo);
    bool restarted(const Core &core, const record::Frame &frame, Arrival arrival) const;
    void beginBoot(const record::Frame &frame, Arrival arrival);
    void beginCore(const record::Frame &frame, const Timebase &timebase, Seconds frameTime);
    void advance(const record::Frame &frame, Arrival arrival);

    Recording &m_recording;
    HostClock &m_hostClock;
    CallPaths m_paths;
    std::map<std::uint8_t, Core> m_cores;
    CoreIngest *m_current = nullptr; ///< Of the latest frame.
    record::Frame m_frame;
    Timebase m_timebase;
    std::vector<std::pair<Record, Arrival>> m_held;
    std::optional<record::DeviceInfo> m_deviceInfo; ///< For the next boot that begins.
    bool m_linkLost = false;
    bool m_roundsChanged = false;
    Seconds m_nextStatus{};
};

} // namespace cyclesight
