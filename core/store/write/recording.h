#pragma once

#include "store/types/number_map.h"
#include "store/write/stream_writer.h"

namespace cyclesight {

struct StreamWriters {
    StreamWriter<Span> spans;
    StreamWriter<Interval> intervals;
    StreamWriter<Reading> readings;
    StreamWriter<Line> lines;
    StreamWriter<KernelEvent> kernelEvents;
    StreamWriter<Status> statuses;
    StreamWriter<Sample> samples;
    StreamWriter<Sample> thinnedSamples;
    /// The spans around the worst moments, saved from trimming.
    Stream<Span>::Items pinnedSpans = std::make_shared<const std::vector<Span>>();

    template <typename Visit>
    void forEach(Visit visit)
    {
        visit(spans);
        visit(intervals);
        visit(readings);
        visit(lines);
        visit(kernelEvents);
        visit(statuses);
        visit(samples);
        visit(thinnedSamples);
    }
};

/// The session as it grows. The parts of the builder write to it, and it turns that into snapshots and commits.
class Recording {
public:
    Recording(const std::filesystem::path &file, std::string source);

    /// These three find the id, or give a new one. Tasks and values have names of their own; all other kinds share one
    /// set. `noCounter` and `noPath` mean that there are too many.
    CounterId counterFor(const Counter &counter);
    LaneId laneFor(const Lane &lane);
    PathId pathFor(const Path &path);
    const Counter &counter(CounterId id) const { return m_counters[indexOf(id)]; }
    std::uint64_t reportedCalls(CounterId id) const { return m_plainRows[indexOf(id)].reported.calls; }
    /// As the latest step of a replay has it.
    const BoardState &markedBoard() const { return *m_status.board; }
    std::size_t pathCount() const { return m_paths.size(); }

    void add(const Span &span);
    void add(const Interval &interval);
    void add(const Reading &reading) { m_streams.readings.append(reading); }
    void add(const KernelEvent &event) { m_streams.kernelEvents.append(event); }
    void add(Line line) { m_streams.lines.append(std::move(line)); }
    void add(const TotalsBeforeAttach &totals);
    void add(Sample sample);
    void noteSampling(SamplingMethod method, std::uint64_t newlyLost);
    void note(const record::Note &note);
    /// The spans that follow lie on these ticks.
    void setTimebase(const Timebase &timebase) { m_streams.spans.setTimebase(timebase); }

    /// For its rate, boots and gaps. Its shared lists are those of the last snapshot or commit.
    Catalog &catalog() { return m_catalog; }
    BoardState &board() { return m_board; }
    LinkCounts &link() { return m_link; }
    /// Changes a counter's state.
    template <typename Change>
    void changeState(CounterId counter, Change change)
    {
        const auto state = m_board.counters.try_emplace(counter).first;
        change(state->second);
        if (state->second == CounterState{}) {
            m_board.counters.erase(state);
        }
    }
    /// The latest moment known.
    Seconds now() const { return m_now; }
    void setNow(Seconds moment) { m_now = moment; }

    /// Makes the present a step of the replay, unless nothing has changed.
    void markStatus();
    /// Later snapshots say that the recording is over.
    void markEnd() { m_ended = true; }
    Session snapshot();
    /// False if another program's reading held it up.
    bool commit();
    SessionFile &file() { return *m_file; }
    /// For trimming.
    StreamWriters &streams() { return m_streams; }

private:
    struct PlainRow {
        Totals reported;
        Totals received;
        bool changed = true;
    };
    using CounterKey = std::pair<CounterKind, std::variant<std::string, CodeAddress>>;

    void publishNames();

    std::shared_ptr<SessionFile> m_file;
    StreamWriters m_streams;
    Catalog m_catalog;
    BoardState m_board;
    LinkCounts m_link;
    Seconds m_now{};
    std::uint64_t m_samplesLost = 0;
    SamplingMethod m_samplingMethod = SamplingMethod::Timer;
    bool m_ended = false;

    std::vector<Counter> m_counters;
    std::vector<Lane> m_lanes;
    std::vector<Path> m_paths;
    std::vector<TotalsBeforeAttach> m_totalsBeforeAttach;
    bool m_namesChanged = true;    ///< These four lists differ from the catalog's.
    bool m_namesUnwritten = false; ///< The catalog's differ from the file's.
    std::map<CounterKey, CounterId> m_counterIds;
    std::map<Lane, LaneId> m_laneIds;
    NumberMap<PathId> m_pathIds;

    std::vector<PlainRow> m_plainRows;
    Status m_status;
    Session m_snapshot;
    Stream<Span>::Items m_writtenPinnedSpans = m_streams.pinnedSpans;
};

} // namespace cyclesight
