#pragma once

#include "model/counter_kind.h"
#include "model/items.h"
#include "model/records.h"
#include "store/types/round_times.h"
#include "store/types/shared_list.h"

#include <map>

#include <vector>

namespace cyclesight {

/// It is identified by its address if it has one, and otherwise by its name.
struct Counter {
    std::string name;
    CounterKind kind = CounterKind::Code;
    std::optional<CodeAddress> address;
};

/// A row group of the timeline.
struct Lane {
    enum class Kind : std::uint8_t {
        Main = 0,
        Context = 1,      ///< The task, thread or interrupt named by `owner`.
        TaskSwitches = 2, ///< Which task had the core.
        Async = 3,        ///< The sequence or latency named by `owner`; these need not nest in any context.
        Lost = 4,         ///< Where this core's spans did not arrive.
    };
    Kind kind = Kind::Main;
    std::uint8_t core = 0;
    CounterId owner = noCounter;

    auto operator<=>(const Lane &) const = default;
};

/// A node of the call tree. A parent comes before its children.
struct Path {
    PathId parent = noPath;
    CounterId counter{};
    LaneId lane{};
};

struct Boot {
    Seconds start{};      ///< PERF_Init, or the first frame seen if the host attached late.
    Seconds end{};        ///< The last frame.
    Seconds reportedTo{}; ///< The last report of any counter.
    Seconds unseen{};     ///< How long the board had run before `start`.
    std::uint8_t cores = 1;
    record::DeviceInfo probe;
    bool sendsBuckets = false;    ///< Its reports carry the board's coarse histograms.
    bool callsLostAtInit = false; ///< The PERF_Init that began it could not send the last reports of the boot before.
    /// Unset if the input has no rounds, and in session format 1, which also does not mark every loss of spans.
    std::optional<RoundTimes> rounds{};
    std::map<std::uint8_t, Seconds> lastFrames{}; ///< By core.
};

/// What a counter had reached when the host, attaching late, saw its first report.
struct TotalsBeforeAttach {
    CounterId counter{};
    TimeRange wait; ///< From the boot's start to that report.
    Totals totals;
    DurationBands bands{};
};

/// The names and landmarks of a session. While it records, entries are added and the last boot grows.
/// The lists that grow with the number of counters are shared, so a copy is cheap.
struct Catalog {
    std::string source;                                ///< As the user named it: a port, "demo", a file.
    std::chrono::system_clock::time_point startedAt{}; ///< The wall clock at time 0; the epoch if unknown.
    ClockRate rate;
    SharedList<Counter> counters; ///< By CounterId.
    SharedList<Lane> lanes;       ///< By LaneId.
    SharedList<Path> paths;       ///< By PathId.
    SharedList<TotalsBeforeAttach> totalsBeforeAttach;
    std::vector<Boot> boots;
    std::vector<TimeRange> gaps; ///< When the link was down, or between two boots.
    std::vector<record::Note> notes;
    std::vector<Crash> crashes{};
    Seconds longestPause{}; ///< Between two frames of one boot, by the host's clock.
    Seconds finalSilence{}; ///< Status::silence at the last commit.
};

} // namespace cyclesight
