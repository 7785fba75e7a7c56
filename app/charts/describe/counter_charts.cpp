#include "charts/describe/counter_charts.h"

#include "analysis/compare/run_comparison.h"
#include "analysis/stats/periods.h"
#include "charts/model/axis_scale.h"
#include "text/budget_text.h"
#include "text/comparison_text.h"

#include <QObject>

#include <algorithm>
#include <tuple>

namespace cyclesight {
namespace {

/// Beyond this ratio a linear axis presses the smaller values flat.
constexpr double widestLinearRatio = 50;

/// No more rows fit into the tallest picture that can be saved.
constexpr std::size_t maxChartRows = 450;

/// The least value above 0, and the greatest.
struct PositiveValues {
    ValueRange range;

    void include(double value)
    {
        if (value > 0) {
            range = {range.low > 0 ? std::min(range.low, value) : value, std::max(range.high, value)};
        }
    }
    bool wantLogScale() const { return range.high > widestLinearRatio * range.low; }
};

PositiveValues positiveValuesOf(const TimeChart &chart)
{
    PositiveValues values;
    for (const TimeChart::Series &series : chart.series) {
        for (const TimeChart::Point &point : series.points) {
            values.include(point.min > 0 ? point.min : point.value);
            values.include(point.max);
        }
    }
    return values;
}

CounterLabel labelOf(const CounterRow &row)
{
    return {row.id, QString::fromStdString(row.name)};
}

CounterLabel labelOf(const Session &session, CounterId counter)
{
    return {counter, QString::fromStdString(session.counter(counter).name)};
}

/// Keeps the `count` rows with the greatest keys, greatest first. Rows with equal keys keep the table's order.
template <typename KeyOf>
void keepGreatest(std::vector<const CounterRow *> &rows, std::size_t count, KeyOf keyOfRow)
{
    const auto end = rows.begin() + static_cast<std::ptrdiff_t>(std::min(count, rows.size()));
    std::ranges::partial_sort(rows, end, std::greater(), [&](const CounterRow *row) {
        return std::pair(keyOfRow(*row), -static_cast<std::int64_t>(indexOf(row->id)));
    });
    rows.erase(end, rows.end());
}

/// The rows with the longest means. `moreRows` gets the number of the other rows that have a mean.
std::vector<const CounterRow *> rowsByMean(const Table &table, std::size_t &moreRows)
{
    std::vector<const CounterRow *> rows;
    for (const CounterRow &row : table.rows) {
        if (row.mean.value) {
            rows.push_back(&row);
        }
    }
    moreRows = rows.size() - std::min(rows.size(), maxChartRows);
    keepGreatest(rows, maxChartRows, [](const CounterRow &row) { return row.mean.orZero().count; });
    return rows;
}

QString sliceName(const Table &table, const Slice &slice)
{
    switch (slice.kind) {
    case Slice::Kind::Counter:
        if (const TaskRow *task = table.findTask(slice.counter)) {
            return QString::fromStdString(task->name);
        }
        return labelOf(*table.find(slice.counter)).name;
    case Slice::Kind::Other:
        return QObject::tr("other");
    case Slice::Kind::Idle:
        return QObject::tr("idle");
    case Slice::Kind::Unmeasured:
        break;
    }
    return QObject::tr("unmeasured");
}

QString captionFor(const QString &caption, bool logScale)
{
    return logScale ? QObject::tr("%1, log scale").arg(caption) : caption;
}

/// Adds one budget to the charts that can show it.
struct BudgetMarker {
    const BudgetResult &budget;
    Cycles limit;
    const ClockRate &rate;

    void addTo(TimeChart &chart) const
    {
        for (TimeChart::Series &series : chart.series) {
            if (series.counterLabel.counter == budget.counter && budget.figure == BudgetFigure::Max) {
                series.budget = value(chart.quantity);
            } else if (series.counterLabel.counter == budget.counter) {
                series.otherBudgets.push_back({value(chart.quantity), label(chart.quantity), isBroken()});
            }
        }
    }

