#pragma once

#include "decoders/console/console_reader.h"
#include "decoders/probe/frame_decoder.h"
#include "store/write/session_builder.h"
#include "symbols/logs/log_dictionary.h"

#include <QByteArray>

namespace cyclesight {

/// Takes the bytes of a wire to a session builder, the same way for a live source and for a file.
class StreamReader {
public:
    explicit StreamReader(SessionBuilder &builder) : m_builder(builder), m_console(builder) {}

    /// Restores the text of the log lines that are read from now on.
    void setLogFormats(const LogFormats &formats) { m_dictionary.emplace(formats); }

    void read(const QByteArray &bytes, std::optional<SessionBuilder::WallTime> arrival = std::nullopt);
    /// The stream broke off or ended. What is read afterwards starts afresh.
    void finish();

    /// For a live source, many times a second. True if the builder got something.
    bool settle(SessionBuilder::WallTime now) { return m_console.settle(now); }

    bool sawFrame() const { return m_sawFrame; }
    const ConsoleReader &console() const { return m_console; }

private:
    void pass();

    SessionBuilder &m_builder;
    ConsoleReader m_console;
    FrameDecoder m_decoder;
    std::optional<LogDictionary> m_dictionary;
    Records m_records;
    std::optional<SessionBuilder::WallTime> m_arrival;
    bool m_sawFrame = false;
};

} // namespace cyclesight
