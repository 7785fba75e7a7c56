#include "decoders/gmon/gmon_decoder.h"

#include "model/cancellation.h"
#include "model/input_error.h"

#include <QObject>
#include <QtEndian>

#include <algorithm>
#include <utility>

namespace cyclesight {
namespace {

constexpr std::string_view gmonLittleEndian("gmon\1\0\0\0", 8);
constexpr std::string_view gmonBigEndian("gmon\0\0\0\1", 8);
constexpr std::uint64_t maxGmonBytes = std::uint64_t{64} << 20;

/// The file is small, and is read when it is whole.
class GmonDecoder final : public Decoder {
public:
    GmonDecoder(const InputInfo &input, RecordSink sink) : m_input(input), m_sink(std::move(sink)) {}

    void feed(std::string_view bytes, ArrivalTime /*arrival*/) override
    {
        if (std::max<std::uint64_t>(m_bytes.size() + bytes.size(), m_input.size.value_or(0)) > maxGmonBytes) {
            refuse(QObject::tr("%1 is a gmon.out file of more than 64 MiB, which is the limit."));
        }
        m_bytes += bytes;
    }

    void finish() override
    {
        constexpr std::size_t headerBytes = 20;
        if (std::exchange(m_finished, true)) {
            return;
        }
        for (m_at = headerBytes; m_at < m_bytes.size() && readRecord();) {
        }
        if (m_samples == 0) {
            refuse(m_at == m_bytes.size() ? QObject::tr("%1 is a gmon.out file without any samples.")
                                          : QObject::tr("%1 is a gmon.out file that is cut off, damaged, or not from "
                                                        "a processor with 32-bit addresses."));
        }
        if (m_at != m_bytes.size()) {
            note(
                QObject::tr("The file is cut off or damaged at byte %1, so the samples of later addresses are missing.")
                    .arg(m_at));
        }
        if (m_widestBin > 4) {
            note(QObject::tr("The file counts samples in bins of up to %1 bytes, so a sample may be given to a "
                             "neighbouring line or function. With OpenOCD, give \"profile\" a range of addresses.")
                     .arg(m_widestBin));
        }
        if (m_saturated) {
            note(QObject::tr("Some bins of the file are full at 65,535 samples, so the hottest code has too small a "
                             "share."));
        }
        m_records.emplace_back(record::Frame{.bytes = static_cast<std::uint32_t>(m_bytes.size()), .sentAt = 1'000'000});
        send();
    }

    /// A file without samples is refused by `finish`.
    bool foundData() const override { return true; }

private:
    enum Tag : std::uint8_t { HistogramTag = 0, CallArcTag = 1 };

    template <typename Number>
    Number numberAt(std::size_t offset) const
    {
        const char *place = m_bytes.data() + offset;
        return m_bytes.starts_with(gmonBigEndian) ? qFromBigEndian<Number>(place) : qFromLittleEndian<Number>(place);
    }

    bool readRecord()
    {
        constexpr std::size_t arcBytes = 13;
        if (m_bytes[m_at] == CallArcTag && m_bytes.size() - m_at >= arcBytes) {
            // It counts calls, and tells nothing of where the time went.
            m_at += arcBytes;
            return true;
        }
        return m_bytes[m_at] == HistogramTag && readHistogram();
    }

    /// After the tag: the lowest and highest address, the number of bins, the rate, a unit of 16 bytes, and the bins.
    bool readHistogram()
    {
        constexpr std::size_t headBytes = 33;
        if (m_bytes.size() - m_at < headBytes) {
            return false;
        }
        const std::uint64_t low = numberAt<std::uint32_t>(m_at + 1);
        const std::uint64_t high = numberAt<std::uint32_t>(m_at + 5);
        const std::uint64_t bins = numberAt<std::uint32_t>(m_at + 9);
        const bool unitIsWord = m_bytes[m_at + 17] >= 'A' && m_bytes[m_at + 17] <= 'z';
        if (high <= low || bins == 0 || bins > high - low || !unitIsWord) {
            return false;
        }
        m_at += headBytes;
        std::uint64_t bin = 0;
        for (; bin < bins && m_bytes.size() - m_at >= 2; ++bin, m_at += 2) {
            if (const auto count = numberAt<std::uint16_t>(m_at); count != 0) {
                // The first instruction that can lie in the bin.
                const std::uint64_t first = low + (bin * (high - low) + bins - 1) / bins;
                addBin(static_cast<std::uint32_t>(high - low >= 2 * bins ? first + first % 2 : first), count);
                m_widestBin = std::max(m_widestBin, (high - low + bins - 1) / bins);
            }
        }
        if (bin < bins && m_at == m_bytes.size()) {
            --m_at;
        }
        return bin == bins;
    }

    void addBin(std::uint32_t address, std::uint16_t count)
    {
        if (m_samples == 0) {
            m_records.emplace_back(record::Frame{.first = true});
            m_records.emplace_back(record::DeviceInfo{.clockHz = 1'000'000,
                                                      .sendsSpans = false,
                                                      .capabilities = {.totals = false, .uptime = false},
                                                      .countsCycles = false,
                                                      .timed = false});
            m_records.emplace_back(record::Sampling{SamplingMethod::Histogram});
        }
        m_samples += count;
        m_saturated = m_saturated || count == UINT16_MAX;
        m_records.emplace_back(record::Sample{.count = count, .stack = {.pc = address}});
        if (m_records.size() >= 4096) {
            throwIfCancelled();
            send();
        }
    }

    void note(const QString &text) { m_records.emplace_back(record::Note{.text = text.toStdString()}); }

    void send()
    {
        m_sink(m_records);
        m_records.clear();
    }

    [[noreturn]] void refuse(const QString &message) const
    {
        throw InputError(message.arg(QString::fromStdString(m_input.name)).toStdString());
    }

    InputInfo m_input;
    RecordSink m_sink;
    Records m_records;
    std::string m_bytes;
    std::size_t m_at = 0;
    std::uint64_t m_samples = 0;
    std::uint64_t m_widestBin = 0;
    bool m_saturated = false;
    bool m_finished = false;
};

FormatMatch recogniseGmon(const InputHead &head, const InputInfo & /*input*/)
{
    const std::string_view start = head.bytes.substr(0, gmonLittleEndian.size());
    if (!gmonLittleEndian.starts_with(start) && !gmonBigEndian.starts_with(start)) {
        return FormatMatch::No;
    }
    return start.size() == gmonLittleEndian.size() ? FormatMatch::Yes : FormatMatch::NeedsMoreBytes;
}

} // namespace

InputFormat gmonFormat()
{
    return {.recognise = recogniseGmon,
            .makeDecoder = [](const InputInfo &input, RecordSink sink) -> std::unique_ptr<Decoder> {
                return std::make_unique<GmonDecoder>(input, std::move(sink));
            }};
}

} // namespace cyclesight
