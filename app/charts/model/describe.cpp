#include "charts/model/describe.h"

#include "charts/model/chart_wording.h"
#include "charts/plots/duration_axis.h"

namespace cyclesight {
namespace {

/// Beyond this ratio a linear axis presses the smaller values flat.
constexpr double widestLinearRatio = 50;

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

Subject subjectOf(const CounterRow &row)
{
    return {row.id, QString::fromStdString(row.name)};
}

Subject subjectOf(const Session &session, CounterId counter)
{
    return {counter, QString::fromStdString(session.counter(counter).name)};
}

std::vector<const CounterRow *> rowsByMean(const Table &table)
{
    std::vector<const CounterRow *> rows;
    for (const CounterRow &row : table.rows) {
        if (row.mean.value) {
            rows.push_back(&row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [](const CounterRow *row) { return row->mean.orZero().count; });
    return rows;
}

QString sliceName(const Table &table, const Slice &slice)
{
    switch (slice.kind) {
    case Slice::Kind::Counter:
        return subjectOf(*table.find(slice.counter)).name;
    case Slice::Kind::Other:
        return ChartWording::tr("other");
    case Slice::Kind::Idle:
        return ChartWording::tr("idle");
    case Slice::Kind::Unmeasured:
        break;
    }
    return ChartWording::tr("unmeasured");
}

QString captionFor(const QString &caption, bool logScale)
{
    return logScale ? ChartWording::tr("%1, log scale").arg(caption) : caption;
}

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
        TimeChart::Series line{subjectOf(session, series.counter), {}, axis.value(series.budget), series.sampled};
        line.points.reserve(series.points.size());
        for (const HistoryPoint &point : series.points) {
            line.points.push_back(
                {point.at, axis.value(point.mean), axis.value(point.min), axis.value(point.max), point.afterGap});
        }
        chart.series.push_back(std::move(line));
    }
    chart.logScale = options.logScale ? *options.logScale : positiveValuesOf(chart).wantLogScale();
    const QString caption = std::ranges::any_of(history.series, &HistorySeries::sampled)
                                ? ChartWording::tr("mean and min–max of the spans that arrived")
                                : ChartWording::tr("mean and min–max of a call");
    return {ChartWording::tr("History"), captionFor(caption, chart.logScale),
            ChartWording::tr("Lines appear here once calls end in this time range."), std::move(chart),
            options.selected};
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
    shared.alsoCovers = values.range;
    frame.selected = noCounter;
    std::vector<ChartDescription> charts(lines.size(), frame);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        charts[index].title = lines[index].subject.name;
        std::get<TimeChart>(charts[index].content).series = {lines[index]};
    }
    return charts;
}

ChartDescription describePie(const Table &table, const ChartOptions &options)
{
    PieChart chart;
    for (const Slice &slice : makeSlices(table, options.bottleneckShare)) {
        chart.slices.push_back({.subject = {slice.counter, sliceName(table, slice)},
                                .share = slice.share.orZero(),
                                .figure = shareText(slice.share),
                                .highlighted = slice.bottleneck,
                                .vacant = slice.kind == Slice::Kind::Unmeasured || slice.kind == Slice::Kind::Idle});
    }
    const QString caption = std::ranges::any_of(chart.slices, &PieChart::Slice::highlighted)
                                ? ChartWording::tr("self time, ▲ over %1").arg(shareText({options.bottleneckShare}))
                                : ChartWording::tr("self time");
    return {ChartWording::tr("Where the time goes"), caption,
            table.calls == 0 ? ChartWording::tr("Shares of the CPU appear here once calls are measured.")
                             : ChartWording::tr("This input does not tell the shares of the CPU."),
            std::move(chart), options.selected};
}

ChartDescription describeBars(const Table &table, const ChartOptions &options)
{
    const DurationAxis axis{table.rate, options.unit};
    BarChart chart{.quantity = axis.quantity()};
    for (const CounterRow *row : rowsByMean(table)) {
        chart.rows.push_back({subjectOf(*row), axis.value(row->mean.orZero()), axis.text(row->mean)});
    }
    return {ChartWording::tr("Mean time"), ChartWording::tr("of a call"),
            ChartWording::tr("Mean times appear here once calls are measured."), std::move(chart), options.selected};
}

ChartDescription describeRange(const Table &table, const ChartOptions &options)
{
    const DurationAxis axis{table.rate, options.unit};
    RangeChart chart{.quantity = axis.quantity()};
    PositiveValues values;
    for (const CounterRow *row : rowsByMean(table)) {
        const Cycles mean = row->mean.orZero();
        chart.rows.push_back({.subject = subjectOf(*row),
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
    const QString caption = captionFor(ChartWording::tr("of a call"), chart.logScale);
    return {ChartWording::tr("Min, mean and max"), caption,
            ChartWording::tr("The fastest and slowest calls appear here once calls are measured."), std::move(chart),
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
        HistogramChart::Series bins{subjectOf(session, series.counter), series.counts, series.fractions};
        const auto mark = [&](const QString &name, const Figure<Cycles> &figure) {
            if (figure.value) {
                bins.marks.push_back({axis.value(*figure.value), name + ' ' + axis.text(figure)});
            }
        };
        mark("p50", series.p50);
        mark("p99", series.p99);
        chart.series.push_back(std::move(bins));
    }
    const std::uint64_t spans = histogram.series.empty() ? 0 : histogram.series.front().spans;
    const QString caption = histogram.series.size() != 1 ? ChartWording::tr("of each counter's spans")
                            : spans == 1                 ? ChartWording::tr("of 1 span")
                                                         : ChartWording::tr("of %1 spans").arg(countText({spans}));
    const QString placeholder =
        histogram.series.empty()
            ? ChartWording::tr("Select a counter to see how its times are spread.")
            : ChartWording::tr("No single spans have arrived here. A histogram needs them; the totals do not.");
    return {ChartWording::tr("Distribution"), captionFor(caption, chart.logScale), placeholder, std::move(chart),
            options.selected};
}

} // namespace cyclesight
