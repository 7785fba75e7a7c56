#include "gui/workspace/replay.h"

namespace cyclesight {

void Replay::setPlaying(bool playing)
{
    if (playing && atEnd()) {
        m_position = {};
    }
    m_playing = playing && !atEnd();
}

void Replay::seek(Seconds position)
{
    m_position = std::clamp(position, Seconds{}, m_length);
    m_playing = m_playing && !atEnd();
}

void Replay::advance(Seconds wallTime)
{
    if (m_playing) {
        seek(m_position + wallTime * m_speed);
    }
}

} // namespace cyclesight
