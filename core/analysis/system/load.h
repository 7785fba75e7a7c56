#pragma once

#include "analysis/stats/history.h"

#include <string>
#include <vector>

namespace cyclesight {

enum class LoadBy : std::uint8_t {
    Context, ///< Tasks and interrupts, by net time. Without tasks, the other measured code is one series.
    Counter, ///< By self time.
    Core,
};

/// By context where there are tasks. Without them, that is little more than one block.
LoadBy defaultLoadBy(const Session &session);

struct LoadSeries {
    enum class Kind : std::uint8_t {
        Counter,  ///< Also a task, an interrupt, or a core other than the first.
        MainLoop, ///< All measured code outside interrupts.
        Threads,  ///< The same, in a program with threads.
        FirstCore,
        Other, ///< The sum of the smallest.
    };
    CounterId counter = noCounter; ///< Set only for Kind::Counter.
    Kind kind = Kind::Counter;
    std::string name;           ///< Of the counter.
    std::vector<double> shares; ///< One per column, from 0 to 1.
};

/// Shares of the CPU over time. Idle tasks are left out, so what the series leave is idle or unmeasured.
struct Load {
    LoadBy by = LoadBy::Context;
    TimeRange range;
    /// In time order, on a fixed grid and within the range; time that was not observed has none.
    std::vector<TimeRange> columns;
    /// In order of first appearance. A column's shares add up to 1 at most, except by core, where each has its own 1.
    std::vector<LoadSeries> series;
    std::vector<TimeRange> gaps;
    std::vector<Seconds> reboots;
    bool idleKnown = false; ///< There is an idle task, so unmeasured code counts as load too.
};

/// At most about `columns` columns, at a cost that does not grow with the range. Beyond `maxSeries`, the smallest are
/// joined as "other". A report's time is spread evenly over its interval; spans give finer detail where all arrived.
Load makeLoad(const Session &session, LoadBy by, TimeRange range, int columns, std::size_t maxSeries = 10);

} // namespace cyclesight
