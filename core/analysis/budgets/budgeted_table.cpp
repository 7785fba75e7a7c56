#include "analysis/budgets/budgeted_table.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

namespace cyclesight {
namespace {

std::optional<Cycles> maxLimitOf(const CounterBudget &budget, const ClockRate &rate)
{
    const std::optional<Limit> &max = budget[BudgetFigure::Max];
    return max ? max->inCycles(rate) : std::nullopt;
}

Figure<std::uint64_t> missesOf(const CounterRow &row, const Accumulator::Entry &spans, Cycles limit)
{
    const std::uint64_t calls = row.calls.orZero();
    if (row.max.orZero() <= limit) {
        return {0, row.max.estimated};
    }
    if (row.min.orZero() > limit) {
        return {calls, row.calls.estimated || row.min.estimated};
    }
    const Histogram histogram = unbiasedHistogram(spans, calls);
    if (histogram.count() == 0) {
        // The max shows that there was at least one.
        return {1, true};
    }
    double over = 0;
    bool limitInsideBin = false;
    histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
        const bool wholeCycle = (to - from).count <= 1;
        const double part = wholeCycle ? (from > limit ? 1 : 0) : std::clamp((to - limit) / (to - from), 0.0, 1.0);
        limitInsideBin = limitInsideBin || (!wholeCycle && from <= limit && limit < to);
        over += part * static_cast<double>(count);
    });
    const double misses = over * static_cast<double>(calls) / static_cast<double>(histogram.count());
    return {std::max<std::uint64_t>(static_cast<std::uint64_t>(std::llround(misses)), 1),
            limitInsideBin || histogram.count() != calls};
}

std::vector<CounterId> countersNeedingBounds(const Session &session, const Budgets &budgets)
{
    std::unordered_set<std::string_view> names;
    for (const CounterBudget &budget : budgets.counters) {
        if (budget[BudgetFigure::P99] || budget[BudgetFigure::Max] || budget[BudgetFigure::Period] ||
            budget[BudgetFigure::Jitter]) {
            names.insert(budget.name);
        }
    }
    std::vector<CounterId> counters;
    for (std::uint32_t index = 0; index < session.counterCount() && !names.empty(); ++index) {
        if (names.contains(session.counter(CounterId{index}).name)) {
            counters.push_back(CounterId{index});
        }
    }
    return counters;
}

void applyMaxLimits(Table &table, const Budgets &budgets, const Session &session, const Scope &scope)
{
    const std::vector<std::optional<std::size_t>> rows = rowsOfBudgets(budgets, table);
    std::vector<CounterId> counters;
    std::vector<std::pair<CounterRow *, Cycles>> limits;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::optional<std::size_t> row = rows[index];
        if (const std::optional<Cycles> limit = maxLimitOf(budgets.counters[index], table.rate); row && limit) {
            counters.push_back(table.rows[*row].id);
            limits.emplace_back(&table.rows[*row], *limit);
        }
    }
    const auto apply = [&](std::size_t index, const Accumulator::Entry &spans) {
        const auto [row, limit] = limits[index];
        if (table.clockStuck && !row->max.value) {
            row->misses = {};
            row->budget = limit;
            return;
        }
        Figure<std::uint64_t> misses = missesOf(*row, spans, limit);
        // A board that was sent the limit counts every miss, but only from then on.
        if (misses.estimated && row->budget == Cycles{std::floor(limit.count)} && row->max.orZero() > limit) {
            misses.value = std::max(misses.orZero(), row->misses.orZero());
        }
        misses.value = misses.orZero() + (misses.estimated ? 0 : row->periodicity.late);
        table.misses = {table.misses.orZero() - row->misses.orZero() + misses.orZero(),
                        table.misses.estimated || misses.estimated};
        row->misses = row->calls.value ? misses : Figure<std::uint64_t>{};
        row->budget = limit;
    };
    forEachHistogram(session, selectionOf(session, scope), counters, apply);
}

} // namespace

BudgetedTable makeBudgetedTable(const Session &session, const Scope &scope, const Budgets &budgets,
                                std::optional<Detail> detail)
{
    if (detail) {
        std::ranges::copy(countersNeedingBounds(session, budgets), std::back_inserter(detail->counters));
    }
    BudgetedTable result{makeTable(session, scope, detail)};
    applyMaxLimits(result.table, budgets, session, scope);
    result.budgets = checkBudgets(budgets, result.table);
    return result;
}

std::optional<Cycles> boardBudgetOf(const Budgets &budgets, std::string_view name, const ClockRate &rate)
{
    const CounterBudget *budget = budgets.find(name);
    const std::optional<Cycles> limit = budget != nullptr ? maxLimitOf(*budget, rate) : std::nullopt;
    const double count = std::floor(limit.value_or(Cycles{}).count);
    const bool fits = count >= 1 && count <= std::numeric_limits<std::uint32_t>::max();
    return fits ? std::optional(Cycles{count}) : std::nullopt;
}

} // namespace cyclesight
