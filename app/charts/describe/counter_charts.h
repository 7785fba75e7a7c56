#pragma once

#include "analysis/budgets/budget_check.h"
#include "analysis/stats/distribution.h"
#include "analysis/stats/history.h"
#include "analysis/stats/shares.h"
#include "charts/model/chart_description.h"
#include "text/figure_text.h"

/// The statistics of counters as charts, each with its title and placeholder. Any thread may call these.
namespace cyclesight {

struct RunComparison;

/// Turns cycles into an axis' numbers.
struct DurationAxis {
    ClockRate rate;
    TimeUnit unit = TimeUnit::Time;

    bool inCycles() const { return showsCycles(rate, unit); }
    Quantity quantity() const { return inCycles() ? Quantity::CycleCount : Quantity::Duration; }
    double value(Cycles cycles) const { return inCycles() ? cycles.count : rate.seconds(cycles).count(); }
    std::optional<double> value(const std::optional<Cycles> &cycles) const
    {
        return cycles ? std::optional(value(*cycles)) : std::nullopt;
    }
    QString text(const Figure<Cycles> &figure) const { return durationText(figure, rate, unit); }
};

struct ChartOptions {
    TimeUnit unit = TimeUnit::Time;
    /// For the history's value axis. If unset, it is logarithmic where the values span more than a factor of 50.
    std::optional<bool> logScale;
    double bottleneckShare = defaultBottleneckShare;
    CounterId selected = noCounter;
    std::optional<TimeRange> selection;
    std::optional<Seconds> marker;
};

ChartDescription describeHistory(const Session &session, const History &history, const ChartOptions &options = {});
/// The time from one start of the counter to the next. It may be `noCounter`.
ChartDescription describePeriods(const Session &session, CounterId counter, TimeRange range, int columns,
                                 const ChartOptions &options = {});
/// The selected counter, or else the one whose period matters most.
CounterId periodCounter(const Table &table, CounterId selected = noCounter);
/// One chart per series, all on the same axes.
std::vector<ChartDescription> describeHistories(const Session &session, const History &history,
                                                const ChartOptions &options = {});
ChartDescription describePie(const Table &table, const ChartOptions &options = {});
ChartDescription describeBars(const Table &table, const ChartOptions &options = {});
ChartDescription describeRange(const Table &table, const ChartOptions &options = {});
ChartDescription describeHistogram(const Session &session, const Distribution &histogram,
                                   const ChartOptions &options = {});

/// The counter's histograms, overlaid: grey before, and in its own colour after.
ChartDescription describeChangedTimes(const RunComparison &comparison, const std::string &name, TimeUnit unit);

/// The counters worth a line in the history, in the table's order: the selected one, those that missed a budget, then
/// the largest by share.
std::vector<CounterId> historyCounters(const Table &table, CounterId selected = noCounter, std::size_t most = 8);
/// The selected counter, or else the largest; none if no counter has calls.
std::vector<CounterId> histogramCounters(const Table &table, CounterId selected = noCounter);

/// The chart with a line for each budget of time that one of its counters has. Histories and histograms take them.
ChartDescription withBudgetLines(ChartDescription description, const std::vector<BudgetResult> &budgets,
                                 const ClockRate &rate);

} // namespace cyclesight
