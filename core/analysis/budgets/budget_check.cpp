#include "analysis/budgets/budget_check.h"

#include "analysis/budgets/nearest_name.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <unordered_set>

namespace cyclesight {
namespace {

/// Each search for a similar name reads all names, so a file with thousands of wrong names gets only this many.
constexpr std::size_t maxSimilarNameSearches = 20;

/// For each budget, the index of the first row with its name.
std::vector<std::optional<std::size_t>> rowsOfBudgets(const Budgets &budgets, const Table &table)
{
    std::unordered_map<std::string_view, std::size_t> budgetByName;
    for (std::size_t index = 0; index < budgets.counters.size(); ++index) {
        budgetByName.emplace(budgets.counters[index].name, index);
    }
    std::vector<std::optional<std::size_t>> rows(budgets.counters.size());
    for (std::size_t index = 0; index < table.rows.size() && !budgetByName.empty(); ++index) {
        if (const auto found = budgetByName.extract(table.rows[index].name)) {
            rows[found.mapped()] = index;
        }
    }
    return rows;
}

void decideBudget(BudgetResult &result, double fractionOfLimit)
{
    result.state = fractionOfLimit > 1 ? BudgetResult::State::Broken : BudgetResult::State::Kept;
    result.excess = std::max(fractionOfLimit - 1, 0.0);
}

void checkShare(BudgetResult &result, const CounterRow &row)
{
    if (!row.share.value) {
        result.obstacle = BudgetResult::Obstacle::ShareUnknown;
        return;
    }
    result.share = row.share;
    // A share is a quotient of rounded times, so a share that equals its limit may come out slightly above it.
    decideBudget(result, *row.share.value * 100 / result.limit.amount * (1 - 1e-12));
}

/// A p99 needs about a hundred spans, or all of them.
bool hasReliableP99(const CounterRow &row)
{
    return row.p99.value &&
           (!row.p99.estimated || row.spansReceived >= std::min<std::uint64_t>(100, row.calls.orZero()));
}

void checkTime(BudgetResult &result, const CounterRow &row, const Table &table, Cycles limit)
{
    if (result.figure != BudgetFigure::P99) {
        result.time = result.figure == BudgetFigure::Max ? row.max : row.mean;
    } else if (hasReliableP99(row)) {
        result.time = row.p99;
    } else if (row.max.orZero() <= limit) {
        // The extremes are exact without any span, and they are bounds of the p99.
        result.time = row.max;
        result.bound = BudgetResult::Bound::AtMost;
    } else if (row.min.orZero() > limit) {
        result.time = row.min;
        result.bound = BudgetResult::Bound::AtLeast;
    } else {
        result.obstacle = BudgetResult::Obstacle::TooFewSpans;
        return;
    }
    if (result.figure == BudgetFigure::Max && row.openSince) {
        // A call that hangs is in no report.
        const Cycles running = table.rate.cycles(table.range.to - *row.openSince);
        if (running > std::max(limit, result.time.orZero())) {
            result.time = {running, true};
            result.bound = BudgetResult::Bound::AtLeast;
        }
    }
    decideBudget(result, result.time.orZero() / limit);
}

void checkLimit(BudgetResult &result, const CounterRow &row, const Table &table)
{
    using enum BudgetResult::Obstacle;
    result.counter = row.id;
    result.spansReceived = row.spansReceived;
    const std::optional<Cycles> limit = result.limit.inCycles(table.rate);
    if (row.calls.orZero() == 0) {
        result.obstacle = NoCalls;
    } else if (result.figure == BudgetFigure::Share) {
        checkShare(result, row);
    } else if (!row.max.value) {
        result.obstacle = ClockStuck;
    } else if (limit) {
        checkTime(result, row, table, *limit);
    } else {
        result.obstacle = result.limit.unit == Limit::Unit::ClockCycles ? CyclesUnknown : ClockRateUnknown;
    }
}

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

std::vector<CounterId> countersWithP99Limit(const Session &session, const Budgets &budgets)
{
    std::unordered_set<std::string_view> names;
    for (const CounterBudget &budget : budgets.counters) {
        if (budget[BudgetFigure::P99]) {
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
        Figure<std::uint64_t> misses = missesOf(*row, spans, limit);
        // A board that was sent the limit counts every miss, but only from then on.
        if (misses.estimated && row->budget == Cycles{std::floor(limit.count)} && row->max.orZero() > limit) {
            misses.value = std::max(misses.orZero(), row->misses.orZero());
        }
        table.misses = {table.misses.orZero() - row->misses.orZero() + misses.orZero(),
                        table.misses.estimated || misses.estimated};
        row->misses = misses;
        row->budget = limit;
    };
    forEachHistogram(session, selectionOf(session, scope), counters, apply);
}

} // namespace

std::vector<BudgetResult> checkBudgets(const Budgets &budgets, const Table &table)
{
    const std::vector<std::optional<std::size_t>> rows = rowsOfBudgets(budgets, table);
    std::vector<std::string> names;
    if (std::ranges::count(rows, std::optional<std::size_t>()) != 0) {
        std::ranges::transform(table.rows, std::back_inserter(names), &CounterRow::name);
    }
    std::size_t searches = 0;
    std::vector<BudgetResult> results;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const CounterBudget &budget = budgets.counters[index];
        const std::optional<std::size_t> row = rows[index];
        const std::optional<std::string> similarName =
            !row && searches++ < maxSimilarNameSearches ? nearestName(budget.name, names) : std::nullopt;
        for (const BudgetFigure figure : allBudgetFigures) {
            const std::optional<Limit> &limit = budget[figure];
            if (!limit) {
                continue;
            }
            BudgetResult result{
                .name = budget.name, .figure = figure, .limit = *limit, .line = budget.line, .rate = table.rate};
            if (row) {
                checkLimit(result, table.rows[*row], table);
            } else {
                result.obstacle = BudgetResult::Obstacle::NoSuchCounter;
                result.similarName = similarName;
            }
            results.push_back(std::move(result));
        }
    }
    return results;
}

BudgetedTable makeBudgetedTable(const Session &session, const Scope &scope, const Budgets &budgets,
                                std::optional<Detail> detail)
{
    if (detail) {
        std::ranges::copy(countersWithP99Limit(session, budgets), std::back_inserter(detail->counters));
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
