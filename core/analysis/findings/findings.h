#pragma once

#include "analysis/budgets/budget_check.h"
#include "analysis/findings/kernel_findings.h"
#include "analysis/findings/silence.h"
#include "analysis/moments/crash_report.h"
#include "analysis/stats/table.h"

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

/// The kinds of finding, each with its evidence. To add one, add a struct here and to Finding::Evidence, detect it in
/// findings.cpp, and give it a text in text/finding_text.cpp. The compiler reports a kind that has no text.
namespace cyclesight::finding {

/// The finding's counter is the one that ran last, if any is known.
struct FellSilent {
    Silence silence;
    std::optional<LastActivity> last;
};

/// A budget of the user's that is exceeded or cannot be checked. An exceeded `max` is a BudgetMissed instead.
struct BudgetNotMet {
    BudgetResult result;
};

/// Some calls took longer than the counter's budget.
struct BudgetMissed {
    Figure<std::uint64_t> misses;
    Figure<Cycles> max;
    Figure<Cycles> mean;
    std::optional<Cycles> budget;
};

/// Some calls started later than PERF_SetPeriod allows.
struct StartedLate {
    Periodicity periodicity;
};

/// A counter with a large share, and what halving its time would gain.
struct Bottleneck {
    Figure<double> share;
    Figure<Cycles> savedPerCall;
    Figure<double> savedOfCpu;
    Figure<double> savedOfMeasuredTime;
};

/// A counter's mean rises or falls steadily.
struct Drift {
    Trend trend;
    Seconds during{};
};

struct StillOpen {
    Seconds since{};
    Seconds runningFor{};
    std::optional<Cycles> budgetPassed{};
};

struct Preempted {
    Figure<double> shareOfElapsed;
    Figure<Cycles> elapsed;
    Figure<Cycles> net;
    bool mayBeBlocked = false; ///< It runs in a task, which may have waited for some of that time.
};

struct LowStack {
    std::int64_t freeBytes = 0;
};

struct HeapRising {
    std::uint64_t firstBytes = 0;
    std::uint64_t lastBytes = 0;
    Seconds during{};
};

/// The finding's counter is the one with the most calls.
struct CostlyProbe {
    Figure<double> share; ///< Inside measured code.
    Figure<double> idlePollShare;
    std::optional<Cycles> costPerSpan;
    Figure<std::uint64_t> calls;
};

/// Stands for the findings that were left out. They are of the same kind as the finding before it.
struct MoreOfSameKind {
    std::size_t listed = 0;
    std::size_t leftOut = 0;
};

} // namespace cyclesight::finding

namespace cyclesight {

/// Something about the firmware that deserves a look.
struct Finding {
    /// In the order in which findings are listed.
    using Evidence =
        std::variant<CrashReport, finding::Deadlock, finding::FellSilent, finding::BudgetNotMet, finding::BudgetMissed,
                     finding::StartedLate, finding::Starved, finding::PriorityInversion, finding::FullQueue,
                     finding::LongHold, finding::Bottleneck, finding::Drift, finding::StillOpen, finding::Preempted,
                     finding::LowStack, finding::HeapRising, finding::CostlyProbe, finding::ObjectsRefused,
                     finding::MoreOfSameKind>;

    Evidence evidence;
    bool trouble = false; ///< Something is wrong, as opposed to worth knowing.
    std::string name;     ///< Of the counter, task, lock or queue that it is about.
    std::optional<CounterId> counter;
    std::optional<Seconds> at;         ///< The moment to look at.
    ClockRate rate;                    ///< Of the cycles in the evidence.
    std::optional<TimeRange> during{}; ///< What the timeline should show of the tasks' states.

    template <typename Type>
    bool is() const
    {
        return std::holds_alternative<Type>(evidence);
    }
};

inline constexpr std::size_t maxFindingsPerKind = 20;

/// Those with `trouble` come first, then they go by kind, then by the counter's share. `budgets` are the results that
/// makeBudgetedTable gave with this table.
std::vector<Finding> makeFindings(const Session &session, const Table &table, double bottleneckShare,
                                  std::span<const BudgetResult> budgets = {},
                                  std::size_t maxPerKind = maxFindingsPerKind);

} // namespace cyclesight
