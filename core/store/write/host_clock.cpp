#include "store/write/host_clock.h"

namespace cyclesight {

namespace {

/// Hundredths, or two digits for a very slow clock. More would change with every frame.
double roundedSpeed(double speed)
{
    const double steps = speed >= 0.1 ? 100 : std::pow(10, 1 - std::floor(std::log10(std::max(speed, 1e-9))));
    return std::round(speed * steps) / steps;
}

} // namespace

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
    Catalog &catalog = m_recording.catalog();
    if (std::exchange(m_pauseCounts, true) && m_lastFrame) {
        catalog.longestPause = std::max(catalog.longestPause, Seconds(*arrival - *m_lastFrame));
    }
    m_lastFrame = arrival;
    catalog.finalSilence = {};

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
        m_recording.board().clockSpeed = std::abs(speed - 1) > tolerance ? roundedSpeed(speed) : 1;
    }
}

bool HostClock::noteListening(WallTime now)
{
    // A host that slept did not listen, and a clock that was set proves nothing.
    constexpr Seconds longestStep(60);
    const std::optional<WallTime> previous = std::exchange(m_lastListening, now);
    if (!m_lastFrame) {
        return false;
    }
    if (previous && *previous >= *m_lastFrame && (now < *previous || now - *previous > longestStep)) {
        *m_lastFrame += now - *previous;
    }
    constexpr double stepsPerSecond = 4;
    const Seconds silence(std::floor(Seconds(now - *m_lastFrame).count() * stepsPerSecond) / stepsPerSecond);
    return silence >= Seconds(1) && std::exchange(m_recording.catalog().finalSilence, silence) != silence;
}

void HostClock::finish()
{
    if (m_lastFrame && m_lastListening > m_lastFrame) {
        m_recording.catalog().finalSilence = *m_lastListening - *m_lastFrame;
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
