#include "analysis/stats/distribution.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/percentiles.h"
#include "analysis/stats/range_totals.h"

#include <numeric>

namespace cyclesight {
namespace {

/// A loop makes durations that repeat at even distances. Returns that distance, or 0 if there is none.
double stepOf(const Histogram &histogram)
{
    std::vector<double> values;
    double binWidth = 0;
    histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t) {
        binWidth = (to - from).count;
        // One step may fall on both sides of a bin's edge.
        if (values.empty() || from.count - values.back() > binWidth * 1.5) {
            values.push_back(from.count);
        } else {
            values.back() = from.count;
        }
    });
    constexpr std::size_t fewestSteps = 5;
    constexpr std::size_t fewestRepeats = 8;
    if (values.size() < fewestSteps || histogram.count() < values.size() * fewestRepeats) {
        return 0;
    }
    std::vector<double> distances(values.size() - 1);
    std::transform(values.begin() + 1, values.end(), values.begin(), distances.begin(), std::minus());
    std::ranges::sort(distances);
    const double median = distances[distances.size() / 2];
    std::erase_if(distances,
                  [&](double distance) { return std::abs(distance - median) > std::max(0.3 * median, binWidth); });
    const bool even = distances.size() * 4 >= (values.size() - 1) * 3;
    return even ? std::reduce(distances.begin(), distances.end()) / static_cast<double>(distances.size()) : 0;
}

void chooseEdges(Distribution &distribution, std::span<const Histogram> histograms, int maxBins)
{
    double low = HUGE_VAL;
    double high = 0;
    double finest = 1;
    double step = 0;
    for (const Histogram &histogram : histograms) {
        step = std::max(step, stepOf(histogram));
        histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t) {
            low = std::min(low, std::floor(from.count));
            high = std::max(high, std::max(to.count, std::floor(from.count) + 1));
            finest = std::max(finest, (to - from).count);
        });
    }
    if (low > high) {
        return;
    }
    distribution.logarithmic = low >= 1 && high > 20 * low && high > maxBins;
    if (distribution.logarithmic) {
        for (int edge = 0; edge <= maxBins; ++edge) {
            distribution.edges.push_back({low * std::pow(high / low, static_cast<double>(edge) / maxBins)});
        }
        return;
    }
    // Bins of whole cycles or steps, and no finer than the sample's own, show no comb that is not in the data.
    double width = std::max(std::ceil((high - low) / maxBins), finest);
    if (step > 0) {
        low = std::max(low - (step - finest) / 2, 0.0);
        width = step * std::ceil(std::max((high - low) / maxBins, finest) / step);
    }
    const auto bins = static_cast<int>(std::ceil((high - low) / width));
    constexpr int minBins = 9;
    const int padding = std::max(std::min(minBins, maxBins) - bins, 0) / 2;
    for (int edge = -std::min(padding, static_cast<int>(low / width)); edge <= bins + padding; ++edge) {
        distribution.edges.push_back({low + width * edge});
    }
}

/// Where a bin of the sample straddles an edge, its count is split in proportion.
std::vector<std::uint64_t> countsOf(const Histogram &histogram, const std::vector<Cycles> &edges)
{
    std::vector<std::uint64_t> counts(edges.size() - 1);
    std::size_t bin = 0;
    histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
        std::uint64_t placed = 0;
        for (; bin + 1 < counts.size() && edges[bin + 1] < to; ++bin) {
            const double below = std::max((edges[bin + 1] - from) / (to - from), 0.0);
            const auto upToEdge = static_cast<std::uint64_t>(std::llround(below * static_cast<double>(count)));
            counts[bin] += upToEdge - std::exchange(placed, upToEdge);
        }
        counts[bin] += count - placed;
    });
    return counts;
}

} // namespace

Distribution distributionOf(std::span<const Histogram> histograms, const ClockRate &rate, int maxBins)
{
    Distribution distribution{rate};
    chooseEdges(distribution, histograms, std::max(maxBins, 1));
    for (const Histogram &histogram : histograms) {
        HistogramSeries &series =
            distribution.series.emplace_back(HistogramSeries{.counter = noCounter, .spans = histogram.count()});
        if (distribution.edges.empty()) {
            continue;
        }
        series.counts = countsOf(histogram, distribution.edges);
        for (const std::uint64_t count : series.counts) {
            series.fractions.push_back(static_cast<double>(count) /
                                       static_cast<double>(std::max<std::uint64_t>(histogram.count(), 1)));
        }
    }
    return distribution;
}

Distribution makeDistribution(const Session &session, std::span<const CounterId> counters, const Scope &scope,
                              int maxBins)
{
    const TimeRange selection = selectionOf(session, scope);
    if (counters.empty()) {
        return {session.rate()};
    }
    const Accumulator spans =
        accumulateSpans(session, selection, {Summary::CounterTotals | Summary::Histograms, CounterSet(counters)});
    std::vector<CounterEvidence> evidence = gatherEvidence(session, scope, spans, CounterSet(counters));
    std::vector<Histogram> histograms;
    for (const CounterId counter : counters) {
        CounterEvidence &own = grownAt(evidence, indexOf(counter));
        if (own.totals.calls == 0) {
            // The range has only spans that are in no report yet.
            own = {
                .totals = spans[counter].totals, .reported = false, .sumsEstimated = true, .extremesEstimated = true};
        }
        histograms.push_back(unbiasedHistogram(spans[counter], own.totals.calls));
    }
    const std::vector<Percentiles> percentiles = percentilesOf(session, scope, counters, spans, evidence);
    Cycles longest;
    for (std::size_t index = 0; index < counters.size(); ++index) {
        longest = std::max(longest, histograms[index].count() != 0 ? evidence[indexOf(counters[index])].allCalls().max
                                                                   : Cycles{});
    }
    Distribution distribution = distributionOf(histograms, session.rate(), maxBins);
    if (!distribution.edges.empty() && longest > distribution.edges.back()) {
        widenHistogramTo(distribution, longest);
    }
    for (std::size_t index = 0; index < counters.size(); ++index) {
        HistogramSeries &series = distribution.series[index];
        series.counter = counters[index];
        if (series.spans != 0) {
            // The newest spans are in no report yet, and there cannot be more spans than the table has calls.
            series.spans = std::min(series.spans, evidence[indexOf(series.counter)].totals.calls);
            series.p50 = percentiles[index].p50;
            series.p99 = percentiles[index].p99;
            const CounterEvidence &own = evidence[indexOf(series.counter)];
            Cycles binnedTo;
            histograms[index].forEachBin([&](Cycles, Cycles to, std::uint64_t) { binnedTo = to; });
            if (const Cycles max = own.allCalls().max; max > binnedTo) {
                series.max = {max, own.extremesEstimated || !own.coverage.complete};
            }
        }
    }
    return distribution;
}

void widenHistogramTo(Distribution &distribution, Cycles elapsed)
{
    std::vector<Cycles> &edges = distribution.edges;
    if (edges.empty() || (elapsed >= edges.front() && elapsed <= edges.back())) {
        return;
    }
    const bool above = elapsed > edges.back();
    const auto extend = [above](auto &values, auto value) {
        values.insert(above ? values.end() : values.begin(), value);
    };
    extend(edges, elapsed);
    for (HistogramSeries &series : distribution.series) {
        extend(series.counts, std::uint64_t{0});
        extend(series.fractions, 0.0);
    }
    distribution.logarithmic =
        edges.front() >= Cycles{1} && (distribution.logarithmic || edges.back() > edges.front() * 4);
}

} // namespace cyclesight
