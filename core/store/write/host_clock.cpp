#include "store/write/host_clock.h"

namespace cyclesight {

Seconds HostClock::silence(std::optional<WallTime> arrival) const
{
    return arrival && m_latest ? std::max(Seconds(*arrival - m_latest->host), Seconds{}) : Seconds{};
}

void HostClock::noteBytes(std::optional<WallTime> arrival)
{
    // Once a probe has spoken, only its clock moves the session on.
    const std::vector<Boot> &boots = m_recording.catalog().boots;
    if (arrival && (boots.empty() || !boots.back().probe.capabilities.uptime)) {
        m_recording.setNow(m_recording.now() + silence(arrival));
        mark(*arrival);
    }
}

void HostClock::noteFrame(std::optional<WallTime> arrival)
{
    if (!arrival) {
        return;
    }
    const Mark present{*arrival, m_recording.now()};
    // A host that slept, or whose clock was set, proves nothing about the board's.
    if (!m_comparisonStart || !m_latest || present.host < m_latest->host || silence(arrival) > Seconds(60)) {
        m_comparisonStart = present;
        m_settled = false;
    }
    mark(*arrival);

    const Seconds hostTime = present.host - m_comparisonStart->host;
    if (!m_settled) {
        // The first second may hold bytes that had long waited in a buffer.
        if (hostTime > Seconds(1)) {
            m_comparisonStart = present;
            m_settled = true;
        }
    } else if (hostTime > Seconds(2)) {
        // An RC oscillator is a few per cent off, and bytes may be held up for some time on their way.
        const double tolerance = 0.04 + Seconds(0.5) / hostTime;
        const double speed = (present.board - m_comparisonStart->board) / hostTime;
        m_recording.board().clockSpeed = std::abs(speed - 1) > tolerance ? std::round(speed * 100) / 100 : 1;
    }
}

void HostClock::mark(WallTime arrival)
{
    if (!m_latest) {
        using std::chrono::microseconds;
        // A board that claims to have run since before 1970 leaves the start unknown.
        const WallTime start = floor<microseconds>(arrival) - floor<microseconds>(m_recording.now());
        m_recording.catalog().startedAt = std::max(start, WallTime{});
    }
    m_latest = {arrival, m_recording.now()};
}

} // namespace cyclesight
