#include "analysis/compare/pooling.h"

#include <algorithm>
#include <functional>

namespace cyclesight {
namespace {

const CounterRow &rowOf(const Appearance &appearance)
{
    return appearance.run->table.rows[appearance.row];
}

/// Unavailable if it is so in any run.
template <typename Value, typename Join>
Figure<Value> pooled(std::span<const Appearance> appearances, Figure<Value> CounterRow::*member, Join join)
{
    Figure<Value> result;
    for (const Appearance &appearance : appearances) {
        const Figure<Value> &figure = rowOf(appearance).*member;
        if (!figure.value) {
            return {};
        }
        Value value = *figure.value;
        if constexpr (std::is_same_v<Value, Cycles>) {
            value = value * appearance.scale;
        }
        result = {result.value ? join(*result.value, value) : value, result.estimated || figure.estimated};
    }
    return result;
}

template <typename Value>
Figure<Value> averaged(std::span<const Appearance> appearances, Figure<Value> CounterRow::*member)
{
    Figure<Value> figure = pooled(appearances, member, std::plus());
    if (figure.value) {
        figure.value = *figure.value / static_cast<double>(appearances.size());
    }
    return figure;
}

/// Scaling adds an error of up to one bin to each duration.
PackedHistogram scaledHistogram(const Histogram &histogram, double scale)
{
    if (scale == 1) {
        return histogram.packed();
    }
    Histogram scaled;
    histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
        Histogram single;
        single.add(((to - from).count <= 1 ? from : (from + to) / 2) * scale);
        const PackedHistogram one = single.packed();
        const auto times = static_cast<double>(count);
        scaled.add({one.sum * times, one.sumOfSquares * times, {{one.bins.front().step, count}}});
    });
    return scaled.packed();
}

void addPercentiles(CounterRow &row, std::span<const Appearance> appearances)
{
    if (appearances.size() == 1 || row.min == row.max) {
        row.p50 = averaged(appearances, &CounterRow::p50);
        row.p99 = averaged(appearances, &CounterRow::p99);
    } else if (const Histogram histogram = pooledHistogram(appearances); histogram.count() != 0) {
        row.p50 = {std::clamp(histogram.quantile(0.50), row.min.orZero(), row.max.orZero()), true};
        row.p99 = {std::clamp(histogram.quantile(0.99), row.min.orZero(), row.max.orZero()), true};
    }
}

} // namespace

std::optional<ClockRate> commonRate(const Runs &runs)
{
    std::optional<ClockRate> common;
    bool sameRates = true;
    for (const auto &run : runs) {
        // A run without figures has only a placeholder rate.
        if (run->table.calls != 0) {
            const ClockRate &rate = run->table.rate;
            const ClockRate known = common.value_or(rate);
            sameRates = sameRates && rate.hz == known.hz;
            common = {known.hz, known.cyclesKnown && rate.cyclesKnown, known.secondsKnown && rate.secondsKnown};
        }
    }
    ClockRate rate = common.value_or(ClockRate{});
    if (!rate.secondsKnown && !rate.cyclesKnown) {
        return std::nullopt;
    }
    rate.cyclesKnown = rate.cyclesKnown && (sameRates || !rate.secondsKnown);
    return rate;
}

double scaleTo(const ClockRate &common, const MeasuredRun &run)
{
    return common.secondsKnown ? common.hz / run.table.rate.hz : 1;
}

Appearances appearancesIn(const Runs &runs, const ClockRate &common, std::optional<std::string_view> only)
{
    Appearances appearances;
    for (const auto &run : runs) {
        for (std::size_t index = 0; index < run->table.rows.size(); ++index) {
            if (const CounterRow &row = run->table.rows[index]; row.mean.value && (!only || row.name == *only)) {
                appearances[row.name].push_back({run.get(), index, scaleTo(common, *run)});
            }
        }
    }
    return appearances;
}

std::vector<RunMean> meansOf(std::span<const Appearance> appearances)
{
    std::vector<RunMean> means;
    for (const Appearance &appearance : appearances) {
        means.push_back(
            {rowOf(appearance).mean.orZero().count * appearance.scale, appearance.run->noises[appearance.row]});
    }
    return means;
}

Histogram pooledHistogram(std::span<const Appearance> appearances)
{
    Histogram histogram;
    for (const Appearance &appearance : appearances) {
        histogram.add(scaledHistogram(appearance.run->histograms[appearance.row], appearance.scale));
    }
    return histogram;
}

std::optional<CounterRow> pooledRow(std::span<const Appearance> appearances)
{
    if (appearances.empty()) {
        return std::nullopt;
    }
    const CounterRow &first = rowOf(appearances.front());
    CounterRow row{.id = first.id,
                   .name = first.name,
                   .kind = first.kind,
                   .calls = pooled(appearances, &CounterRow::calls, std::plus()),
                   .misses = pooled(appearances, &CounterRow::misses, std::plus()),
                   .share = averaged(appearances, &CounterRow::share),
                   .total = pooled(appearances, &CounterRow::total, std::plus()),
                   .net = pooled(appearances, &CounterRow::net, std::plus()),
                   .self = pooled(appearances, &CounterRow::self, std::plus()),
                   .mean = averaged(appearances, &CounterRow::mean),
                   .min = pooled(appearances, &CounterRow::min, std::ranges::min),
                   .max = pooled(appearances, &CounterRow::max, std::ranges::max)};
    for (const Appearance &appearance : appearances) {
        row.spansReceived += rowOf(appearance).spansReceived;
    }
    addPercentiles(row, appearances);
    return row;
}

} // namespace cyclesight
