#include "decoders/systemview/systemview_decoder.h"

#include "decoders/systemview/recording_converter.h"
#include "model/input_error.h"

#include <QObject>
#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace cyclesight::systemview {
namespace {

constexpr std::uint64_t maxBytesOfSeveralCores = std::uint64_t{1} << 30;
constexpr std::size_t maxCores = 4;

/// A recording opens with lines that begin with ";".
std::string_view headingOf(std::string_view bytes)
{
    std::size_t end = 0;
    while (bytes.substr(end).starts_with(';') && bytes.find('\n', end) != std::string_view::npos) {
        end = bytes.find('\n', end) + 1;
    }
    return bytes.substr(0, end);
}

/// Where the events of each core begin, if the heading says so.
std::vector<std::uint64_t> coreOffsetsIn(std::string_view bytes)
{
    static const QRegularExpression line(R"(^; Offset Core\d+\s+(\d{1,18})\s*$)", QRegularExpression::MultilineOption);
    const std::string_view heading = headingOf(bytes);
    std::vector<std::uint64_t> offsets;
    for (const QRegularExpressionMatch &match :
         line.globalMatch(QString::fromLatin1(heading.data(), std::ssize(heading)))) {
        offsets.push_back(heading.size() + match.captured(1).toULongLong());
    }
    return offsets;
}

class SystemViewDecoder final : public Decoder {
public:
    SystemViewDecoder(const InputInfo &input, RecordSink sink) : m_input(input), m_sink(std::move(sink)) {}

    void feed(std::string_view bytes, ArrivalTime /*arrival*/) override
    {
        if (m_bytesDropped == 0 && m_bytes.empty()) {
            m_coreOffsets = coreOffsetsIn(bytes);
        }
        const bool severalCores = m_coreOffsets.size() > 1;
        if (severalCores &&
            std::max<std::uint64_t>(m_bytes.size() + bytes.size(), m_input.size.value_or(0)) > maxBytesOfSeveralCores) {
            refuse(
                QObject::tr("%1 is a SystemView recording of several cores with more than 1 GiB, which is the limit."));
        }
        m_bytes += bytes;
        if (severalCores) {
            // One core's events follow the other's, so they can be put in order only at the end.
            return;
        }
        std::string_view rest = m_bytes;
        while ((m_recording || findStart(rest)) && readUntilEnd(rest)) {
        }
        if (m_recording) {
            m_recording->flush(bytes.size());
        }
        m_bytesDropped += m_bytes.size() - rest.size();
        m_bytes.erase(0, m_bytes.size() - rest.size());
    }

    void finish() override
    {
        if (m_coreOffsets.size() > 1) {
            readCores();
            m_coreOffsets.clear();
        } else if (m_recording && !m_input.live) {
            noteCut(m_bytes);
        }
        endRecording();
        m_bytesDropped += std::exchange(m_bytes, {}).size();
    }

    bool foundData() const override { return m_found || m_coreOffsets.size() > 1; }

    std::string whyNoData() const override
    {
        return QObject::tr("%1 is from SystemView, but lacks the start of a recording, which gives the clock's rate. "
                           "Dump the buffer from its first byte, before it has wrapped.")
            .arg(QString::fromStdString(m_input.name))
            .toStdString();
    }

private:
    /// The events of one core, read one ahead.
    struct CoreStream {
        std::string_view rest;
        Event next{};
        const char *place = nullptr; ///< Of `next`; null at the end.
        record::Ticks at = 0;
    };

    /// Begins a recording at the next Init event. Without one, it keeps only the bytes that could lead to one.
    bool findStart(std::string_view &rest)
    {
        constexpr std::size_t longestStart = 512;
        const std::optional<std::size_t> init = findInit(rest);
        const std::size_t skipped = init.value_or(rest.size() - std::min(rest.size(), longestStart));
        rest.remove_prefix(skipped);
        if (!init) {
            Records noise{record::Noise{static_cast<std::uint32_t>(skipped)}};
            m_sink(noise);
            return false;
        }
        Event event;
        readEvent(rest, event);
        beginRecording(event, 1);
        return true;
    }

    void beginRecording(const Event &init, std::size_t cores)
    {
        endRecording();
        m_recording.emplace(init, cores, m_input.live, m_sink);
        m_now = 0;
        m_found = true;
    }

    void endRecording()
    {
        if (m_recording) {
            m_recording->finish();
            m_recording.reset();
        }
    }

    /// True if the recording has ended, and false if the bytes have.
    bool readUntilEnd(std::string_view &rest)
    {
        for (Event event;;) {
            const char *const place = rest.data();
            const Outcome outcome = readEvent(rest, event);
            if (outcome == Outcome::NeedsMoreBytes) {
                return false;
            }
            // A dump repeats its start as it goes. On a live link, a start means that the board was reset.
            const bool reset = event.id == EventId::RecordingStarts && m_input.live;
            if (outcome == Outcome::Read && event.id == EventId::Init &&
                event.numbers[0] != m_recording->ticksPerSecond()) {
                beginRecording(event, 1);
            } else if (outcome == Outcome::Impossible ||
                       (!reset && !(moveOn(m_now, event) && m_recording->add(event, m_now, 0)))) {
                noteImpossible(place);
                endRecording();
                return true;
            } else if (reset || event.id == EventId::RecordingStops) {
                endRecording();
                return true;
            }
        }
    }

