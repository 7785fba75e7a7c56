#include "analysis/budgets/budget_check.h"

#include "analysis/budgets/nearest_name.h"
#include "analysis/stats/kernel_rows.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace cyclesight {
namespace {

/// Each search for a similar name reads all names, so a file with thousands of wrong names gets only this many.
constexpr std::size_t maxSimilarNameSearches = 20;

/// `figure` and its bounds are fractions of the limit, by the board's clock. By the host's they are `slowdown` times
/// that.
void decideBudget(BudgetResult &result, double figure, FigureBounds<double> bounds, double slowdown)
{
    if (bounds.low > 1) {
        result.state = BudgetResult::State::Broken;
        result.excess = std::max(figure, bounds.low) - 1;
    } else if (bounds.high > 1) {
        result.obstacle = result.figure == BudgetFigure::P99 ? BudgetResult::Obstacle::LimitWithinBounds
                                                             : BudgetResult::Obstacle::CallsUnplaced;
    } else if (bounds.high * slowdown > 1) {
        result.obstacle = BudgetResult::Obstacle::ClockDisagrees;
    } else {
        result.state = BudgetResult::State::Kept;
    }
}

double slowdownOf(const Table &table)
{
    return table.clockSpeed > 0 ? 1 / table.clockSpeed : HUGE_VAL;
}

void checkShare(BudgetResult &result, const CounterRow &row, const Table &table)
{
    if (!row.share.value) {
        result.obstacle = BudgetResult::Obstacle::ShareUnknown;
        return;
    }
    result.share = row.share;
    const auto calls = static_cast<double>(row.calls.orZero());
    const auto perCall = [&](double share) { return table.rate.cycles(row.coreTime * share) / calls; };
    if (isTooCloseToTell(row, perCall(*row.share.value), perCall(result.limit.amount / 100))) {
        result.obstacle = BudgetResult::Obstacle::ClockTooCoarse;
        return;
    }
    // A share is a quotient of rounded times, so a share that equals its limit may come out slightly above it.
    const double scale = 100 / result.limit.amount * (1 - 1e-12);
    const FigureBounds<double> share = row.bounds().share;
    decideBudget(result, *row.share.value * scale, {share.low * scale, share.high * scale}, 1);
}

/// Takes the figure to show for the limit, and returns its bounds.
FigureBounds<Cycles> takeTime(BudgetResult &result, const CounterRow &row, Cycles limit)
{
    if (result.figure != BudgetFigure::P99) {
        result.time = result.figure == BudgetFigure::Max ? row.max : row.mean;
        return result.figure == BudgetFigure::Max ? row.bounds().max : row.bounds().mean;
    }
    const auto &[low, high] = result.p99Bounds = row.p99Bounds;
    const FigureBounds<Cycles> bounds{low.estimated ? Cycles{} : low.orZero(),
                                      high.value && !high.estimated ? *high.value : Cycles{HUGE_VAL}};
    // The estimate lies between the bounds, and so on the same side of the limit.
    result.time = row.p99;
    if (!row.p99.value && (bounds.high <= limit || bounds.low > limit)) {
        result.time = bounds.high <= limit ? high : low;
        result.bound = bounds.high <= limit ? BudgetResult::Bound::AtMost : BudgetResult::Bound::AtLeast;
    }
    return bounds;
}

void checkTime(BudgetResult &result, const CounterRow &row, const Table &table, Cycles limit)
{
    FigureBounds<Cycles> bounds = takeTime(result, row, limit);
    if (result.figure == BudgetFigure::Max && row.isOpenPast(std::max(limit, bounds.low))) {
        // A call that hangs is in no report.
        bounds = {row.openFor.orZero(), row.openFor.orZero()};
        result.time = {row.openFor.value, true};
        result.bound = BudgetResult::Bound::AtLeast;
    }
    if (isTooCloseToTell(row, bounds.low > limit ? bounds.low : bounds.high, limit)) {
        result.obstacle = BudgetResult::Obstacle::ClockTooCoarse;
        return;
    }
    decideBudget(result, result.time.orZero() / limit, {bounds.low / limit, bounds.high / limit},
                 result.limit.unit == Limit::Unit::ClockCycles ? 1 : slowdownOf(table));
}

/// For a figure that is no time of a call. `unproven` is the obstacle if the limit lies within the bounds.
void checkBoundedTime(BudgetResult &result, FigureBounds<Cycles> bounds, const Table &table,
                      BudgetResult::Obstacle unproven)
{
    const bool inCycles = result.limit.unit == Limit::Unit::ClockCycles;
    const std::optional<Cycles> limit = result.limit.inCycles(table.rate);
    if (!limit) {
        result.obstacle = inCycles ? BudgetResult::Obstacle::CyclesUnknown : BudgetResult::Obstacle::ClockRateUnknown;
        return;
    }
    decideBudget(result, result.time.orZero() / *limit, {bounds.low / *limit, bounds.high / *limit},
                 inCycles ? 1 : slowdownOf(table));
    result.obstacle = result.obstacle == BudgetResult::Obstacle::CallsUnplaced ? unproven : result.obstacle;
}

void checkPeriod(BudgetResult &result, const CounterRow &row, const Table &table)
{
    const Periodicity &periodicity = row.periodicity;
    const bool isJitter = result.figure == BudgetFigure::Jitter;
    result.time = isJitter ? periodicity.jitter : periodicity.longest;
    const FigureBounds<Cycles> bounds = isJitter ? periodicity.jitterBounds : periodicity.longestBounds;
    checkBoundedTime(result, result.time.value ? bounds : FigureBounds<Cycles>{{}, {HUGE_VAL}}, table,
                     BudgetResult::Obstacle::PeriodsMissing);
}

void checkLongest(BudgetResult &result, const LongestTime &longest, const Table &table)
{
    result.time = longest.time;
    if (!longest.atMost) {
        result.obstacle = BudgetResult::Obstacle::Doubtful;
        result.doubt = Doubt::ClockFault;
        return;
    }
    if (!longest.time.value) {
        result.time = {longest.atMost};
        result.bound = BudgetResult::Bound::AtMost;
    }
    checkBoundedTime(result, {longest.time.orZero(), *longest.atMost}, table, BudgetResult::Obstacle::LongerBefore);
}

void checkSubject(BudgetResult &result, const TaskRow &task, const Table &table)
{
    result.counter = task.id;
    const double limit = result.limit.amount;
    if (table.eventsLost) {
        result.obstacle = BudgetResult::Obstacle::Doubtful;
        result.doubt = Doubt::EventsLost;
    } else if (result.figure == BudgetFigure::Share && task.share.value) {
        // An estimate decides only where it is clear of the limit.
        const double margin = task.share.estimated ? 0.05 : 0;
        const double part = *task.share.value * 100 / limit * (1 - 1e-12);
        result.share = task.share;
        decideBudget(result, part, {part * (1 - margin), part * (1 + margin)}, 1);
    } else if (result.figure == BudgetFigure::Ready && task.waits) {
        checkLongest(result, task.waits->readyMax, table);
    } else if (result.figure == BudgetFigure::StackFree && task.stackFreeBytes) {
        result.bytes = task.stackFreeBytes;
        result.state =
            static_cast<double>(*task.stackFreeBytes) < limit ? BudgetResult::State::Broken : BudgetResult::State::Kept;
    } else {
        result.obstacle = BudgetResult::Obstacle::NotReported;
    }
}

void checkSubject(BudgetResult &result, const ObjectRow &lock, const Table &table)
{
    if (lock.uses.orZero() == 0 && lock.latest.holder == noCounter) {
        result.obstacle = BudgetResult::Obstacle::NeverTaken;
    } else {
        checkLongest(result, lock.holdMax, table);
    }
}

/// Checks the budgets of tasks or locks against each row of that name. Rows without a name do not count.
template <typename Row, typename NameOf>
void checkSubjects(std::vector<BudgetResult> &results, BudgetSubject subject, const std::vector<CounterBudget> &budgets,
                   const std::vector<Row> &rows, NameOf nameOf, const Table &table)
{
    std::vector<std::string> names;
    std::ranges::transform(rows, std::back_inserter(names), nameOf);
    std::size_t searches = 0;
    for (const CounterBudget &budget : budgets) {
        for (const BudgetFigure figure : budgetFiguresOf(subject)) {
            const std::optional<Limit> &limit = budget[figure];
            if (!limit) {
                continue;
            }
            BudgetResult result{.name = budget.name,
                                .figure = figure,
                                .limit = *limit,
                                .line = budget.line,
                                .rate = table.rate,
                                .clockSpeed = table.clockSpeed,
                                .subject = subject};
            const std::size_t before = results.size();
            for (std::size_t index = 0; index < rows.size(); ++index) {
                if (!names[index].empty() && names[index] == budget.name) {
                    checkSubject(results.emplace_back(result), rows[index], table);
                }
            }
            if (results.size() == before) {
                result.obstacle = BudgetResult::Obstacle::NoSuchCounter;
                result.similarName =
                    searches++ < maxSimilarNameSearches ? nearestName(budget.name, names) : std::nullopt;
                results.push_back(std::move(result));
            }
        }
    }
}

/// What holds for any limit of the row.
void addRowsDoubts(BudgetResult &result, const CounterRow &row, const Table &table)
{
    result.counter = row.id;
    result.doubt = row.doubt;
    result.coarseTick = row.coarseTick;
    result.clockSpeed = table.clockSpeed;
    if (row.doubt != Doubt::None || (!row.enabled && result.state == BudgetResult::State::Kept)) {
        result.state = BudgetResult::State::Unknown;
        result.obstacle =
            row.doubt != Doubt::None ? BudgetResult::Obstacle::Doubtful : BudgetResult::Obstacle::Disabled;
        result.excess = 0;
    } else if (table.clockStuck && result.state == BudgetResult::State::Kept) {
        result.state = BudgetResult::State::Unknown;
        result.obstacle = BudgetResult::Obstacle::ClockStuck;
    }
}

void checkLimit(BudgetResult &result, const CounterRow &row, const Table &table)
{
    using enum BudgetResult::Obstacle;
    const std::optional<Cycles> limit = result.limit.inCycles(table.rate);
    const bool hangs = result.figure == BudgetFigure::Max && limit && row.isOpenPast(*limit);
    if (row.calls.orZero() == 0 && !hangs) {
        result.obstacle = NoCalls;
    } else if (result.figure == BudgetFigure::Share) {
        checkShare(result, row, table);
    } else if (result.figure == BudgetFigure::Period || result.figure == BudgetFigure::Jitter) {
        checkPeriod(result, row, table);
    } else if (!row.max.value && !hangs) {
        result.obstacle = ClockStuck;
    } else if (limit) {
        checkTime(result, row, table, *limit);
    } else {
        result.obstacle = result.limit.unit == Limit::Unit::ClockCycles ? CyclesUnknown : ClockRateUnknown;
    }
    addRowsDoubts(result, row, table);
}

} // namespace

