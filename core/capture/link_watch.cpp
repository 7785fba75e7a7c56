#include "capture/link_watch.h"

namespace cyclesight {

void LinkWatch::noteLink(const Link &link, Moment now)
{
    m_link = link;
    if (link.state == Link::State::Open) {
        m_wasOpen = true;
        restart(now);
    } else if (link.state == Link::State::Listening) {
        m_droughtStart = now;
    }
}

void LinkWatch::noteTraffic(std::uint64_t bytes, const LinkCounts &counts, Moment now)
{
    const bool framesCame = counts.frames > m_latest.counts.frames;
    m_latest = {bytes, counts};
    if (framesCame) {
        restart(now);
    }
}

void LinkWatch::restart(Moment now)
{
    m_beforeDrought = m_latest;
    m_droughtStart = now;
}

std::optional<Diagnosis> LinkWatch::diagnose(const SourceSpec &source, Moment now) const
{
    if (m_link.state == Link::State::Listening && now - m_droughtStart < patience) {
        return std::nullopt;
    }
    if (m_link.state != Link::State::Open) {
        return diagnoseLink(source, m_link, m_wasOpen);
    }
    if (now - m_droughtStart < patience) {
        return std::nullopt;
    }
    return diagnoseDrought(source, drought(), m_latest.counts.frames > 0);
}

std::optional<Diagnosis> LinkWatch::conclude(const SourceSpec &source) const
{
    if (!m_wasOpen || m_link.state == Link::State::Failed) {
        return diagnoseLink(source, m_link, m_wasOpen);
    }
    if (m_latest.counts.frames > 0) {
        return std::nullopt;
    }
    return diagnoseDrought(source, drought(), false);
}

Drought LinkWatch::drought() const
{
    const LinkCounts &now = m_latest.counts;
    const LinkCounts &before = m_beforeDrought.counts;
    return {.bytes = m_latest.bytes - m_beforeDrought.bytes,
            .textBytes = now.textBytes - before.textBytes,
            .framesOfUnknownVersion = now.framesOfUnknownVersion - before.framesOfUnknownVersion,
            .unknownVersion = now.unknownVersion};
}

} // namespace cyclesight
