#include "decoders/registry/input_decoder.h"

#include "decoders/console/console_decoder.h"
#include "decoders/gmon/gmon_decoder.h"
#include "decoders/probe/probe_decoder.h"
#include "decoders/swo/swo_decoder.h"
#include "decoders/systemview/systemview_decoder.h"
#include "decoders/trace/trace_decoder.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cyclesight {

std::span<const InputFormat> inputFormats()
{
    static const std::array formats{
        swoFormat(), // First, because the user has said so.
        gmonFormat(),  traceFormat(), systemViewFormat(),
        probeFormat(), // Last, because a capture of the probe may begin with any byte.
    };
    return formats;
}

InputDecoder::InputDecoder(InputInfo input, RecordSink sink, std::span<const InputFormat> formats)
    : m_input(std::move(input)), m_sink(std::move(sink)), m_formats(formats),
      m_console(std::make_unique<ConsoleDecoder>(m_input, m_sink))
{
}

InputDecoder::~InputDecoder() = default;

void InputDecoder::feed(std::string_view bytes, ArrivalTime arrival)
{
    m_arrival = arrival;
    if (m_decoder) {
        m_decoder->feed(bytes, arrival);
    } else {
        m_head += bytes;
        chooseFormat(m_head.size() >= InputHead::enoughBytes);
    }
}

void InputDecoder::tick(std::chrono::system_clock::time_point now)
{
    if (m_decoder) {
        m_decoder->tick(now);
    }
    if (m_console) {
        m_console->tick(now);
    }
}

void InputDecoder::finish()
{
    // A live source may disconnect before its first byte, and send any format afterwards.
    if (!m_decoder && !m_head.empty()) {
        chooseFormat(true);
    }
    if (m_decoder) {
        m_decoder->finish();
    }
    if (m_console) {
        m_console->finish();
    }
}

bool InputDecoder::foundData() const
{
    return (m_decoder && m_decoder->foundData()) || !m_console || m_console->foundData();
}

std::string InputDecoder::whyNoData() const
{
    const std::string unreadableReport = m_console ? m_console->whyNoData() : "";
    return unreadableReport.empty() && m_decoder ? m_decoder->whyNoData() : unreadableReport;
}

void InputDecoder::setPatterns(std::shared_ptr<const LinePatterns> patterns)
{
    if (m_console) {
        m_console->setPatterns(std::move(patterns));
    }
}

void InputDecoder::chooseFormat(bool headComplete)
{
    for (const InputFormat &format : m_formats) {
        const FormatMatch match = format.recognise({m_head, headComplete}, m_input);
        if (match == FormatMatch::NeedsMoreBytes && !headComplete) {
            return;
        }
        if (match == FormatMatch::Yes || &format == &m_formats.back()) {
            m_format = &format;
            m_decoder = format.makeDecoder(m_input, [this](Records &records) { route(records); });
            m_decoder->feed(std::exchange(m_head, {}), m_arrival);
            return;
        }
    }
}

void InputDecoder::route(Records &records)
{
    const auto isFrame = [](const Record &each) { return std::holds_alternative<record::Frame>(each); };
    if (m_console && std::ranges::any_of(records, isFrame)) {
        // The frames carry exact figures. The same figures in printed reports would count twice.
        m_console->abandon();
        m_console.reset();
    }
    if (m_console) {
        std::erase_if(records, [this](const Record &each) {
            const auto *text = std::get_if<record::Text>(&each);
            if (text != nullptr) {
                m_console->feed(text->bytes, m_arrival);
            }
            return text != nullptr;
        });
    }
    if (!records.empty()) {
        m_sink(records);
    }
}

} // namespace cyclesight