bool isTooCloseToTell(const CounterRow &row, Cycles time, Cycles limit)
{
    return row.coarseTick && time + *row.coarseTick > limit && time - *row.coarseTick < limit;
}

BudgetResult checkFirmwareBudget(const CounterRow &row, const Table &table)
{
    const Cycles budget = row.budget.value_or(Cycles{});
    BudgetResult result{.name = row.name, .limit = Limit::of(budget, table.rate), .rate = table.rate, .time = row.max};
    const CertainBounds bounds = row.bounds();
    if (row.budget && row.isOpenPast(budget)) {
        result.state = BudgetResult::State::Broken;
        result.time = {std::max(row.openFor.orZero(), row.max.orZero()), true};
        result.bound = BudgetResult::Bound::AtLeast;
    } else if (row.calls.orZero() == 0) {
        result.obstacle = BudgetResult::Obstacle::NoCalls;
    } else if (isTooCloseToTell(row, row.max.orZero(), budget)) {
        result.obstacle = BudgetResult::Obstacle::ClockTooCoarse;
    } else if (bounds.misses.low != 0) {
        result.state = BudgetResult::State::Broken;
    } else if (bounds.misses.high != 0) {
        result.obstacle = BudgetResult::Obstacle::CallsUnplaced;
    } else if (slowdownOf(table) > 1 && bounds.max.high * slowdownOf(table) > budget) {
        result.obstacle = BudgetResult::Obstacle::ClockDisagrees;
    } else {
        result.state = BudgetResult::State::Kept;
    }
    addRowsDoubts(result, row, table);
    return result;
}

