#include "writers/trace/trace_json.h"

#include "model/cancellation.h"

#include <array>
#include <charconv>
#include <utility>

namespace cyclesight {

TraceJson::TraceJson(const OutputPiece &output) : m_output(output), m_json(m_buffer)
{
    m_output("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
}

void TraceJson::beginEvent(const char *phase, std::string_view name, std::uint8_t core, std::size_t thread)
{
    if (std::exchange(m_begun, true)) {
        m_buffer.Put(',');
    }
    m_buffer.Put('\n');
    m_json.Reset(m_buffer);
    m_json.StartObject();
    text("name", name);
    text("ph", phase);
    count("pid", core + 1U);
    count("tid", thread + 1);
}

void TraceJson::beginArguments()
{
    m_json.Key("args");
    m_json.StartObject();
    m_inArguments = true;
}

void TraceJson::endEvent()
{
    constexpr std::size_t pieceBytes = 1 << 18;
    if (std::exchange(m_inArguments, false)) {
        m_json.EndObject();
    }
    m_json.EndObject();
    if (m_buffer.GetSize() >= pieceBytes) {
        flush();
    }
}

void TraceJson::text(const char *key, std::string_view value)
{
    m_json.Key(key);
    m_json.String(value.data(), static_cast<rapidjson::SizeType>(value.size()));
}

/// In microseconds. The shortest digits that read back as the same double are the exact ones.
void TraceJson::time(const char *key, Nanoseconds value)
{
    std::array<char, 32> digits{};
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<double>(value) / 1000,
                                   std::chars_format::fixed);
    m_json.Key(key);
    m_json.RawValue(digits.data(), static_cast<std::size_t>(end.ptr - digits.data()), rapidjson::kNumberType);
}

void TraceJson::number(const char *key, double value)
{
    m_json.Key(key);
    m_json.Double(value);
}

void TraceJson::count(const char *key, std::uint64_t value)
{
    m_json.Key(key);
    m_json.Uint64(value);
}

void TraceJson::flag(const char *key)
{
    m_json.Key(key);
    m_json.Bool(true);
}

void TraceJson::finish()
{
    flush();
    m_output("\n]}\n");
}

void TraceJson::flush()
{
    throwIfCancelled();
    m_output({m_buffer.GetString(), m_buffer.GetSize()});
    m_buffer.Clear();
}

} // namespace cyclesight
