#include "capture/stream_reader.h"

namespace cyclesight {

void StreamReader::read(const QByteArray &bytes, std::optional<SessionBuilder::WallTime> arrival)
{
    m_arrival = arrival;
    m_decoder.feed({reinterpret_cast<const std::uint8_t *>(bytes.constData()), static_cast<std::size_t>(bytes.size())},
                   m_records);
    pass();
}

void StreamReader::finish()
{
    m_decoder.finish(m_records);
    pass();
    m_console.finish();
}

void StreamReader::pass()
{
    m_sawFrame = m_sawFrame || std::any_of(m_records.begin(), m_records.end(), [](const Record &item) {
                     return std::holds_alternative<record::Frame>(item);
                 });
    if (m_sawFrame) {
        m_console.retire();
    } else {
        std::erase_if(m_records, [this](const Record &item) {
            const auto *text = std::get_if<record::Text>(&item);
            if (text != nullptr) {
                m_console.read(text->bytes, m_arrival);
            }
            return text != nullptr;
        });
    }
    if (const auto refusal = m_dictionary ? m_dictionary->restore(m_records) : std::nullopt) {
        m_builder.addNote(*refusal);
    }
    if (!m_records.empty()) {
        m_builder.add(m_records, m_arrival);
        m_records.clear();
    }
}

} // namespace cyclesight
