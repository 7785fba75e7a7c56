#include "store/write/line_splitter.h"

namespace cyclesight {

void LineSplitter::add(std::string_view text)
{
    m_grew = true;
    for (const char byte : text) {
        if (m_line.text.empty()) {
            m_line.at = m_recording.now();
        }
        const bool continuesCharacter = (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
        if (byte == '\r' || byte == '\n') {
            // LF, CR, CR LF and LF CR each end one line.
            const bool endsLine = !m_line.text.empty() || (byte == '\n' && !m_endedByReturn);
            m_endedByReturn = byte == '\r' && (endsLine || m_endedByReturn);
            if (endsLine) {
                store();
            }
            continue;
        }
        if (m_line.text.size() >= longestLine + (continuesCharacter ? 3 : 0)) {
            store();
        }
        m_line.text += byte;
    }
}

void LineSplitter::flushIfIdle()
{
    if (!std::exchange(m_grew, false)) {
        flush();
    }
}

void LineSplitter::flush()
{
    if (!m_line.text.empty()) {
        store();
    }
}

void LineSplitter::store()
{
    m_recording.add(std::exchange(m_line, {m_recording.now()}));
}

} // namespace cyclesight
