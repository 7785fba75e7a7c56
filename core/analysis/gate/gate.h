#pragma once

#include "analysis/budgets/budgets.h"
#include "analysis/compare/run_comparison.h"

/// What `check` decides. The terminal, JUnit and Markdown all print the same list of checks, so a new kind of check
/// needs nothing but its entries in that list.
namespace cyclesight {

/// Its texts are plain.
struct Check {
    /// From best to worst. Only the last two keep the gate shut.
    enum class Result : std::uint8_t { Passed, Undecided, Failed, Untrusted };
    QString group;   ///< "measurement", "budget", "baseline" or "size"; never translated.
    QString subject; ///< A counter's name, say.
    QString aspect;  ///< With the two above, it is the check's name from one run to the next.
    Result result = Result::Passed;
    QString measured;
    QString allowed;
    QString word;        ///< The result, in the terms of this kind of check: "ok", "over", "slower".
    QString explanation; ///< A sentence, unless it passed.
};

struct Gate {
    std::vector<Check> checks;
    std::vector<Warning> warnings;

    /// That of the worst check. A measurement that cannot be trusted outweighs any failure that it shows.
    Check::Result result() const;
    std::size_t count(Check::Result result) const;
    /// "Failed: 2 of 14 checks."
    QString summary() const;
};

/// Whether there is data, from one boot, by a clock that ran. `role` tells the run from a baseline.
std::vector<Check> measurementChecks(const MeasuredRun &run, const QString &role);
/// For an input that could not be read at all.
Check unreadableInputCheck(const QString &reason);
std::vector<Check> budgetChecks(const Budgets &budgets, const Table &table);
/// The budgets that the firmware gave to PERF_SetBudget.
std::vector<Check> firmwareBudgetChecks(const Table &table);
std::vector<Check> sizeChecks(const SizeBudget &budget, const Footprint *firmware);
std::vector<Check> baselineChecks(const RunComparison &comparison);

struct GateRules {
    std::optional<Budgets> budgets;
    Runs baseline;
    std::shared_ptr<const Footprint> firmware; ///< For the size budgets, in the place of the run's own.
    double minimumEffect = defaultMinimumEffect;
};

/// All of the above. The firmware's own budgets count only where the rules have neither budgets nor a baseline.
Gate makeGate(const std::shared_ptr<const MeasuredRun> &run, const GateRules &rules);

/// A heading, then a row a check, worst first. Measurement checks that passed are left out.
std::vector<QStringList> gateRows(const Gate &gate);
/// Of the checks with that result, each once.
QStringList gateExplanations(const Gate &gate, Check::Result result);

} // namespace cyclesight
