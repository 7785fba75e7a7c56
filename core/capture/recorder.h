#pragma once

#include "decoders/registry/input_decoder.h"
#include "store/write/session_builder.h"
#include "symbols/logs/log_dictionary.h"

#include <set>

namespace cyclesight {

class SessionSymbols;

/// Takes the bytes of an input through its decoder into a session, in the same way for a live source and for a file.
/// For one thread at a time. Every call that writes throws InputError if the disk refuses.
class Recorder {
public:
    /// Creates or replaces `file`. With an empty path the session is temporary. `title` is kept in the session.
    Recorder(InputInfo input, const std::string &title, const std::filesystem::path &file = {});

    /// Restores the text of the log lines that are read from now on.
    void setLogFormats(const LogFormats &formats) { m_dictionary.emplace(formats); }
    /// They name all samples, the earlier ones too. The file keeps them once it has a sample. Null changes nothing.
    void setSymbols(std::shared_ptr<const SessionSymbols> symbols);

    /// The user's own, for the console text that is read from now on.
    void setPatterns(std::shared_ptr<const LinePatterns> patterns) { m_decoder.setPatterns(std::move(patterns)); }

    void feed(std::string_view bytes, ArrivalTime arrival = std::nullopt);
    /// For a source that needs no decoder.
    void add(Records records, ArrivalTime arrival);
    /// For a live source, many times per second. True if the session has changed since the previous call.
    bool tick(std::chrono::system_clock::time_point now);
    /// The link broke. The time until the next frame is marked as a gap.
    void markLinkLost();
    /// A connection ended normally. What it left unfinished is not joined to the next one's bytes.
    void endConnection();
    /// Nothing may be fed afterwards.
    Session finish();

    const InputDecoder &decoder() const { return m_decoder; }
    /// For snapshots, commits and the file's name and size.
    SessionBuilder &builder() { return m_builder; }
    /// The numbers of the cores that have sent a frame.
    const std::set<std::uint8_t> &cores() const { return m_cores; }

private:
    void store(Records &records);
    void keepSymbolsIfNeeded(const Session &session);

    SessionBuilder m_builder;
    InputDecoder m_decoder;
    std::optional<LogDictionary> m_dictionary;
    std::shared_ptr<const SessionSymbols> m_unkeptSymbols;
    bool m_sampled = false;
    std::set<std::uint8_t> m_cores;
    ArrivalTime m_arrival;
    char m_lastByte = 0;
    bool m_changed = false;
};

} // namespace cyclesight
