#pragma once

#include "decoders/trace/trace_events.h"

#include <tsl/robin_map.h>

#include <string_view>

namespace cyclesight::trace {

/// The fields of one event, as the parser has read them. Numbers that are ids keep their spelling.
struct RawEvent {
    std::string phase;
    std::string name;
    std::string category;
    std::string process;
    std::string thread;
    std::string id;
    bool localId = false;
    std::optional<std::int64_t> at;
    std::optional<std::int64_t> duration;
    std::vector<std::pair<std::string, std::string>> arguments; ///< Those that are numbers or texts.
    bool empty = true;

    void clear();
    const std::string *argument(std::string_view key) const;
};

/// Microseconds in decimal, exactly to the nanosecond; unset if that is no number, or beyond any clock.
std::optional<std::int64_t> nanosecondsOf(std::string_view microseconds);

/// Sorts the events into Events by their phase. Throws InputError past a limit.
class EventCollector {
public:
    void add(const RawEvent &event);
    Events &events() { return m_events; }

private:
    std::uint32_t nameOf(const std::string &text, CounterKind kind = CounterKind::Code);
    Thread &threadOf(const RawEvent &event);
    void addComplete(const RawEvent &event, std::int64_t at);
    void addAsync(const RawEvent &event, std::int64_t at, bool begins);
    void addValues(const RawEvent &event, std::int64_t at);
    void addMetadata(const RawEvent &event);

    Events m_events;
    std::size_t m_count = 0;
    tsl::robin_map<std::string, std::uint32_t> m_names;
    std::map<std::pair<CounterKind, std::string>, std::uint32_t> m_otherNames;
    std::map<std::pair<std::string, std::string>, std::size_t> m_threads;
    std::size_t m_lastThread = 0;
    std::map<std::string, std::string> m_processOfValue;
};

} // namespace cyclesight::trace
