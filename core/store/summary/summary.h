#pragma once

#include "model/histogram.h"
#include "model/items.h"
#include "store/summary/grid.h"
#include "store/types/counter_set.h"

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace cyclesight {

struct CounterSummary {
    CounterId counter{};
    Totals totals;
};

/// The elapsed times of one counter's spans.
struct CounterHistograms {
    CounterId counter{};
    EncodedHistogram ordinary;
    EncodedHistogram captured; ///< Of the spans that were sent for being near a spike.
};

/// One counter's DurationBounds. Only the bins of the histograms are stored.
struct CounterBounds {
    CounterId counter{};
    EncodedHistogram certainLow;
    EncodedHistogram certainHigh;
    EncodedHistogram possibleLow;
    EncodedHistogram possibleHigh;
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
struct MergedSpan {
    Seconds start{};
    Seconds end{};
    std::uint64_t count = 0;
    Cycles busy;    ///< The sum of their elapsed times.
    Cycles longest; ///< The span that `counter` names.
    CounterId counter = noCounter;
    bool missed = false; ///< Any of them missed its budget.
};

struct MergedSpanRow {
    LaneId lane{};
    std::uint8_t depth = 0;
    std::vector<MergedSpan> runs; ///< By start.
};

/// What queries need to know of many consecutive items of a stream, without reading them. Each list is a section, and
/// is sorted by its counters, paths or lanes. A summary that was read has only the sections that were asked for.
struct Summary {
    /// Session files store these numbers.
    enum Section : std::uint16_t {
        CounterTotals = 1,
        Cells = 2,
        Histograms = 4, ///< This one and the next three are for spans only.
        Paths = 8,
        MergedSpans = 16,
        Notable = 32,
        BoundsOfDurations = 64, ///< For intervals only. Ask for the totals too.
    };

    Grid grid; ///< Of the cells.
    std::vector<CounterSummary> counters;
    std::vector<CellRow> cells;
    std::vector<CounterHistograms> histograms;
    std::vector<PathSummary> paths;
    std::vector<MergedSpanRow> runs;
    std::vector<Span> notable;
    std::vector<CounterBounds> bounds; ///< Without the counters whose totals say as much.
};

/// What a query needs of a summary. Nothing else is read from the file.
struct SummaryRequest {
    unsigned sections = Summary::CounterTotals; ///< Bits of Summary::Section.
    CounterSet counters;                        ///< It does not limit paths and merged spans.

    bool wants(Summary::Section section) const { return (sections & section) != 0; }
};

/// About how many buckets a summary's grid has, unless it covers very many counters.
inline constexpr int summaryBuckets = 128;

/// `ends` is the range in which the items end.
template <typename Item>
Summary summarise(std::span<const std::shared_ptr<const std::vector<Item>>> blocks, TimeRange ends);

/// Calls `visit` with each of the summaries that are to be merged. They may be too large to hold at once.
using SummarySource = std::function<void(const SummaryRequest &, const std::function<void(const Summary &)> &visit)>;

template <typename Item>
Summary mergeSummaries(const SummarySource &summaries, TimeRange ends);

} // namespace cyclesight
