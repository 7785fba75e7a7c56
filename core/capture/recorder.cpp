#include "capture/recorder.h"

#include "store/attachments/attached_symbols.h"

#include <utility>

namespace cyclesight {

Recorder::Recorder(InputInfo input, const std::string &title, const std::filesystem::path &file)
    : m_builder(file, title), m_decoder(std::move(input), [this](Records &records) { store(records); })
{
}

void Recorder::setSymbols(std::shared_ptr<const SessionSymbols> symbols)
{
    if (symbols) {
        const Session session = m_builder.snapshot();
        useSymbols(session, symbols);
        m_unkeptSymbols = std::move(symbols);
        keepSymbolsIfNeeded(session);
    }
}

void Recorder::keepSymbolsIfNeeded(const Session &session)
{
    if (needsSymbols(session)) {
        keepSymbols(session, std::exchange(m_unkeptSymbols, nullptr));
    }
}

void Recorder::feed(std::string_view bytes, ArrivalTime arrival)
{
    m_arrival = arrival;
    m_lastByte = bytes.empty() ? m_lastByte : bytes.back();
    m_decoder.feed(bytes, arrival);
}

void Recorder::add(Records records, ArrivalTime arrival)
{
    m_arrival = arrival;
    store(records);
}

bool Recorder::tick(std::chrono::system_clock::time_point now)
{
    m_decoder.tick(now);
    if (m_unkeptSymbols && m_sampled) {
        keepSymbolsIfNeeded(m_builder.snapshot());
    }
    const bool silent = m_builder.noteListening(now);
    return std::exchange(m_changed, false) || silent;
}

void Recorder::markLinkLost()
{
    m_decoder.finish();
    m_builder.markLinkLost();
    m_changed = true;
}

void Recorder::endConnection()
{
    // A zero ends a frame, so nothing is pending, and the sequence numbers will tell if frames are lost in between.
    if (m_lastByte == 0) {
        return;
    }
    if (m_lastByte != '\n') {
        feed("\n", std::chrono::system_clock::now());
    }
    m_decoder.finish();
}

Session Recorder::finish()
{
    m_decoder.finish();
    Session session = m_builder.finish();
    keepSymbolsIfNeeded(session);
    return session;
}

void Recorder::store(Records &records)
{
    for (const Record &each : records) {
        if (const auto *frame = std::get_if<record::Frame>(&each)) {
            m_cores.insert(frame->core);
        }
        m_sampled = m_sampled || std::holds_alternative<record::Sample>(each);
    }
    if (const auto warning = m_dictionary ? m_dictionary->restore(records) : std::nullopt) {
        records.emplace_back(record::Note{.text = *warning});
    }
    m_builder.add(records, m_arrival);
    m_changed = true;
}

} // namespace cyclesight