bool isFirmwareBudgetUnproven(const CounterRow &row, const Table &table)
{
    return row.budget && row.calls.orZero() != 0 &&
           checkFirmwareBudget(row, table).state == BudgetResult::State::Unknown;
}

BudgetResult checkFirmwarePeriod(const CounterRow &row, const Table &table)
{
    BudgetResult result{.name = row.name,
                        .figure = BudgetFigure::Period,
                        .limit = Limit::of(row.periodicity.allowed.value_or(Cycles{}), table.rate),
                        .rate = table.rate};
    checkLimit(result, row, table);
    // The board has judged each period by the setting of its time, and its count holds where the extremes do not.
    const bool counted = row.periodicity.periods != 0 && !row.periodicity.period.estimated;
    const bool undecided = result.obstacle == BudgetResult::Obstacle::PeriodsMissing;
    if (counted && (undecided || result.state == BudgetResult::State::Broken) && row.periodicity.late == 0) {
        result.state = BudgetResult::State::Kept;
        result.obstacle = BudgetResult::Obstacle::None;
    } else if (row.periodicity.late != 0 && (undecided || result.state == BudgetResult::State::Kept)) {
        result.state = BudgetResult::State::Broken;
        result.obstacle = BudgetResult::Obstacle::None;
    }
    return result;
}

CounterRow withoutLateStarts(CounterRow row)
{
    // A call that was both late and too long is one miss.
    const std::uint64_t tooLong = row.budget && row.bounds().max.low > *row.budget ? 1 : 0;
    const auto without = [&, late = row.periodicity.late](std::uint64_t misses) {
        return std::max(misses - std::min(misses, late), std::min(misses, tooLong));
    };
    if (row.misses.value) {
        row.misses.value = without(*row.misses.value);
    }
    if (row.certain) {
        row.certain->misses = {without(row.certain->misses.low), without(row.certain->misses.high)};
    }
    if (row.periodicity.allowed && (!row.budget || row.bounds().max.high <= *row.budget)) {
        row.misses.value = 0;
        if (row.certain) {
            row.certain->misses = {};
        }
    }
    return row;
}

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
        for (const BudgetFigure figure : counterBudgetFigures) {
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
    checkSubjects(results, BudgetSubject::Task, budgets.tasks, table.tasks, &TaskRow::name, table);
    checkSubjects(
        results, BudgetSubject::Lock, budgets.locks, table.objects,
        [](const ObjectRow &row) { return row.latest.isLock ? objectName(row.latest) : std::string(); }, table);
    return results;
}

} // namespace cyclesight
