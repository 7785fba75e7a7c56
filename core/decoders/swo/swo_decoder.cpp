#include "decoders/swo/swo_decoder.h"

#include "decoders/swo/packet_converter.h"
#include "decoders/swo/packet_finder.h"
#include "decoders/swo/stimulus_text.h"
#include "model/input_error.h"

#include <QObject>

#include <utility>

namespace cyclesight {
namespace {

class SwoDecoder final : public Decoder {
public:
    SwoDecoder(const InputInfo &input, RecordSink sink)
        : m_input(input), m_sink(std::move(sink)), m_converter(input.swo.value_or(SwoSettings{}), m_records)
    {
    }

    void feed(std::string_view bytes, ArrivalTime arrival) override
    {
        // Searching is slow, so a large file of another kind is refused early.
        constexpr std::uint64_t maxNoiseBeforeData = 1 << 20;
        m_arrival = arrival;
        m_heldSince = m_heldSince ? m_heldSince : arrival;
        while (!bytes.empty()) {
            const std::string_view part = bytes.substr(0, swo::PacketFinder::windowBytes - m_window.size());
            bytes.remove_prefix(part.size());
            m_window += part;
            if (m_window.size() == swo::PacketFinder::windowBytes) {
                readWindow(false);
            }
            if (!m_input.live && !m_found && m_noiseBytes >= maxNoiseBeforeData) {
                throw InputError(whyNoData());
            }
        }
        send();
    }

    void tick(std::chrono::system_clock::time_point now) override
    {
        using namespace std::chrono_literals;
        const bool quiet = m_arrival && now - *m_arrival > 1s;
        if (!m_window.empty() && (quiet || (m_heldSince && now - *m_heldSince > 100ms))) {
            // Until the way to read them is known, a few bytes wait for more.
            if (quiet || m_finder.inStep() || swo::PacketFinder(m_finder).read(m_window, false)) {
                readWindow(quiet);
            }
            m_heldSince.reset();
        }
        if (quiet) {
            m_text.flush(m_records);
        }
        send();
    }

    void finish() override
    {
        if (!m_window.empty()) {
            readWindow(true);
        }
        m_converter.finish();
        m_text.flush(m_records);
        m_finder = {};
        // After a reconnection, what was sent in between is missing.
        m_interrupted = m_found;
        send();
    }

    bool foundData() const override { return m_found; }

    std::string whyNoData() const override
    {
        return QObject::tr("%1 holds no SWO packets in its first MiB. A capture must be made at the rate of the pin, "
                           "and saved as binary.")
            .arg(QString::fromStdString(m_input.name))
            .toStdString();
    }

private:
    void readWindow(bool last)
    {
        std::optional<std::vector<swo::Packet>> packets = m_finder.read(m_window, last);
        if (!packets) {
            m_noiseBytes += m_window.size();
            m_records.emplace_back(record::Noise{static_cast<std::uint32_t>(m_window.size())});
            m_interrupted = m_found;
            packets.emplace();
        } else {
            m_found = true;
        }
        if (std::exchange(m_interrupted, false)) {
            packets->insert(packets->begin(), {swo::Packet::Kind::Unreadable});
        }
        m_converter.convert(*packets, m_window.size(), m_arrival);
        for (const swo::Packet &packet : *packets) {
            if (packet.kind == swo::Packet::Kind::Stimulus) {
                m_text.add(packet, m_records);
            }
        }
        m_window.clear();
        if (m_records.size() >= 4096) {
            send();
        }
    }

    void send()
    {
        if (!m_records.empty()) {
            m_sink(m_records);
            m_records.clear();
        }
    }

    InputInfo m_input;
    RecordSink m_sink;
    Records m_records;
    swo::PacketFinder m_finder;
    swo::PacketConverter m_converter;
    swo::StimulusText m_text;
    std::string m_window;
    ArrivalTime m_arrival;
    ArrivalTime m_heldSince;
    std::uint64_t m_noiseBytes = 0;
    bool m_found = false;
    bool m_interrupted = false;
};

} // namespace

InputFormat swoFormat()
{
    return {.recognise = [](const InputHead &,
                            const InputInfo &input) { return input.swo ? FormatMatch::Yes : FormatMatch::No; },
            .makeDecoder = [](const InputInfo &input, RecordSink sink) -> std::unique_ptr<Decoder> {
                return std::make_unique<SwoDecoder>(input, std::move(sink));
            }};
}

} // namespace cyclesight
