#pragma once

#include "model/histogram.h"
#include "model/items.h"
#include "store/summary/grid.h"

#include <memory>
#include <span>
#include <vector>

namespace cyclesight {

struct CounterSummary {
    CounterId counter{};
    Totals totals;
    PackedHistogram ordinary;
    PackedHistogram captured;
};

struct PathSummary {
    PathId path{};
    std::uint64_t calls = 0;
    Cycles net;
    Cycles self;
};

/// One counter's calls that ended in one bucket. For readings, the numbers stand in for cycles.
struct Cell {
    std::uint32_t bucket = 0;
    std::uint64_t calls = 0;
    std::uint64_t misses = 0;
    double sum = 0;
    double self = 0;
    double min = 0;
    double max = 0;
    double net = 0;
};

struct CellRow {
    CounterId counter{};
    std::vector<Cell> cells; ///< In time order, without the empty ones.
};

/// One span, or several of one lane and depth that are too short to tell apart.
struct Run {
    Seconds start{};
    Seconds end{};
    std::uint64_t count = 0;
    Cycles busy;    ///< The sum of their elapsed times.
    Cycles longest; ///< The span that `counter` names.
    CounterId counter = noCounter;
    bool missed = false; ///< Any of them missed its budget.
};

struct RunRow {
    LaneId lane{};
    std::uint8_t depth = 0;
    std::vector<Run> runs; ///< By start.
};

/// What queries need to know of many consecutive items of a stream, without reading them.
struct Summary {
    std::vector<CounterSummary> counters;
    Grid grid;
    std::vector<CellRow> cells;
    std::vector<PathSummary> paths; ///< These three are for spans only.
    std::vector<RunRow> runs;
    std::vector<Span> notable;
};

/// About how many buckets a summary's grid has, unless it covers very many counters.
inline constexpr int summaryBuckets = 128;

/// `ends` is the range in which the items end. A Part is a vector of items, or a Summary.
template <typename Part>
Summary summarise(std::span<const std::shared_ptr<const Part>> parts, TimeRange ends);

} // namespace cyclesight
