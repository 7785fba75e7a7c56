#include "decoders/probe/probe_decoder.h"

#include "decoders/probe/command.h"
#include "decoders/probe/frame_decoder.h"
#include "model/messages.h"

namespace cyclesight {
namespace {

class ProbeDecoder final : public Decoder {
public:
    ProbeDecoder(const InputInfo &input, RecordSink sink) : m_inputName(input.name), m_sink(std::move(sink)) {}

    void feed(std::string_view bytes, ArrivalTime /*arrival*/) override
    {
        m_bytes += bytes.size();
        m_frames.feed({reinterpret_cast<const std::uint8_t *>(bytes.data()), bytes.size()}, m_records);
        send();
    }

    void finish() override
    {
        m_frames.finish(m_records);
        send();
    }

    bool foundData() const override { return m_foundFrame; }

    std::string whyNoData() const override
    {
        if (m_unknownVersion) {
            return withArguments(
                Messages::tr("%1 is a capture in protocol version %2, which needs a newer Cyclesight."),
                {m_inputName, std::to_string(*m_unknownVersion)});
        }
        if (m_bytes > maxBytesBeforeData) {
            return withArguments(
                Messages::tr("%1 is not a Cyclesight session, and has no frame of the probe in its first 16 MiB."),
                {m_inputName});
        }
        if (m_textBytes * 10 >= m_bytes * 9) {
            return withArguments(
                Messages::tr("%1 holds only text, with no report or table that Cyclesight reads. It is not a "
                             "Cyclesight session, a capture of the probe or a trace. Patterns of your own can "
                             "describe other lines; see --patterns."),
                {m_inputName});
        }
        return withArguments(Messages::tr("%1 is not a Cyclesight session, and holds no valid frame of the probe. A "
                                          "capture must be made at the right baud rate, and saved as binary."),
                             {m_inputName});
    }

private:
    void send()
    {
        for (auto each = m_records.begin(); !m_foundFrame && each != m_records.end(); ++each) {
            m_foundFrame = std::holds_alternative<record::Frame>(*each);
            if (const auto *text = std::get_if<record::Text>(&*each)) {
                m_textBytes += text->bytes.size();
            } else if (const auto *unknown = std::get_if<record::UnknownVersion>(&*each)) {
                m_unknownVersion = unknown->version;
            }
        }
        m_sink(m_records);
        m_records.clear();
    }

    std::string m_inputName;
    RecordSink m_sink;
    FrameDecoder m_frames;
    Records m_records;
    std::uint64_t m_bytes = 0;
    bool m_foundFrame = false;
    std::uint64_t m_textBytes = 0; ///< Before the first frame, as is the next.
    std::optional<std::uint32_t> m_unknownVersion;
};

std::vector<std::uint8_t> encodeProbeCommand(const DeviceCommand &request)
{
    switch (request.kind) {
    case DeviceCommand::Kind::SetEnabled:
        return command::setEnabled(request.core, request.key.value_or(record::Key{}), request.value != 0);
    case DeviceCommand::Kind::SetBudget:
        return command::setBudget(request.core, request.key.value_or(record::Key{}), request.value);
    case DeviceCommand::Kind::Reset:
        break;
    }
    return command::reset(request.core, request.key);
}

} // namespace

InputFormat probeFormat()
{
    return {.recognise = [](const InputHead &, const InputInfo &) { return FormatMatch::Yes; },
            .makeDecoder = [](const InputInfo &input, RecordSink sink) -> std::unique_ptr<Decoder> {
                return std::make_unique<ProbeDecoder>(input, std::move(sink));
            },
            .encodeCommand = encodeProbeCommand};
}

} // namespace cyclesight
