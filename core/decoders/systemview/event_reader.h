#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

/// The events that SEGGER's SystemView records on a board. Each is an id, a payload, and the ticks since the one
/// before.
namespace cyclesight::systemview {

enum class EventId : std::uint32_t {
    Padding = 0,        ///< The zeros that mark a start, or the unused part of a buffer.
    Overflow = 1,       ///< Events were dropped before this one.
    EnterInterrupt = 2, ///< Number.
    LeaveInterrupt = 3,
    TaskRuns = 4, ///< Task.
    TaskStops = 5,
    TaskReady = 6,   ///< Task.
    TaskBlocked = 7, ///< Task, cause.
    TaskCreated = 8, ///< Task.
    TaskDetails = 9, ///< Task, priority, name.
    RecordingStarts = 10,
    RecordingStops = 11,
    Description = 14, ///< Text such as "N=app,I#15=SysTick".
    StartMarker = 15, ///< Marker.
    StopMarker = 16,  ///< Marker.
    Idle = 17,
    LeaveToScheduler = 18,
    EnterTimer = 19, ///< Timer.
    LeaveTimer = 20,
    Init = 24,         ///< Rate of the ticks, rate of the CPU, start of RAM, bits that ids are shifted by.
    ResourceName = 25, ///< Id, name.
    Print = 26,        ///< Format, level, count, and that many arguments in `rest`.
    TaskEnded = 29,    ///< Task.
    Extended = 31,     ///< Kind. Kind 0 is a mark with its marker, and kind 1 a marker with its name.
};

/// Its views point into the bytes that it was read from.
struct Event {
    EventId id = EventId::Padding;
    std::array<std::uint32_t, 4> numbers{};
    std::string_view text{};
    std::string_view rest{}; ///< Of a payload with a length.
    std::uint32_t ticks = 0;
};

enum class Outcome : std::uint8_t { Read, NeedsMoreBytes, Impossible };

/// Reads the event at the front of the bytes. Only if that succeeds, it is removed from them.
Outcome readEvent(std::string_view &bytes, Event &event);

/// Removes a number from the front of the bytes.
std::optional<std::uint32_t> takeNumber(std::string_view &bytes);

/// Where the first Init event lies, from which on a stream can be read. Bytes of another kind rarely pass for one,
/// because it must open the bytes, follow a start mark, or come before a description.
std::optional<std::size_t> findInit(std::string_view bytes);

/// Whether the bytes could be the first of a recording, and end before its Init event does.
bool mayLeadToInit(std::string_view bytes);

} // namespace cyclesight::systemview
