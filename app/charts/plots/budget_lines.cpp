#include "charts/plots/budget_lines.h"

#include "charts/plots/axis_scale.h"

#include <QCoreApplication>

namespace cyclesight {
namespace {

struct BudgetLine {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::ChartWording)

public:
    const BudgetResult &budget;
    Cycles limit;
    const ClockRate &rate;

    void addTo(TimeChart &chart) const
    {
        for (TimeChart::Series &series : chart.series) {
            if (series.subject.counter == budget.counter && budget.figure == Budgeted::Max) {
                series.budget = value(chart.quantity);
            } else if (series.subject.counter == budget.counter) {
                series.otherBudgets.push_back({value(chart.quantity), label(chart.quantity), isBroken()});
            }
        }
    }

    void addTo(HistogramChart &chart) const
    {
        const double at = value(chart.quantity);
        const bool inView = !chart.edges.empty() && chart.edges.front() <= at && at <= chart.edges.back();
        for (HistogramChart::Series &series : chart.series) {
            if (inView && series.subject.counter == budget.counter) {
                series.marks.insert(std::ranges::upper_bound(series.marks, at, {}, &HistogramChart::Mark::value),
                                    {at, tr("%1 budget").arg(keyOf(budget.figure))});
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
        return (isBroken() ? tr("%1 budget %2 missed") : tr("%1 budget %2"))
            .arg(keyOf(budget.figure), valueText(quantity, value(quantity)));
    }
};

} // namespace

ChartDescription withBudgetLines(ChartDescription description, const std::vector<BudgetResult> &budgets,
                                 const ClockRate &rate)
{
    for (const BudgetResult &budget : budgets) {
        const std::optional<Cycles> limit = budget.limit.inCycles(rate);
        if (!limit || budget.counter == noCounter) {
            continue;
        }
        const BudgetLine line{budget, *limit, rate};
        if (auto *history = std::get_if<TimeChart>(&description.content)) {
            line.addTo(*history);
        } else if (auto *histogram = std::get_if<HistogramChart>(&description.content)) {
            line.addTo(*histogram);
        }
    }
    return description;
}

} // namespace cyclesight
