#pragma once

#include "analysis/compare/deadline_verdict.h"
#include "analysis/compare/measured_run.h"
#include "analysis/compare/verdict.h"
#include "analysis/stats/distribution.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cyclesight {

/// Signed. Those of times are fractions of the time before; that of the share is a difference of shares.
struct FigureChanges {
    Figure<double> mean;
    Figure<double> p50;
    Figure<double> p99;
    Figure<double> max;
    Figure<double> share;
};

/// One name, on both sides.
struct CounterChange {
    std::string name;
    /// Its id in the first run after, where its colour comes from; `noCounter` if it is not there.
    CounterId counter = noCounter;
    /// Over the side's runs, in the comparison's cycles: means and shares are averaged, the rest is pooled. Unset
    /// without a call.
    std::optional<CounterRow> before;
    std::optional<CounterRow> after;
    FigureChanges changes;
    Judgement judgement;
    std::optional<DeadlineVerdict> deadline; ///< Unset without a budget, and for a counter on one side only.

    /// Whether it is added or removed, and takes enough of the CPU for that to matter.
    bool isLargeAndOneSided() const;
};

/// A share of the CPU on both sides, averaged over their runs.
struct ShareChange {
    std::string name; ///< Of a task.
    Figure<double> before;
    Figure<double> after;
};

struct RunComparison {
    Runs before;
    Runs after;
    double minimumEffect = defaultMinimumEffect;
    /// The first run's. Runs at other rates are converted, so that it is times that are compared.
    ClockRate rate;
    std::vector<CounterChange> counters; ///< The most important first.
    ShareChange load;
    bool loadIncludesUnmeasured = false; ///< Every run has an idle task. Otherwise the load is that of measured code.
    std::vector<ShareChange> tasks;      ///< Without idle tasks, the largest change first.
    /// Where the runs' clocks or probe settings differ; then each run's own warnings that affect its means.
    std::vector<Warning> warnings;
    std::optional<RunProblem> problem; ///< Set if no counter could be judged.

    /// A linear search, for single look-ups.
    const CounterChange *find(std::string_view name) const;
    std::size_t count(Verdict verdict) const;
    std::size_t count(DeadlineVerdict verdict) const;
    bool hasRegression() const { return count(Verdict::Slower) + count(DeadlineVerdict::Worse) != 0; }
};

/// Each side needs at least one run.
RunComparison compareRuns(Runs before, Runs after, double minimumEffect = defaultMinimumEffect);

/// The firmware of each side's first run; both null unless both have one attached.
inline std::pair<const Footprint *, const Footprint *> buildsOf(const RunComparison &comparison)
{
    const Footprint *before = comparison.before.empty() ? nullptr : comparison.before.front()->firmware.get();
    const Footprint *after = comparison.after.empty() ? nullptr : comparison.after.front()->firmware.get();
    return {after != nullptr ? before : nullptr, before != nullptr ? after : nullptr};
}

/// Two series, before and after, on the same bins.
Distribution overlaidHistograms(const RunComparison &comparison, std::string_view name, int maxBins = 48);

} // namespace cyclesight