    void addTo(HistogramChart &chart) const
    {
        const double at = value(chart.quantity);
        const bool inView = !chart.edges.empty() && chart.edges.front() <= at && at <= chart.edges.back();
        for (HistogramChart::Series &series : chart.series) {
            if (inView && series.counterLabel.counter == budget.counter) {
                series.marks.insert(std::ranges::upper_bound(series.marks, at, {}, &HistogramChart::Mark::value),
                                    {at, QObject::tr("%1 budget").arg(keyOf(budget.figure))});
            }
        }
    }

private:
    bool isBroken() const { return budget.state == BudgetResult::State::Broken; }
    double value(Quantity quantity) const
    {
        return quantity == Quantity::CycleCount ? limit.count : rate.seconds(limit).count();
    }
    QString label(Quantity quantity) const
    {
        return (isBroken() ? QObject::tr("%1 budget %2 missed") : QObject::tr("%1 budget %2"))
            .arg(keyOf(budget.figure), valueText(quantity, value(quantity)));
    }
};

} // namespace

ChartDescription describeHistory(const Session &session, const History &history, const ChartOptions &options)
{
    const DurationAxis axis{history.rate, options.unit};
    TimeChart chart{.quantity = axis.quantity(),
                    .range = history.range,
                    .gaps = history.gaps,
                    .reboots = history.reboots,
                    .selection = options.selection,
                    .marker = options.marker};
    for (const HistorySeries &series : history.series) {
        TimeChart::Series line{labelOf(session, series.counter), {}, axis.value(series.budget), series.sampled};
        line.points.reserve(series.points.size());
        for (const HistoryPoint &point : series.points) {
            line.points.push_back(
                {point.at, axis.value(point.mean), axis.value(point.min), axis.value(point.max), point.afterGap});
        }
        chart.series.push_back(std::move(line));
    }
    chart.logScale = options.logScale ? *options.logScale : positiveValuesOf(chart).wantLogScale();
    const QString caption = std::ranges::any_of(history.series, &HistorySeries::sampled)
                                ? QObject::tr("mean and min–max of the spans that arrived")
                                : QObject::tr("mean and min–max per call");
    return {QObject::tr("History"), captionFor(caption, chart.logScale),
            QObject::tr("Lines appear here once calls end in this time range."), std::move(chart), options.selected};
}

ChartDescription describePeriods(const Session &session, CounterId counter, TimeRange range, int columns,
                                 const ChartOptions &options)
{
    const History history = indexOf(counter) < session.counterCount()
                                ? makePeriodHistory(session, counter, range, columns)
                                : historyWithoutSeries(session, range);
    ChartDescription description = describeHistory(session, history, options);
    description.title = QObject::tr("Period");
    description.caption = captionFor(std::ranges::any_of(history.series, &HistorySeries::sampled)
                                         ? QObject::tr("start to start, of the spans that arrived")
                                         : QObject::tr("mean and min–max from start to start"),
                                     std::get<TimeChart>(description.content).logScale);
    description.placeholder = QObject::tr("A period needs PERF_SetPeriod, or two spans in a row.");
    return description;
}

CounterId periodCounter(const Table &table, CounterId selected)
{
    const auto best = std::ranges::max_element(table.rows, {}, [selected](const CounterRow &row) {
        const Periodicity &periodicity = row.periodicity;
        return std::tuple(row.id == selected, periodicity.late, periodicity.allowed.has_value(), periodicity.regular,
                          row.share.orZero());
    });
    return best != table.rows.end() ? best->id : noCounter;
}

std::vector<ChartDescription> describeHistories(const Session &session, const History &history,
                                                const ChartOptions &options)
{
    ChartDescription frame = describeHistory(session, history, options);
    auto &shared = std::get<TimeChart>(frame.content);
    PositiveValues values = positiveValuesOf(shared);
    const std::vector<TimeChart::Series> lines = std::exchange(shared.series, {});
    for (const TimeChart::Series &line : lines) {
        values.include(line.budget.value_or(0));
    }
    shared.minValueRange = values.range;
    frame.selected = noCounter;
    std::vector<ChartDescription> charts(lines.size(), frame);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        charts[index].title = lines[index].counterLabel.name;
        std::get<TimeChart>(charts[index].content).series = {lines[index]};
    }
    return charts;
}

