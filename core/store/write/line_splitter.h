#pragma once

#include "store/write/recording.h"

namespace cyclesight {

/// Cuts console text into lines. A line bears the time of its first byte.
class LineSplitter {
public:
    /// A longer line continues on the next.
    static constexpr std::size_t longestLine = 4096;

    explicit LineSplitter(Recording &recording) : m_recording(recording) {}

    void add(std::string_view text);
    /// Stores an unfinished line, such as a prompt, if it has not grown since the previous call.
    void flushIfIdle();
    void flush();

private:
    void store();

    Recording &m_recording;
    Line m_line;
    bool m_grew = false;
    bool m_endedByReturn = false;
};

} // namespace cyclesight
