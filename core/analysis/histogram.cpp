#include "analysis/histogram.h"

#include "analysis/coverage.h"
#include "analysis/range_totals.h"

namespace cyclesight {
namespace {

void chooseEdges(Histogram &histogram, std::span<const Sample> samples, int mostBins)
{
    double low = HUGE_VAL;
    double high = 0;
    double finest = 1;
    for (const Sample &sample : samples) {
        sample.forEachBin([&](Cycles from, Cycles to, std::uint64_t) {
            low = std::min(low, std::floor(from.count));
            high = std::max(high, std::max(to.count, std::floor(from.count) + 1));
            finest = std::max(finest, (to - from).count);
        });
    }
    if (low > high) {
        return;
    }
    histogram.logarithmic = low >= 1 && high > 20 * low && high > mostBins;
    if (histogram.logarithmic) {
        for (int edge = 0; edge <= mostBins; ++edge) {
            histogram.edges.push_back({low * std::pow(high / low, static_cast<double>(edge) / mostBins)});
        }
        return;
    }
    // Bins of whole cycles, and no finer than the sample's own, show no comb that is not in the data.
    const double width = std::max(std::ceil((high - low) / mostBins), finest);
    const auto bins = static_cast<int>(std::ceil((high - low) / width));
    constexpr int fewestBins = 9;
    const int padding = std::max(std::min(fewestBins, mostBins) - bins, 0) / 2;
    for (int edge = -std::min(padding, static_cast<int>(low / width)); edge <= bins + padding; ++edge) {
        histogram.edges.push_back({low + width * edge});
    }
}

/// Where a bin of the sample straddles an edge, its count is split in proportion.
std::vector<std::uint64_t> countsOf(const Sample &sample, const std::vector<Cycles> &edges)
{
    std::vector<std::uint64_t> counts(edges.size() - 1);
    std::size_t bin = 0;
    sample.forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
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

Histogram histogramOf(std::span<const Sample> samples, const ClockRate &rate, int mostBins)
{
    Histogram histogram{rate};
    chooseEdges(histogram, samples, std::max(mostBins, 1));
    for (const Sample &sample : samples) {
        HistogramSeries &series =
            histogram.series.emplace_back(HistogramSeries{.counter = noCounter, .samples = sample.count()});
        if (histogram.edges.empty()) {
            continue;
        }
        series.counts = countsOf(sample, histogram.edges);
        for (const std::uint64_t count : series.counts) {
            series.fractions.push_back(static_cast<double>(count) /
                                       static_cast<double>(std::max<std::uint64_t>(sample.count(), 1)));
        }
    }
    return histogram;
}

Histogram makeHistogram(const Session &session, std::span<const CounterId> counters, const Scope &scope, int mostBins)
{
    const TimeRange selection = selectionOf(session, scope);
    if (counters.empty()) {
        return {session.rate()};
    }
    const Tally spans = tallySpans(session, selection, counters);
    const Tally reports = tallyReports(session, selection, counters);
    std::vector<Sample> samples;
    for (const CounterId counter : counters) {
        samples.push_back(fairSample(spans[counter], reports[counter].totals.calls));
    }
    Histogram histogram = histogramOf(samples, session.rate(), mostBins);
    for (std::size_t index = 0; index < counters.size(); ++index) {
        const Sample &sample = samples[index];
        HistogramSeries &series = histogram.series[index];
        series.counter = counters[index];
        if (sample.count() != 0) {
            const Totals &received = spans[counters[index]].totals;
            const Totals &reported = reports[counters[index]].totals;
            // The newest spans are in no report yet, and there cannot be more spans than the table has calls.
            series.samples = reported.calls != 0 ? std::min(series.samples, reported.calls) : series.samples;
            const bool extremesEstimated =
                reported.calls != 0 ? reported.doubts != 0 : !session.comesFrom(record::Origin::Trace);
            const auto [p50, p99] =
                percentilesOf(sample, received, reported.calls != 0 ? reported : received, extremesEstimated);
            series.p50 = p50;
            series.p99 = p99;
        }
    }
    return histogram;
}

void widenHistogramTo(Histogram &histogram, Cycles elapsed)
{
    std::vector<Cycles> &edges = histogram.edges;
    if (edges.empty() || (elapsed >= edges.front() && elapsed <= edges.back())) {
        return;
    }
    const bool above = elapsed > edges.back();
    const auto extend = [above](auto &values, auto value) {
        values.insert(above ? values.end() : values.begin(), value);
    };
    extend(edges, elapsed);
    for (HistogramSeries &series : histogram.series) {
        extend(series.counts, std::uint64_t{0});
        extend(series.fractions, 0.0);
    }
    histogram.logarithmic = edges.front() >= Cycles{1} && (histogram.logarithmic || edges.back() > edges.front() * 4);
}

} // namespace cyclesight
