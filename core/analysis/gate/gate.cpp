#include "analysis/gate/gate.h"

#include <algorithm>
#include <array>

namespace cyclesight {
namespace {

using Checks = std::vector<Check>;

Check validityCheck(check::Validity::Aspect aspect, std::size_t baseline, std::optional<RunProblem> problem)
{
    const Check::Result result = problem ? Check::Result::Untrusted : Check::Result::Passed;
    return {check::Validity{aspect, baseline, std::move(problem)}, result};
}

std::optional<RunProblem> rebootDuring(const MeasuredRun &run)
{
    const std::vector<Boot> boots = run.session.boots();
    const TimeRange range = run.table.range;
    for (std::size_t index = 1; index < boots.size(); ++index) {
        if (boots[index - 1].end >= range.from && boots[index].start <= range.to && !boots[index].probe.followsInit) {
            return RunProblem{RunProblem::Rebooted{boots[index].start}, run.title};
        }
    }
    return std::nullopt;
}

std::optional<RunProblem> clockRestartIn(const MeasuredRun &run)
{
    const auto restart = std::ranges::find_if(run.warnings, &Warning::is<warning::ClockRestarted>);
    return restart != run.warnings.end() ? std::optional(RunProblem{*restart, run.title}) : std::nullopt;
}

/// Whether there is data, from one boot, timed by a clock that ran.
void checkValidity(Checks &checks, const MeasuredRun &run, std::size_t baseline)
{
    using enum check::Validity::Aspect;
    const std::optional<RunProblem> unusable = whyUnusable(run);
    const bool stuck = unusable && (unusable->is<RunProblem::ClockStuck>() || unusable->is<Warning>());
    checks.push_back(validityCheck(Data, baseline, stuck ? std::nullopt : unusable));
    checks.push_back(validityCheck(Clock, baseline, stuck ? unusable : clockRestartIn(run)));
    checks.push_back(validityCheck(OneBoot, baseline, rebootDuring(run)));
}

void checkUserBudgets(Checks &checks, const Budgets &budgets, const Table &table)
{
    constexpr std::array resultByState{Check::Result::Passed, Check::Result::Failed, Check::Result::Untrusted};
    for (const BudgetResult &budget : checkBudgets(budgets, table)) {
        checks.push_back({budget, resultByState.at(static_cast<std::size_t>(budget.state))});
    }
}

void checkFirmwareBudgets(Checks &checks, const Table &table)
{
    for (const CounterRow &row : table.rows) {
        if (!row.budget) {
            continue;
        }
        const bool unknown =
            row.calls.orZero() == 0 || row.doubt != Doubt::None || isTooCloseToTell(row, row.max.orZero(), *row.budget);
        const Check::Result result = unknown                    ? Check::Result::Untrusted
                                     : row.misses.orZero() != 0 ? Check::Result::Failed
                                                                : Check::Result::Passed;
        checks.push_back({check::FirmwareBudget{row.name, table.rate, *row.budget, row.max, row.calls, row.misses,
                                                row.doubt, row.coarseTick},
                          result});
    }
}

void checkSizes(Checks &checks, const SizeBudget &budget, const Footprint *firmware)
{
    if (budget.isEmpty()) {
        return;
    }
    if (firmware == nullptr) {
        checks.push_back({check::FirmwareMissing{}, Check::Result::Untrusted});
        return;
    }
    for (const auto &[memory, limit] :
         {std::pair(Memory::Flash, budget.flashBytes), std::pair(Memory::Ram, budget.ramBytes)}) {
        if (limit) {
            const auto used = static_cast<std::uint64_t>(usageOf(*firmware).of(memory));
            const std::uint64_t excess = used - std::min(used, *limit);
            checks.push_back({check::SizeLimit{firmware->name, memory, used, *limit, excess},
                              excess != 0 ? Check::Result::Failed : Check::Result::Passed});
        }
    }
}

void checkChanges(Checks &checks, const RunComparison &comparison)
{
    checks.push_back(validityCheck(check::Validity::Aspect::Comparable, 1, comparison.problem));
    const auto meanOf = [](const std::optional<CounterRow> &row) { return row ? row->mean : Figure<Cycles>{}; };
    for (const CounterChange &change : comparison.counters) {
        const Doubt doubt =
            change.before && change.after ? std::max(change.before->doubt, change.after->doubt) : Doubt::None;
        const Verdict verdict = change.judgement.verdict;
        const bool passed = verdict == Verdict::Same || verdict == Verdict::Faster;
        const Check::Result result = doubt != Doubt::None         ? Check::Result::Untrusted
                                     : passed                     ? Check::Result::Passed
                                     : verdict == Verdict::Slower ? Check::Result::Failed
                                                                  : Check::Result::Undecided;
        checks.push_back({check::MeanChange{change.name, comparison.rate, meanOf(change.before), meanOf(change.after),
                                            change.changes.mean, change.judgement, comparison.minimumEffect, doubt},
                          result});
    }
}

} // namespace

Check::Result Gate::result() const
{
    const auto worst = std::ranges::max_element(checks, {}, &Check::result);
    return worst != checks.end() ? worst->result : Check::Result::Untrusted;
}

std::size_t Gate::count(Check::Result result) const
{
    return static_cast<std::size_t>(std::ranges::count(checks, result, &Check::result));
}

Gate makeGate(const std::shared_ptr<const MeasuredRun> &run, const GateRules &rules)
{
    Gate gate{.warnings = run->warnings};
    checkValidity(gate.checks, *run, 0);
    if (rules.budgets) {
        checkUserBudgets(gate.checks, *rules.budgets, run->table);
        checkSizes(gate.checks, rules.budgets->size, (rules.firmware ? rules.firmware : run->firmware).get());
    }
    for (std::size_t index = 0; index < rules.baseline.size(); ++index) {
        checkValidity(gate.checks, *rules.baseline[index], index + 1);
    }
    if (!rules.baseline.empty()) {
        const RunComparison comparison = compareRuns(rules.baseline, {run}, rules.minimumEffect);
        if (comparison.problem && comparison.problem->is<RunProblem::NoCommonUnit>()) {
            return untrustedGate(*comparison.problem);
        }
        checkChanges(gate.checks, comparison);
        gate.warnings = comparison.warnings;
    } else if (!rules.budgets) {
        checkFirmwareBudgets(gate.checks, run->table);
    }
    return gate;
}

Gate untrustedGate(RunProblem problem)
{
    return {{validityCheck(check::Validity::Aspect::Data, 0, std::move(problem))}};
}

} // namespace cyclesight
