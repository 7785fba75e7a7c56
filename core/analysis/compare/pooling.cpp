#include "analysis/compare/pooling.h"

#include <algorithm>
#include <functional>

namespace cyclesight {
namespace {

const CounterRow &rowOf(const CounterInRun &entry)
{
    return entry.run->table.rows[entry.row];
}

/// Unavailable if it is so in any run.
template <typename FigureOf, typename Join>
auto pooled(std::span<const CounterInRun> entries, FigureOf figureOf, Join join)
{
    using Result = std::remove_cvref_t<std::invoke_result_t<FigureOf, const CounterRow &>>;
    Result result;
    for (const CounterInRun &entry : entries) {
        const Result figure = std::invoke(figureOf, rowOf(entry));
        if (!figure.value) {
            return Result{};
        }
        auto value = *figure.value;
        if constexpr (std::is_same_v<Result, Figure<Cycles>>) {
            value = value * entry.scale;
        }
        result = {result.value ? join(*result.value, value) : value, result.estimated || figure.estimated};
    }
    return result;
}

template <typename Value>
Figure<Value> averaged(std::span<const CounterInRun> entries, Figure<Value> CounterRow::*member)
{
    Figure<Value> figure = pooled(entries, member, std::plus());
    if (figure.value) {
        figure.value = *figure.value / static_cast<double>(entries.size());
    }
    return figure;
}

/// Scaling adds an error of up to one bin to each duration.
Histogram scaledHistogram(const EncodedHistogram &encoded, double scale)
{
    Histogram histogram;
    histogram.addEncoded(encoded);
    if (scale == 1) {
        return histogram;
    }
    Histogram scaled;
    histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
        scaled.add(((to - from).count <= 1 ? from : (from + to) / 2) * scale, count);
    });
    return scaled;
}

/// A percentile of all the runs' calls lies between the lowest and the highest of the runs' own.
PercentileBounds pooledBounds(std::span<const CounterInRun> entries, PercentileBounds CounterRow::*member)
{
    const auto end = [member](Figure<Cycles> PercentileBounds::*side) {
        return [member, side](const CounterRow &row) { return row.*member.*side; };
    };
    return {pooled(entries, end(&PercentileBounds::low), std::ranges::min),
            pooled(entries, end(&PercentileBounds::high), std::ranges::max)};
}

void addPercentiles(CounterRow &row, std::span<const CounterInRun> entries)
{
    row.p50Bounds = pooledBounds(entries, &CounterRow::p50Bounds);
    row.p99Bounds = pooledBounds(entries, &CounterRow::p99Bounds);
    const auto within = [&](Cycles value, const PercentileBounds &bounds) {
        return Figure<Cycles>{std::min(std::max({value, row.min.orZero(), bounds.low.orZero()}),
                                       bounds.high.value.value_or(row.max.orZero())),
                              true};
    };
    if (entries.size() == 1 || row.min == row.max) {
        row.p50 = averaged(entries, &CounterRow::p50);
        row.p99 = averaged(entries, &CounterRow::p99);
    } else if (const Histogram histogram = pooledHistogram(entries); histogram.count() != 0) {
        row.p50 = within(histogram.quantile(0.50), row.p50Bounds);
        row.p99 = within(histogram.quantile(0.99), row.p99Bounds);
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

CountersInRuns countersIn(const Runs &runs, const ClockRate &common, std::optional<std::string_view> only)
{
    CountersInRuns entries;
    for (const auto &run : runs) {
        for (std::size_t index = 0; index < run->table.rows.size(); ++index) {
            if (const CounterRow &row = run->table.rows[index]; row.mean.value && (!only || row.name == *only)) {
                entries[row.name].push_back({run.get(), index, scaleTo(common, *run)});
            }
        }
    }
    return entries;
}

std::vector<RunMean> meansOf(std::span<const CounterInRun> entries)
{
    std::vector<RunMean> means;
    for (const CounterInRun &entry : entries) {
        constexpr std::uint64_t minCallsForExtremes = 4;
        const CounterRow &row = rowOf(entry);
        const Variation &variation = entry.run->variations[entry.row];
        RunMean &run = means.emplace_back(
            RunMean{row.mean.orZero().count * entry.scale, variation.noise, &variation.levels, entry.scale});
        if (row.calls.orZero() >= minCallsForExtremes && !row.coarseTick) {
            run.extremes = {row.min.orZero().count * entry.scale, row.max.orZero().count * entry.scale};
        }
    }
    return means;
}

Histogram pooledHistogram(std::span<const CounterInRun> entries)
{
    Histogram histogram;
    for (const CounterInRun &entry : entries) {
        histogram.add(scaledHistogram(entry.run->histograms[entry.row], entry.scale));
    }
    return histogram;
}

std::optional<CounterRow> pooledRow(std::span<const CounterInRun> entries)
{
    if (entries.empty()) {
        return std::nullopt;
    }
    const CounterRow &first = rowOf(entries.front());
    CounterRow row{.id = first.id,
                   .name = first.name,
                   .kind = first.kind,
                   .calls = pooled(entries, &CounterRow::calls, std::plus()),
                   .misses = pooled(entries, &CounterRow::misses, std::plus()),
                   .share = averaged(entries, &CounterRow::share),
                   .total = pooled(entries, &CounterRow::total, std::plus()),
                   .net = pooled(entries, &CounterRow::net, std::plus()),
                   .self = pooled(entries, &CounterRow::self, std::plus()),
                   .mean = averaged(entries, &CounterRow::mean),
                   .min = pooled(entries, &CounterRow::min, std::ranges::min),
                   .max = pooled(entries, &CounterRow::max, std::ranges::max)};
    for (const CounterInRun &entry : entries) {
        row.spansReceived += rowOf(entry).spansReceived;
        row.doubt = std::max(row.doubt, rowOf(entry).doubt);
        if (const std::optional<Cycles> budget = rowOf(entry).budget) {
            row.budget = std::max(row.budget.value_or(Cycles{}), *budget * entry.scale);
        }
        if (const std::optional<Cycles> open = rowOf(entry).openFor.value) {
            row.openFor = {std::max(row.openFor.orZero(), *open * entry.scale)};
        }
    }
    addPercentiles(row, entries);
    return row;
}

} // namespace cyclesight
