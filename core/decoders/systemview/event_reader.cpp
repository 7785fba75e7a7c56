#include "decoders/systemview/event_reader.h"

#include <algorithm>

namespace cyclesight::systemview {
namespace {

constexpr std::size_t startMarkBytes = 10;
constexpr std::uint32_t firstWithLength = 24;
constexpr std::uint32_t firstOfKernel = 32;
constexpr std::uint32_t highestId = 8191;
constexpr std::uint32_t longestPayload = 4096;

/// By id: "n" is a number and "t" a text.
constexpr std::array<std::string_view, firstOfKernel> payloadLayouts{
    "",  "n", "n", "",  "n", "",     "n",   "nn", "n",    "nnt", "",    "",  "n", "nn", "t", "n",
    "n", "",  "",  "n", "",  "nnnn", "nnt", "nn", "nnnn", "nt",  "tnn", "n", "n", "n",  "",  "n"};

/// Reads fields. After a failure, they are zero or empty.
class FieldCursor {
public:
    explicit FieldCursor(std::string_view bytes) : m_bytes(bytes) {}

    std::uint32_t number()
    {
        std::uint32_t value = 0;
        for (int shift = 0; has(1); shift += 7) {
            const std::uint8_t part = byte();
            require(shift < 28 || part < 16);
            value |= (part & 0x7FU) << shift;
            if (part < 0x80) {
                return value;
            }
        }
        return 0;
    }

    std::string_view text()
    {
        std::size_t length = has(1) ? byte() : 0;
        if (length == 255 && has(2)) {
            length = std::size_t{byte()} << 8;
            length += byte();
        }
        return bytes(length);
    }

    std::string_view bytes(std::size_t count)
    {
        require(count <= longestPayload);
        const std::string_view taken = m_bytes.substr(0, has(count) ? count : 0);
        m_bytes.remove_prefix(taken.size());
        return taken;
    }

    void read(std::string_view layout, Event &event, std::size_t firstNumber = 0)
    {
        for (const char field : layout) {
            if (field == 'n') {
                event.numbers[firstNumber++] = number();
            } else {
                event.text = text();
            }
        }
    }

    void require(bool possible) { outcome = outcome == Outcome::Read && !possible ? Outcome::Impossible : outcome; }
    std::string_view rest() const { return m_bytes; }

    Outcome outcome = Outcome::Read;

private:
    bool has(std::size_t count)
    {
        outcome = outcome == Outcome::Read && m_bytes.size() < count ? Outcome::NeedsMoreBytes : outcome;
        return outcome == Outcome::Read;
    }

    std::uint8_t byte()
    {
        const auto first = static_cast<std::uint8_t>(m_bytes.front());
        m_bytes.remove_prefix(1);
        return first;
    }

    std::string_view m_bytes;
};

bool isPossible(const Event &event)
{
    constexpr std::uint32_t highestInterrupt = 4095;
    const auto isControl = [](char each) { return each >= 0 && each < ' '; };
    switch (event.id) {
    case EventId::EnterInterrupt:
        return event.numbers[0] <= highestInterrupt;
    case EventId::Init:
        return event.numbers[0] >= 100 && event.numbers[3] <= 8 && event.rest.empty();
    case EventId::TaskDetails:
    case EventId::Description:
        return std::ranges::none_of(event.text, isControl);
    default:
        return true;
    }
}

/// At most one start mark at a time, so that a long run of zeros is not read again for each piece.
Outcome readPadding(std::string_view &bytes)
{
    const std::size_t zeros = std::min(bytes.substr(0, 2 * startMarkBytes).find_first_not_of('\0'), bytes.size());
    if (zeros == bytes.size() && zeros < 2 * startMarkBytes) {
        return Outcome::NeedsMoreBytes;
    }
    if (zeros < startMarkBytes) {
        return Outcome::Impossible;
    }
    bytes.remove_prefix(zeros < 2 * startMarkBytes ? zeros : startMarkBytes);
    return Outcome::Read;
}

/// Whether the bytes end with a start mark and its event, or are only that event.
bool endsWithStart(std::string_view bytes)
{
    for (std::size_t length = 2; length <= std::min<std::size_t>(bytes.size(), 6); ++length) {
        std::string_view last = bytes.substr(bytes.size() - length);
        const std::string_view before = bytes.substr(0, bytes.size() - length);
        Event event;
        if (readEvent(last, event) == Outcome::Read && event.id == EventId::RecordingStarts && last.empty() &&
            (before.empty() || before.ends_with(std::string_view("\0\0\0\0\0\0\0\0\0\0", startMarkBytes)))) {
            return true;
        }
    }
    return false;
}

} // namespace

Outcome readEvent(std::string_view &bytes, Event &event)
{
    event = {};
    if (bytes.starts_with('\0')) {
        return readPadding(bytes);
    }
    FieldCursor fields(bytes);
    const std::uint32_t id = fields.number();
    event.id = EventId{id};
    fields.require(id != 0 && id <= highestId);
    if (id < firstWithLength) {
        fields.read(payloadLayouts[id], event);
    } else if (FieldCursor payload(fields.bytes(fields.number())); id < firstOfKernel) {
        payload.read(payloadLayouts[id], event);
        if (event.id == EventId::Extended && event.numbers[0] <= 1) {
            payload.read(event.numbers[0] == 0 ? "n" : "nt", event, 1);
        }
        event.rest = payload.rest();
        fields.require(payload.outcome == Outcome::Read);
    }
    event.ticks = fields.number();
    fields.require(isPossible(event));
    bytes = fields.outcome == Outcome::Read ? fields.rest() : bytes;
    return fields.outcome;
}

std::optional<std::uint32_t> takeNumber(std::string_view &bytes)
{
    FieldCursor fields(bytes);
    const std::uint32_t number = fields.number();
    bytes = fields.rest();
    return fields.outcome == Outcome::Read ? std::optional(number) : std::nullopt;
}

std::optional<std::size_t> findInit(std::string_view bytes)
{
    constexpr auto initByte = static_cast<char>(EventId::Init);
    for (std::size_t at = bytes.find(initByte); at != std::string_view::npos; at = bytes.find(initByte, at + 1)) {
        std::string_view rest = bytes.substr(at);
        Event event;
        if (readEvent(rest, event) != Outcome::Read) {
            continue;
        }
        if (at == 0 || endsWithStart(bytes.substr(0, at)) ||
            (readEvent(rest, event) == Outcome::Read && event.id == EventId::Description && event.text.size() >= 8 &&
             event.text.find('=') < 8)) {
            return at;
        }
    }
    return std::nullopt;
}

bool mayLeadToInit(std::string_view bytes)
{
    const std::size_t zeros = std::min(bytes.find_first_not_of('\0'), bytes.size());
    std::string_view rest = bytes.substr(zeros);
    if (zeros == bytes.size() || zeros < startMarkBytes) {
        return zeros == bytes.size() && zeros <= startMarkBytes;
    }
    Event event;
    if (rest.front() != static_cast<char>(EventId::RecordingStarts)) {
        return false;
    }
    const bool firstIsCut = readEvent(rest, event) == Outcome::NeedsMoreBytes;
    return firstIsCut || readEvent(rest, event) == Outcome::NeedsMoreBytes;
}

} // namespace cyclesight::systemview