ChartDescription describePie(const Table &table, const ChartOptions &options)
{
    PieChart chart;
    for (const Slice &slice : makeSlices(table, options.bottleneckShare)) {
        chart.slices.push_back({.counterLabel = {slice.counter, sliceName(table, slice)},
                                .share = slice.share.orZero(),
                                .figure = shareText(slice.share),
                                .highlighted = slice.bottleneck,
                                .remainder = slice.kind == Slice::Kind::Unmeasured || slice.kind == Slice::Kind::Idle,
                                .idle = slice.kind == Slice::Kind::Idle});
    }
    const QString caption = std::ranges::any_of(chart.slices, &PieChart::Slice::highlighted)
                                ? QObject::tr("self time, ▲ over %1").arg(shareText({options.bottleneckShare}))
                                : QObject::tr("self time");
    return {QObject::tr("Where the time goes"), caption,
            table.calls == 0 ? QObject::tr("Shares of the CPU appear here once calls are measured.")
                             : QObject::tr("This input does not tell the shares of the CPU."),
            std::move(chart), options.selected};
}

ChartDescription describeBars(const Table &table, const ChartOptions &options)
{
    const DurationAxis axis{table.rate, options.unit};
    BarChart chart{.quantity = axis.quantity()};
    for (const CounterRow *row : rowsByMean(table, chart.moreRows)) {
        chart.rows.push_back({labelOf(*row), axis.value(row->mean.orZero()), axis.text(row->mean)});
    }
    return {QObject::tr("Mean time"), QObject::tr("per call"),
            QObject::tr("Mean times appear here once calls are measured."), std::move(chart), options.selected};
}

ChartDescription describeRange(const Table &table, const ChartOptions &options)
{
    const DurationAxis axis{table.rate, options.unit};
    RangeChart chart{.quantity = axis.quantity()};
    PositiveValues values;
    for (const CounterRow *row : rowsByMean(table, chart.moreRows)) {
        const Cycles mean = row->mean.orZero();
        chart.rows.push_back({.counterLabel = labelOf(*row),
                              .min = axis.value(row->min.value.value_or(mean)),
                              .mean = axis.value(mean),
                              .max = axis.value(row->max.value.value_or(mean)),
                              .minFigure = axis.text(row->min),
                              .meanFigure = axis.text(row->mean),
                              .maxFigure = axis.text(row->max),
                              .budget = axis.value(row->budget),
                              .maxAt = row->maxAt});
        values.include(chart.rows.back().mean);
        values.include(chart.rows.back().max);
    }
    chart.logScale = values.wantLogScale();
    const QString caption = captionFor(QObject::tr("per call"), chart.logScale);
    return {QObject::tr("Min, mean and max"), caption,
            QObject::tr("The fastest and slowest calls appear here once calls are measured."), std::move(chart),
            options.selected};
}

