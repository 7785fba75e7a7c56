#pragma once

#include "model/units.h"

namespace cyclesight {

/// The play head of a finished session. It is at the end until it is played or moved.
class Replay {
public:
    explicit Replay(Seconds length = {}) : m_length(length), m_position(length) {}

    Seconds length() const { return m_length; }
    Seconds position() const { return m_position; }
    bool atEnd() const { return m_position >= m_length; }
    bool isPlaying() const { return m_playing; }
    double speed() const { return m_speed; }

    /// Playing from the end starts again at the beginning.
    void setPlaying(bool playing);
    void setSpeed(double speed) { m_speed = speed; }
    void seek(Seconds position);
    /// While playing, moves on by that much of the viewer's time, and stops at the end.
    void advance(Seconds wallTime);

private:
    Seconds m_length;
    Seconds m_position;
    bool m_playing = false;
    double m_speed = 1;
};

} // namespace cyclesight
