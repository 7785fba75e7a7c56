#include "analysis/budgets/budget_check.h"

#include "analysis/budgets/nearest_name.h"
#include "text/figure_text.h"
#include "text/limit_text.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

QString missingCounterText(const CounterBudget &budget, const Table &table)
{
    QStringList names;
    for (const CounterRow &row : table.rows) {
        names.append(QString::fromStdString(row.name));
    }
    const QString name = QString::fromStdString(budget.name);
    const QString text = budget.line == 0 ? Phrases::tr("There is no counter \"%1\".").arg(name)
                                          : Phrases::tr("There is no counter \"%1\" (line %2 of the budgets).")
                                                .arg(name, QString::number(budget.line));
    const std::optional<QString> nearest = nearestName(name, names);
    return nearest ? Phrases::tr("%1 Did you mean \"%2\"?").arg(text, *nearest) : text;
}

void settle(BudgetResult &result, double used)
{
    result.state = used > 1 ? BudgetResult::State::Broken : BudgetResult::State::Kept;
    if (used > 1) {
        // Rounded figures can look equal to their limit, so the excess is spelt out.
        const double excess = (used - 1) * 100;
        result.explanation = Phrases::tr("The %1 of %2 is %3, which is %4 % over its budget of %5.")
                                 .arg(keyOf(result.figure), QString::fromStdString(result.name), result.measured,
                                      excess < 10 ? QString::number(excess, 'g', 2) : QString::number(excess, 'f', 0),
                                      limitText(result.limit));
    }
}

void checkShare(BudgetResult &result, const CounterRow &row)
{
    if (!row.share.value) {
        result.explanation = Phrases::tr("The share of %1 is not known.").arg(QString::fromStdString(row.name));
        return;
    }
    result.measured = shareText(row.share);
    // A share is a quotient of rounded times.
    settle(result, *row.share.value * 100 / result.limit.amount * (1 - 1e-12));
}

/// A p99 needs about a hundred spans, or all of them.
bool hasSoundP99(const CounterRow &row)
{
    return row.p99.value &&
           (!row.p99.estimated || row.spansReceived >= std::min<std::uint64_t>(100, row.calls.orZero()));
}

void checkTime(BudgetResult &result, const CounterRow &row, const Table &table, Cycles limit)
{
    const TimeUnit unit = result.limit.unit == Limit::Unit::ClockCycles ? TimeUnit::Cycles : TimeUnit::Time;
    Figure<Cycles> figure = result.figure == Budgeted::Max    ? row.max
                            : result.figure == Budgeted::Mean ? row.mean
                                                              : row.p99;
    QString bound;
    if (result.figure == Budgeted::P99 && !hasSoundP99(row)) {
        // The extremes are exact without any span, and may decide it.
        const bool surelyKept = row.max.orZero() <= limit;
        if (!surelyKept && row.min.orZero() <= limit) {
            result.explanation = Phrases::tr("The p99 of %1 is not known, because too few of its spans arrived (%2).")
                                     .arg(QString::fromStdString(row.name), countText({row.spansReceived}));
            return;
        }
        figure = surelyKept ? row.max : row.min;
        bound = surelyKept ? "≤ " : "≥ ";
    }
    if (result.figure == Budgeted::Max && row.openSince) {
        // A call that hangs is in no report.
        const Cycles running = table.rate.cycles(table.range.to - *row.openSince);
        if (running > std::max(limit, figure.orZero())) {
            figure = {running, true};
            bound = "≥ ";
        }
    }
    result.measured = bound + durationText(figure, table.rate, unit);
    settle(result, figure.orZero() / limit);
}

void checkLimit(BudgetResult &result, const CounterRow &row, const Table &table)
{
    const std::optional<Cycles> limit = result.limit.inCycles(table.rate);
    if (row.calls.orZero() == 0) {
        result.explanation = Phrases::tr("No call of %1 was measured.").arg(QString::fromStdString(row.name));
    } else if (result.figure == Budgeted::Share) {
        checkShare(result, row);
    } else if (!row.max.value) {
        result.explanation = Phrases::tr("The times of %1 are not known, because the clock stood still.")
                                 .arg(QString::fromStdString(row.name));
    } else if (limit) {
        checkTime(result, row, table, *limit);
    } else if (result.limit.unit == Limit::Unit::ClockCycles) {
        result.explanation = Phrases::tr("This run's cycles are not known. Give the budget as a time.");
    } else {
        result.explanation = Phrases::tr("This run's clock rate is not known. Give the budget in cycles.");
    }
}

} // namespace

std::vector<BudgetResult> checkBudgets(const Budgets &budgets, const Table &table)
{
    std::vector<BudgetResult> results;
    for (const CounterBudget &budget : budgets.counters) {
        const auto row = std::ranges::find(table.rows, budget.name, &CounterRow::name);
        const QString missing = row == table.rows.end() ? missingCounterText(budget, table) : QString();
        for (const Budgeted figure : allBudgeted) {
            if (const std::optional<Limit> &limit = budget[figure]) {
                BudgetResult result{
                    .name = budget.name, .figure = figure, .limit = *limit, .measured = "–", .explanation = missing};
                if (row != table.rows.end()) {
                    result.counter = row->id;
                    checkLimit(result, *row, table);
                }
                results.push_back(std::move(result));
            }
        }
    }
    return results;
}

} // namespace cyclesight