ChartDescription describeHistogram(const Session &session, const Distribution &histogram, const ChartOptions &options)
{
    const DurationAxis axis{histogram.rate, options.unit};
    HistogramChart chart{.quantity = axis.quantity(), .logScale = histogram.logarithmic};
    for (const Cycles edge : histogram.edges) {
        chart.edges.push_back(axis.value(edge));
    }
    for (const HistogramSeries &series : histogram.series) {
        HistogramChart::Series bins{labelOf(session, series.counter), series.counts, series.fractions};
        const auto mark = [&](const QString &name, const Figure<Cycles> &figure) {
            if (figure.value) {
                bins.marks.push_back({axis.value(*figure.value), name + ' ' + axis.text(figure)});
            }
        };
        mark("p50", series.p50);
        mark("p99", series.p99);
        mark(QObject::tr("max"), series.max);
        chart.series.push_back(std::move(bins));
    }
    const std::uint64_t spans = histogram.series.empty() ? 0 : histogram.series.front().spans;
    const QString caption = histogram.series.size() != 1 ? QObject::tr("of each counter's spans")
                            : spans == 1                 ? QObject::tr("of 1 span")
                                                         : QObject::tr("of %1 spans").arg(countText({spans}));
    const QString placeholder =
        histogram.series.empty()
            ? QObject::tr("Select a counter to see how its times are spread.")
            : QObject::tr("No single spans have arrived here. A histogram needs them; the totals do not.");
    return {QObject::tr("Distribution"), captionFor(caption, chart.logScale), placeholder, std::move(chart),
            options.selected};
}

ChartDescription describeChangedTimes(const RunComparison &comparison, const std::string &name, TimeUnit unit)
{
    const CounterChange *change = comparison.find(name);
    if (change == nullptr) {
        return {.placeholder = QObject::tr("Select a counter to see its times before and after.")};
    }
    // Any counter that a session has will do here, since the labels are replaced.
    const auto hasCounters = [](const auto &run) { return run->session.counterCount() != 0; };
    const Session &session =
        (*std::ranges::find_if(change->after ? comparison.after : comparison.before, hasCounters))->session;
    Distribution histogram = overlaidHistograms(comparison, name);
    for (HistogramSeries &series : histogram.series) {
        series.counter = CounterId{0};
    }
    ChartDescription description = describeHistogram(session, histogram, {.unit = unit});
    std::vector<HistogramChart::Series> &series = std::get<HistogramChart>(description.content).series;
    const CounterId counter = change->counter != noCounter ? change->counter : standInCounter(0);
    series.at(0).counterLabel = {outlineOf(counter), QObject::tr("before")};
    series.at(1).counterLabel = {counter, QObject::tr("after")};
    description.title = QString::fromStdString(name);
    description.caption = verdictText(change->judgement.verdict);
    if (change->changes.mean.value) {
        description.caption += QObject::tr(", mean %1").arg(changeText(change->changes.mean));
    }
    return description;
}

ChartDescription withBudgetLines(ChartDescription description, const std::vector<BudgetResult> &budgets,
                                 const ClockRate &rate)
{
    for (const BudgetResult &budget : budgets) {
        const std::optional<Cycles> limit = budget.limit.inCycles(rate);
        if (!limit || budget.counter == noCounter || budget.figure > BudgetFigure::Share) {
            continue;
        }
        const BudgetMarker line{budget, *limit, rate};
        if (auto *history = std::get_if<TimeChart>(&description.content)) {
            line.addTo(*history);
        } else if (auto *histogram = std::get_if<HistogramChart>(&description.content)) {
            line.addTo(*histogram);
        }
    }
    return description;
}

std::vector<CounterId> historyCounters(const Table &table, CounterId selected, std::size_t most)
{
    std::vector<const CounterRow *> rows;
    for (const CounterRow &row : table.rows) {
        if (row.mean.value || row.id == selected) {
            rows.push_back(&row);
        }
    }
    keepGreatest(rows, most, [selected](const CounterRow &row) {
        return std::tuple(row.id == selected, row.misses.orZero() > 0, row.share.orZero(), row.total.orZero().count);
    });
    std::vector<CounterId> counters(rows.size());
    std::ranges::transform(rows, counters.begin(), &CounterRow::id);
    std::ranges::sort(counters);
    return counters;
}

std::vector<CounterId> histogramCounters(const Table &table, CounterId selected)
{
    const auto chosen = selected != noCounter ? selected : makeHeadline(table).largest;
    return chosen ? std::vector{*chosen} : historyCounters(table, noCounter, 1);
}

} // namespace cyclesight
