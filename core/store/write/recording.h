#pragma once

#include "store/types/number_map.h"
#include "store/write/stream_writer.h"

namespace cyclesight {

/// The session as it grows: what the parts of the builder write to, and what turns that into snapshots and commits.
class Recording {
public:
    Recording(const std::filesystem::path &file, std::string source);

    /// Tasks and values have names of their own; all other kinds share one set. `noCounter` once there are too many.
    CounterId counterNamed(const std::string &name, CounterKind kind);
    LaneId laneFor(const Lane &lane);
    PathId pathFor(const Path &path);
    void note(const record::Note &note);

    void add(const Span &span);
    void add(const Interval &interval);
    /// Changes a counter's state.
    template <typename Change>
    void changeState(CounterId counter, Change change)
    {
        const auto state = board.counters.try_emplace(counter).first;
        change(state->second);
        if (state->second == CounterState{}) {
            board.counters.erase(state);
        }
    }

    /// Makes the present a step of the replay, unless nothing has changed.
    void markStatus();
    Session snapshot();
    /// False if another program's reading held it up.
    bool commit();
    SessionFile &file() { return *m_file; }

private:
    std::shared_ptr<SessionFile> m_file;

public:
    Catalog catalog;
    BoardState board;
    LinkCounts link;
    Seconds now{}; ///< The latest moment known.
    StreamWriter<Span> spans;
    StreamWriter<Interval> intervals;
    StreamWriter<Reading> readings;
    StreamWriter<Line> lines;
    StreamWriter<Status> statuses;
    Stream<Span>::Items pinnedSpans = std::make_shared<const std::vector<Span>>();

private:
    struct PlainRow {
        Totals reported;
        Totals received;
        bool changed = true;
    };

    std::map<std::pair<CounterKind, std::string>, CounterId> m_countersByName;
    std::map<Lane, LaneId> m_lanes;
    NumberMap<PathId> m_paths;
    std::vector<PlainRow> m_plainRows;
    Status m_status;
    Session m_snapshot;
    Stream<Span>::Items m_writtenPinnedSpans = pinnedSpans;
};

} // namespace cyclesight
