#include "analysis/budgets/table_budgets.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

std::optional<Cycles> maxLimitOf(const Budgets &budgets, std::string_view name, const ClockRate &rate)
{
    const CounterBudget *budget = budgets.find(name);
    const std::optional<Limit> max = budget != nullptr ? (*budget)[Budgeted::Max] : std::nullopt;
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
        // The max shows that there was one at least.
        return {1, true};
    }
    double over = 0;
    bool straddles = false;
    histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
        const bool wholeCycle = (to - from).count <= 1;
        const double part = wholeCycle ? (from > limit ? 1 : 0) : std::clamp((to - limit) / (to - from), 0.0, 1.0);
        straddles = straddles || (!wholeCycle && from <= limit && limit < to);
        over += part * static_cast<double>(count);
    });
    const double misses = over * static_cast<double>(calls) / static_cast<double>(histogram.count());
    return {std::max<std::uint64_t>(static_cast<std::uint64_t>(std::llround(misses)), 1),
            straddles || histogram.count() != calls};
}

} // namespace

void applyBudgets(Table &table, const Budgets &budgets, const Session &session, const Scope &scope)
{
    std::optional<Accumulator> spans;
    for (CounterRow &row : table.rows) {
        const std::optional<Cycles> limit = maxLimitOf(budgets, row.name, table.rate);
        if (!limit) {
            continue;
        }
        if (!spans) {
            spans = accumulateSpans(session, selectionOf(session, scope));
        }
        Figure<std::uint64_t> misses = missesOf(row, (*spans)[row.id], *limit);
        // A board that was sent the limit counts every miss, but only from then on.
        if (misses.estimated && row.budget == Cycles{std::floor(limit->count)} && row.max.orZero() > *limit) {
            misses.value = std::max(misses.orZero(), row.misses.orZero());
        }
        table.misses = {table.misses.orZero() - row.misses.orZero() + misses.orZero(),
                        table.misses.estimated || misses.estimated};
        row.misses = misses;
        row.budget = limit;
    }
}

std::vector<Finding> withBudgetFindings(std::vector<Finding> others, const std::vector<BudgetResult> &results)
{
    std::vector<Finding> findings;
    for (const BudgetResult &result : results) {
        const bool broken = result.state == BudgetResult::State::Broken;
        const bool repeated = !findings.empty() && findings.back().detail == result.explanation;
        if (result.state == BudgetResult::State::Kept || (broken && result.figure == Budgeted::Max) || repeated) {
            continue;
        }
        const QString name = QString::fromStdString(result.name);
        findings.push_back({Finding::Kind::BudgetMissed, broken,
                            broken ? Phrases::tr("%1 is over its %2 budget").arg(name, keyOf(result.figure))
                                   : Phrases::tr("A budget of %1 cannot be checked").arg(name),
                            result.explanation,
                            result.counter != noCounter ? std::optional(result.counter) : std::nullopt});
    }
    std::ranges::move(others, std::back_inserter(findings));
    std::stable_partition(findings.begin(), findings.end(), std::mem_fn(&Finding::trouble));
    return findings;
}

std::optional<Cycles> boardBudgetOf(const Budgets &budgets, std::string_view name, const ClockRate &rate)
{
    const double count = std::floor(maxLimitOf(budgets, name, rate).value_or(Cycles{}).count);
    const bool fits = count >= 1 && count <= std::numeric_limits<std::uint32_t>::max();
    return fits ? std::optional(Cycles{count}) : std::nullopt;
}

} // namespace cyclesight