    /// False if time has run out.
    bool moveOn(record::Ticks &now, const Event &event)
    {
        // A timer that is read just as it wraps steps back a little, which looks like almost 2^32 ticks.
        if (const std::uint32_t back = 0U - event.ticks; back != 0 && back <= m_recording->ticksPerSecond() / 50) {
            m_recording->note(
                QObject::tr("The recording's clock steps back at times. Check SEGGER_SYSVIEW_X_GetTimestamp."));
            m_recording->loseEvents();
        } else {
            now += event.ticks;
        }
        return now < record::Ticks{1} << 60;
    }

    void readCores()
    {
        m_coreOffsets.push_back(m_bytes.size());
        if (m_coreOffsets.size() > maxCores + 1 || !std::ranges::is_sorted(m_coreOffsets)) {
            refuse(QObject::tr("%1 is a SystemView recording that is cut off, or has more than 4 cores."));
        }
        std::vector<CoreStream> cores;
        Event init;
        for (std::size_t index = 0; index + 1 < m_coreOffsets.size(); ++index) {
            std::string_view rest =
                std::string_view(m_bytes).substr(m_coreOffsets[index], m_coreOffsets[index + 1] - m_coreOffsets[index]);
            const std::optional<std::size_t> start = findInit(rest);
            if (!start) {
                throw InputError(whyNoData());
            }
            // Every core gets the same Init event at the same time.
            rest.remove_prefix(*start);
            readEvent(rest, init);
            cores.push_back({rest});
        }
        beginRecording(init, cores.size());
        for (CoreStream &core : cores) {
            readAhead(core);
        }
        const auto order = [](const CoreStream &core) { return std::pair(core.place == nullptr, core.at); };
        for (auto core = std::ranges::min_element(cores, {}, order); core->place != nullptr;
             core = std::ranges::min_element(cores, {}, order)) {
            if (!m_recording->add(core->next, core->at, static_cast<std::size_t>(core - cores.begin()))) {
                noteImpossible(core->place);
                break;
            }
            // The other cores are not read further, because their tasks may run on this one.
            if (!readAhead(*core)) {
                break;
            }
        }
        m_recording->flush(m_bytes.size());
    }

    /// False after an impossible event, or if the core's events are cut off.
    bool readAhead(CoreStream &core)
    {
        const bool stopped = core.next.id == EventId::RecordingStops;
        const char *const place = core.rest.data();
        const Outcome outcome = readEvent(core.rest, core.next);
        core.place = outcome == Outcome::Read && moveOn(core.at, core.next) ? place : nullptr;
        if (outcome == Outcome::NeedsMoreBytes) {
            noteCut(core.rest);
            return stopped;
        }
        if (core.place == nullptr) {
            noteImpossible(place);
        }
        return core.place != nullptr;
    }

    void noteCut(std::string_view rest)
    {
        if (rest.find_first_not_of('\0') != std::string_view::npos) {
            m_recording->note(
                QObject::tr("The recording is cut off inside an event, at byte %1.").arg(offsetOf(rest.data())));
        }
    }

    void noteImpossible(const char *place)
    {
        if (!std::exchange(m_hadDamage, true)) {
            m_recording->note(
                QObject::tr("The recording has an impossible event at byte %1, so bytes were lost or changed "
                            "there or shortly before. What follows is left out, up to the next start.")
                    .arg(offsetOf(place)));
        }
        m_recording->loseEvents();
    }

    std::uint64_t offsetOf(const char *place) const { return m_bytesDropped + (place - m_bytes.data()); }

    [[noreturn]] void refuse(const QString &message) const
    {
        throw InputError(message.arg(QString::fromStdString(m_input.name)).toStdString());
    }

    InputInfo m_input;
    RecordSink m_sink;
    std::string m_bytes; ///< Not yet read.
    std::uint64_t m_bytesDropped = 0;
    std::vector<std::uint64_t> m_coreOffsets;
    std::optional<RecordingConverter> m_recording;
    record::Ticks m_now = 0;
    bool m_found = false;
    bool m_hadDamage = false;
};

FormatMatch recogniseSystemView(const InputHead &head, const InputInfo &input)
{
    const std::string_view bytes = head.bytes.substr(0, InputHead::enoughBytes);
    const std::string_view heading = headingOf(bytes);
    const bool titled = heading.find("SEGGER SystemView") != std::string_view::npos ||
                        QString::fromStdString(input.name).endsWith(".svdat", Qt::CaseInsensitive);
    if (input.systemView || findInit(bytes) || (titled && head.complete)) {
        return FormatMatch::Yes;
    }
    // Only a file has a heading, or other bytes before its start.
    return !input.live || mayLeadToInit(bytes) ? FormatMatch::NeedsMoreBytes : FormatMatch::No;
}

} // namespace
} // namespace cyclesight::systemview

namespace cyclesight {

InputFormat systemViewFormat()
{
    return {.recognise = systemview::recogniseSystemView,
            .makeDecoder = [](const InputInfo &input, RecordSink sink) -> std::unique_ptr<Decoder> {
                return std::make_unique<systemview::SystemViewDecoder>(input, std::move(sink));
            }};
}

} // namespace cyclesight
