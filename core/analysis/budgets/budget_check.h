#pragma once

#include "analysis/budgets/budgets.h"
#include "analysis/stats/table.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cyclesight {

/// One limit, compared with what was measured.
struct BudgetResult {
    enum class State : std::uint8_t { Kept, Broken, Unknown };
    /// Why the state is Unknown.
    enum class Obstacle : std::uint8_t {
        None,
        NoSuchCounter, ///< Or task, or lock.
        NoCalls,
        ShareUnknown,
        ClockStuck,
        Doubtful,          ///< `doubt` tells why.
        ClockTooCoarse,    ///< The figure is closer to the limit than the clock can tell.
        LimitWithinBounds, ///< For a p99.
        CallsUnplaced,     ///< Calls that would decide it lack their spans or their report.
        ClockDisagrees,    ///< It is kept by the board's clock, but not by the host's.
        Disabled,          ///< The board no longer measures the counter.
        CyclesUnknown,     ///< The limit is in cycles.
        ClockRateUnknown,  ///< The limit is a time.
        PeriodsMissing,    ///< The periods that are known do not decide it.
        NotReported,       ///< The firmware does not send that figure of a task.
        NeverTaken,        ///< Of a lock.
        LongerBefore,      ///< The board's longest time is over the limit, but from before the range.
    };
    /// How the true figure relates to `time`.
    enum class Bound : std::uint8_t { Equal, AtMost, AtLeast };

    std::string name;
    CounterId counter = noCounter; ///< If the session has that name.
    BudgetFigure figure = BudgetFigure::Max;
    Limit limit;
    std::uint32_t line = 0; ///< As in CounterBudget.
    ClockRate rate;

    State state = State::Unknown;
    Figure<double> share; ///< What was measured, if the limit is on the share.
    Figure<Cycles> time;  ///< What was measured, if the limit is on a time.
    Bound bound = Bound::Equal;
    double excess = 0; ///< Of a broken budget, as a fraction of the limit.

    Obstacle obstacle = Obstacle::None;
    Doubt doubt = Doubt::None;
    PercentileBounds p99Bounds;
    std::optional<Cycles> coarseTick;
    double clockSpeed = 1;                  ///< As in Table.
    std::optional<std::string> similarName; ///< What a name that does not exist may have been meant to be.
    BudgetSubject subject = BudgetSubject::Counter;
    std::optional<std::int64_t> bytes{}; ///< What was measured, if the limit is on free stack.
};

/// Whether the counter's clock is too coarse to tell if that time is over the limit.
bool isTooCloseToTell(const CounterRow &row, Cycles time, Cycles limit);

/// The same for the budget that the firmware gave the row, which the board itself has judged each call by.
BudgetResult checkFirmwareBudget(const CounterRow &row, const Table &table);
/// The counter has calls and a budget from the firmware, but the data cannot tell whether they kept it.
bool isFirmwareBudgetUnproven(const CounterRow &row, const Table &table);

/// The same for the period and tolerance that the firmware gave to PERF_SetPeriod.
BudgetResult checkFirmwarePeriod(const CounterRow &row, const Table &table);

/// The row without the misses that were late starts.
CounterRow withoutLateStarts(CounterRow row);

/// For each budget, the index of the first row with its name.
std::vector<std::optional<std::size_t>> rowsOfBudgets(const Budgets &budgets, const Table &table);

/// One result per limit: those of counters in the order of the budgets, then those of tasks and of locks.
std::vector<BudgetResult> checkBudgets(const Budgets &budgets, const Table &table);

} // namespace cyclesight
