#pragma once

#include "model/records.h"

#include <map>
#include <span>
#include <string_view>
#include <unordered_map>

namespace cyclesight::systemview {

/// The names that a recording gives to its numbers. A number gets a key when it is first used, and all cores are told.
class EventNames {
public:
    enum class Of : std::uint8_t { Interrupt, Task, Idle, Marker, AsyncMarker, Timer };

    /// More different numbers than this are taken as damage.
    static constexpr std::size_t maxNumbers = 50'000;

    /// Ids of tasks and timers are addresses, less `ramStart` and shifted right by `idShift`.
    EventNames(std::span<Records> cores, std::uint32_t ramStart, std::uint32_t idShift)
        : m_cores(cores), m_ramStart(ramStart), m_idShift(idShift)
    {
    }

    void name(Of kind, std::uint32_t number, std::string_view text);
    /// Takes the names of interrupts from a description.
    void describe(std::string_view description);
    /// Another task may have its name from now on.
    void endTask(std::uint32_t task);

    record::Key keyOf(Of kind, std::uint32_t number);
    std::string textOf(Of kind, std::uint32_t number) const;
    bool isIdle(record::Key key) const { return key == m_idle; }
    bool full() const { return m_entries.size() > maxNumbers || m_keys > maxNumbers; }

private:
    struct Entry {
        std::string text;
        std::optional<record::Key> key;
    };

    static std::uint64_t placeOf(Of kind, std::uint32_t number) { return std::uint64_t{indexOf(kind)} << 32 | number; }
    std::string addressOf(std::uint32_t id) const;

    std::span<Records> m_cores;
    std::uint32_t m_ramStart;
    std::uint32_t m_idShift;
    std::unordered_map<std::uint64_t, Entry> m_entries;
    std::map<std::string, std::uint32_t, std::less<>> m_tasksByName;
    std::uint32_t m_keys = 0;
    std::optional<record::Key> m_idle; ///< Of the first core.
};

} // namespace cyclesight::systemview
