#include "decoders/events/span_maker.h"

#include <utility>

namespace cyclesight {

void SpanMaker::advance(record::Ticks now, bool doubtful)
{
    if (!m_interrupts.empty()) {
        m_interrupts.back().ran += now - m_now;
    }
    m_now = now;
    m_doubtful = doubtful;
}

bool SpanMaker::enterInterrupt(record::Key key)
{
    if (m_interrupts.size() == maxDepth) {
        return false;
    }
    m_interrupts.push_back({key, 0, {{.key = key, .start = m_now, .doubtful = m_doubtful}}});
    return true;
}

void SpanMaker::leaveInterrupt()
{
    if (!m_interrupts.empty()) {
        close(m_interrupts.back());
        m_interrupts.pop_back();
    }
}

std::optional<record::Key> SpanMaker::innermostInterrupt() const
{
    return m_interrupts.empty() ? std::nullopt : std::optional(m_interrupts.back().key);
}

void SpanMaker::loseEvents()
{
    m_interrupts.clear();
    m_afterGap = true;
}

void SpanMaker::close(Context &context)
{
    const Open open = context.open.back();
    context.open.pop_back();
    const record::Ticks net = context.ran - open.ranAtStart;
    m_out.emplace_back(record::Span{.key = open.key,
                                    .context = context.key,
                                    .end = m_now,
                                    .elapsed = m_now - open.start,
                                    .net = net,
                                    .self = net - open.children,
                                    .depth = static_cast<std::uint8_t>(context.open.size()),
                                    .afterGap = std::exchange(m_afterGap, false),
                                    .doubtful = open.doubtful || m_doubtful});
}

} // namespace cyclesight
