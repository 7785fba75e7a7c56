#include "charts/describe/system_charts.h"

#include "analysis/system/system.h"
#include "charts/describe/counter_charts.h"
#include "text/system_text.h"

#include <QObject>

#include <algorithm>
#include <iterator>

namespace cyclesight {
namespace {

TimeChart stackedChart(const Load &load, std::span<const LoadSeries> layers, const ChartOptions &options)
{
    TimeChart chart{.quantity = Quantity::Share,
                    .range = load.range,
                    .gaps = load.gaps,
                    .reboots = load.reboots,
                    .selection = options.selection,
                    .marker = options.marker,
                    .stacked = true};
    std::vector<double> below(load.columns.size());
    for (const LoadSeries &layer : layers) {
        TimeChart::Series series{{layer.counter, loadSeriesName(layer)}};
        for (std::size_t index = 0; index < load.columns.size(); ++index) {
            const TimeRange column = load.columns[index];
            const bool afterGap = index > 0 && load.columns[index - 1].to < column.from;
            const double top = below[index] + layer.shares[index];
            const TimeChart::Point point{column.from, layer.shares[index], std::exchange(below[index], top), top,
                                         afterGap};
            series.points.push_back(point);
            if (index + 1 == load.columns.size() || column.to < load.columns[index + 1].from) {
                series.points.push_back({column.to, point.value, point.min, point.max});
            }
        }
        chart.series.push_back(std::move(series));
    }
    // A high load is shown on a scale up to 100 %. A light load would be invisible on that scale.
    constexpr double busy = 0.4;
    if (std::ranges::any_of(below, [](double sum) { return sum > busy; })) {
        chart.minValueRange = {0, 1};
    }
    return chart;
}

std::vector<ChartDescription> describeCores(const Load &load, const ChartOptions &options)
{
    std::vector<ChartDescription> charts;
    for (const LoadSeries &core : load.series) {
        TimeChart chart = stackedChart(load, {&core, 1}, options);
        chart.series.front().counterLabel.counter = noCounter;
        chart.minValueRange = {0, 1};
        charts.push_back({loadSeriesName(core),
                          load.idleKnown ? QObject::tr("all but idle") : QObject::tr("in measured code"),
                          QObject::tr("No report covers this time range."), std::move(chart)});
    }
    return charts;
}

std::vector<ChartDescription> describeValues(const Session &session, const History &history,
                                             const ChartOptions &options)
{
    std::vector<ChartDescription> charts;
    for (const HistorySeries &series : history.series) {
        const Counter &counter = session.counter(series.counter);
        const bool heap = counter.kind == CounterKind::Heap;
        const QString name = heap ? QObject::tr("Heap in use") : QString::fromStdString(counter.name);
        TimeChart::Series line{{series.counter, name}};
        for (const HistoryPoint &point : series.points) {
            line.points.push_back({point.at, point.mean.count, point.min.count, point.max.count, point.afterGap});
        }
        charts.push_back({name, heap ? heapText(session) : QString(), QObject::tr("No reading in this time range."),
                          TimeChart{.quantity = heap ? Quantity::Bytes : Quantity::Number,
                                    .range = history.range,
                                    .series = {std::move(line)},
                                    .gaps = history.gaps,
                                    .reboots = history.reboots,
                                    .selection = options.selection,
                                    .marker = options.marker}});
    }
    return charts;
}

} // namespace

ChartDescription describeStages(const Sequence &sequence, const ClockRate &rate, const ChartOptions &options)
{
    const DurationAxis axis{rate, options.unit};
    WaterfallChart chart{.quantity = axis.quantity()};
    for (const StageRow &stage : sequence.stages) {
        chart.rows.push_back({{stage.id, QString::fromStdString(stage.name)},
                              axis.value(stage.start),
                              axis.value(stage.delta.orZero()),
                              axis.text(stage.delta),
                              {{QObject::tr("delta"), axis.text(stage.delta), shareText(stage.share)},
                               {QObject::tr("since start"), axis.text(stage.sinceStart)},
                               {QObject::tr("min"), axis.text(stage.min)},
                               {QObject::tr("max"), axis.text(stage.max)}},
                              stage.slowest});
    }
    const QString name = QString::fromStdString(sequence.name);
    if (name.isEmpty()) {
        return {QObject::tr("Stages"),
                {},
                QObject::tr("A sequence appears here as a waterfall: call PERF_SEQUENCE_START, then PERF_STAGE "
                            "at the end of each stage, then PERF_SEQUENCE_STOP."),
                std::move(chart)};
    }
    return {name, sequenceSummary(sequence, rate, options.unit),
            QObject::tr("No stage of this sequence ended in this time range."), std::move(chart), options.selected};
}

ChartDescription describeRuns(const Session &session, const Sequence &sequence, TimeRange range, int columns,
                              const ChartOptions &options)
{
    constexpr std::size_t maxLines = 8;
    std::vector<StageRow> stages = sequence.stages;
    // After a seek back, the sequence may for a moment have stages that the snapshot does not.
    std::erase_if(stages, [&](const StageRow &stage) { return indexOf(stage.id) >= session.counterCount(); });
    std::ranges::stable_sort(stages, std::greater(), [&](const StageRow &stage) {
        return std::pair(stage.id == options.selected, stage.delta.orZero().count);
    });
    stages.resize(std::min(stages.size(), maxLines));
    std::ranges::stable_sort(stages, {}, [](const StageRow &stage) { return stage.start.count; });
    std::vector<CounterId> counters;
    std::ranges::transform(stages, std::back_inserter(counters), &StageRow::id);
    ChartDescription chart = describeHistory(session, makeHistory(session, counters, range, columns), options);
    for (std::size_t index = 0; index < stages.size(); ++index) {
        std::get<TimeChart>(chart.content).series[index].counterLabel.name = QString::fromStdString(stages[index].name);
    }
    chart.title = QObject::tr("Run by run");
    chart.placeholder = QObject::tr("The sequence did not run in the time shown.");
    return chart;
}

Sequence sequenceToShow(const std::vector<Sequence> &sequences, CounterId counter)
{
    auto found = std::ranges::find_if(sequences, [counter](const Sequence &sequence) {
        return (sequence.whole && sequence.whole->id == counter) ||
               std::ranges::count(sequence.stages, counter, &StageRow::id) != 0;
    });
    if (found == sequences.end()) {
        found = std::ranges::find_if(sequences, [](const Sequence &sequence) { return !sequence.stages.empty(); });
    }
    return found != sequences.end() ? *found : Sequence{};
}

ChartDescription describeLoad(const Load &load, const ChartOptions &options)
{
    QString caption = QObject::tr("self time of each counter");
    if (load.by == LoadBy::Context) {
        caption = load.idleKnown ? QObject::tr("by task and interrupt; the rest is idle")
                                 : QObject::tr("by context; the rest is idle or unmeasured");
    }
    return {QObject::tr("CPU load"), caption,
            QObject::tr("The load appears here once the board reports measured code, interrupts or tasks."),
            stackedChart(load, load.series, options), options.selected};
}

std::vector<ChartDescription> describeStrips(const Session &session, std::span<const CounterId> values, TimeRange range,
                                             int width, const ChartOptions &options)
{
    std::vector<ChartDescription> charts;
    // Only a board's totals tell which core a counter's time was spent on.
    const auto hasCoreTotals = [](const Boot &boot) { return boot.cores > 1 && boot.probe.capabilities.totals; };
    if (std::ranges::any_of(session.boots(), hasCoreTotals)) {
        charts = describeCores(makeLoad(session, LoadBy::Core, range, loadColumns(width)), options);
    }
    std::ranges::move(describeValues(session, makeValueHistory(session, values, range, width / 2), options),
                      std::back_inserter(charts));
    return charts;
}

} // namespace cyclesight
