#pragma once

#include "model/items.h"
#include "store/read/session.h"
#include "writers/trace/slice_nesting.h"
#include "writers/trace/trace_json.h"

#include <QString>

#include <array>

namespace cyclesight {

/// Turns a session's items into the events of a Chrome trace. The session and the output must outlive it.
class TraceWriter {
public:
    /// `origin` is the moment of the session that becomes 0 in the trace.
    TraceWriter(const Session &session, Seconds origin, const OutputPiece &output);

    /// Comes first. It lets Cyclesight read its own trace back with the same shares.
    void addObservedTime(TimeRange observed);
    /// In the order of their ends, inner before outer.
    void add(const Span &span);
    void add(const Reading &reading);
    void add(const Line &line);
    /// `reach` is "t" for the console's thread, or "g" for all.
    void addInstant(const std::string &text, Seconds at, const char *reach);
    void finish() { m_json.finish(); }

private:
    using Nanoseconds = TraceJson::Nanoseconds;

    Nanoseconds timeOf(Seconds moment) const;
    std::size_t consoleThread() const { return m_catalog.lanes.size(); }
    SliceNesting &nestingOf(LaneId id);
    void addName(const char *what, const QString &name, std::uint8_t core, std::size_t thread,
                 std::string_view context = {});
    void addCategory(const Span &span);
    void addSpanArguments(const Span &span, std::optional<Nanoseconds> elapsed = std::nullopt);
    void beginOverlap(const char *phase, const Span &span, Nanoseconds at);
    void beginInLane(const char *phase, std::string_view name, LaneId lane, Nanoseconds at);

    const Catalog &m_catalog;
    Seconds m_origin;
    TraceJson m_json;
    std::vector<std::string> m_names;                   ///< By CounterId.
    std::vector<std::optional<SliceNesting>> m_nesting; ///< By LaneId; set once the lane is named.
    std::array<bool, 256> m_coresNamed{};
    bool m_consoleNamed = false;
    std::uint64_t m_overlaps = 0;
};

} // namespace cyclesight
