#include "gui/overview/counter_cells.h"

#include "analysis/stats/trend.h"
#include "gui/widgets/counter_text.h"

namespace cyclesight {

namespace {

constexpr double unknownSortKey = -std::numeric_limits<double>::max();

std::optional<Figure<Cycles>> durationInColumn(const CounterRow &row, int column)
{
    switch (column) {
    case CounterModel::Mean:
        return row.mean;
    case CounterModel::Min:
        return row.min;
    case CounterModel::Max:
        return row.max;
    case CounterModel::P50:
        return row.p50;
    case CounterModel::P99:
        return row.p99;
    case CounterModel::Total:
        return row.total;
    case CounterModel::Net:
        return row.net;
    case CounterModel::Self:
        return row.self;
    case CounterModel::Budget:
        return Figure<Cycles>{row.budget};
    default:
        return std::nullopt;
    }
}

template <typename Number>
double sortKeyOf(const Figure<Number> &figure)
{
    return figure.value ? static_cast<double>(*figure.value) : unknownSortKey;
}

double sortKeyOf(const Figure<Cycles> &figure)
{
    return figure.value ? figure.value->count : unknownSortKey;
}

} // namespace

ColumnHeading columnHeading(int column)
{
    static const std::array<ColumnHeading, CounterModel::columns> headings{{
        {CounterModel::tr("Counter"), CounterModel::tr("A named piece of code")},
        {CounterModel::tr("Share"), CounterModel::tr("Self time over the time observed")},
        {CounterModel::tr("Calls"), CounterModel::tr("Spans that ended")},
        {CounterModel::tr("Mean"), CounterModel::tr("Mean elapsed time of a call")},
        {CounterModel::tr("Min"), CounterModel::tr("The shortest call")},
        {CounterModel::tr("Max"), CounterModel::tr("The longest call")},
        {CounterModel::tr("p50"), CounterModel::tr("Half of the spans received took no longer")},
        {CounterModel::tr("p99"), CounterModel::tr("99 % of the spans received took no longer")},
        {CounterModel::tr("Total"), CounterModel::tr("Elapsed time of all calls")},
        {CounterModel::tr("Net"), CounterModel::tr("Total, less the time in which interrupts and other tasks ran")},
        {CounterModel::tr("Self"), CounterModel::tr("Net, less the time in counters nested inside")},
        {CounterModel::tr("Budget"), CounterModel::tr("The longest that a call should take")},
        {CounterModel::tr("Misses"), CounterModel::tr("Calls that took longer than the budget")},
        {CounterModel::tr("Stability"),
         CounterModel::tr("Deviation over mean: excellent under 5 %, good under 10 %, fair under 20 %, else poor")},
        {CounterModel::tr("Trend"), CounterModel::tr("The mean over time, and by how much it rose or fell")},
    }};
    return headings.at(column);
}

QString cellText(const CounterRow &row, int column, const ClockRate &rate, TimeUnit unit)
{
    switch (column) {
    case CounterModel::Name:
        return QString::fromStdString(row.name);
    case CounterModel::Share:
        return shareText(row.share);
    case CounterModel::Calls:
        return countText(row.calls);
    case CounterModel::Misses:
        return row.budget || row.misses.orZero() > 0 ? countText(row.misses) : QString();
    case CounterModel::Budget:
        return row.budget ? durationText({row.budget}, rate, unit) : QString();
    case CounterModel::Steadiness:
        return stabilityText(row.stability);
    case CounterModel::Recent:
        return trendText(row.trend);
    default:
        return durationText(durationInColumn(row, column).value_or(Figure<Cycles>{}), rate, unit);
    }
}

QString cellText(const ModuleRow &module, int column, const ClockRate &rate, TimeUnit unit)
{
    switch (column) {
    case CounterModel::Name:
        return QString::fromStdString(module.name);
    case CounterModel::Share:
        return shareText(module.share);
    case CounterModel::Calls:
        return countText(module.calls);
    case CounterModel::Self:
        return durationText(module.self, rate, unit);
    case CounterModel::Misses:
        return module.misses.orZero() > 0 ? countText(module.misses) : QString();
    default:
        return {};
    }
}

QVariant cellSortKey(const CounterRow &row, int column)
{
    switch (column) {
    case CounterModel::Name:
        return QString::fromStdString(row.name);
    case CounterModel::Share:
        return sortKeyOf(row.share);
    case CounterModel::Calls:
        return sortKeyOf(row.calls);
    case CounterModel::Misses:
        return sortKeyOf(row.misses);
    case CounterModel::Steadiness:
        return sortKeyOf(row.variation);
    case CounterModel::Recent:
        return trendText(row.trend).isEmpty() ? 0.0 : row.trend.change;
    default:
        return sortKeyOf(durationInColumn(row, column).value_or(Figure<Cycles>{}));
    }
}

QVariant cellSortKey(const ModuleRow &module, int column)
{
    switch (column) {
    case CounterModel::Name:
        return QString::fromStdString(module.name);
    case CounterModel::Share:
        return sortKeyOf(module.share);
    case CounterModel::Calls:
        return sortKeyOf(module.calls);
    case CounterModel::Self:
        return sortKeyOf(module.self);
    case CounterModel::Misses:
        return sortKeyOf(module.misses);
    default:
        return unknownSortKey;
    }
}

QString cellExplanation(const CounterRow &row, int column, const ClockRate &rate, TimeUnit unit)
{
    QStringList lines;
    if (column == CounterModel::Name) {
        lines.append(QString::fromStdString(row.name));
        lines.append(counterRemarks(row));
    } else if (column == CounterModel::Calls) {
        lines.append(CounterModel::tr("Single spans received: %1").arg(countText({row.spansReceived})));
    } else if (column == CounterModel::Share && row.self.value) {
        lines.append(CounterModel::tr("Self time: %1").arg(durationText(row.self, rate, unit)));
    } else if (column == CounterModel::Misses && row.budget) {
        lines.append(CounterModel::tr("Budget: %1").arg(durationText({row.budget}, rate, unit)));
    } else if (column == CounterModel::Steadiness && row.variation.value) {
        lines.append(CounterModel::tr("Deviation: %1, which is %2 of the mean")
                         .arg(durationText(row.deviation, rate, unit), shareText(row.variation)));
    } else if (const std::optional<Figure<Cycles>> duration = durationInColumn(row, column)) {
        if (duration->value && rate.cyclesKnown && rate.secondsKnown) {
            lines.append(durationText(*duration, rate, TimeUnit::Time) + " = " +
                         durationText(*duration, rate, TimeUnit::Cycles));
        }
        if (column == CounterModel::Max && row.maxAt) {
            lines.append(CounterModel::tr("At %1. Double-click to go there.").arg(momentText(*row.maxAt)));
        }
    }
    return lines.join('\n');
}

} // namespace cyclesight
