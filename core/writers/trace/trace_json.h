#pragma once

#include "writers/output/output_file.h"

#include <rapidjson/writer.h>

#include <cstdint>

namespace cyclesight {

/// The text of a Chrome trace, one event per line, handed on in pieces. Throws Cancelled before a piece, after a stop.
class TraceJson {
public:
    using Nanoseconds = std::int64_t;

    explicit TraceJson(const OutputPiece &output);

    /// `core` and `thread` count from 0. All texts must be UTF-8.
    void beginEvent(const char *phase, std::string_view name, std::uint8_t core, std::size_t thread);
    /// The fields that follow are the event's arguments.
    void beginArguments();
    void endEvent();

    void text(const char *key, std::string_view value);
    void time(const char *key, Nanoseconds value);
    void number(const char *key, double value);
    void count(const char *key, std::uint64_t value);
    void flag(const char *key);

    void finish();

private:
    void flush();

    const OutputPiece &m_output;
    rapidjson::StringBuffer m_buffer;
    rapidjson::Writer<rapidjson::StringBuffer> m_json;
    bool m_begun = false;
    bool m_inArguments = false;
};

} // namespace cyclesight
