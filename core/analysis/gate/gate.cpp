#include "analysis/gate/gate.h"

#include "analysis/stats/coverage.h"

#include "symbols/footprint/memory_layout.h"

#include <algorithm>
#include <array>
#include <unordered_set>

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

/// Whether there is data, from one boot, timed by a clock that ran, up to the end.
void checkValidity(Checks &checks, const MeasuredRun &run, std::size_t baseline, std::optional<Seconds> maxSilence)
{
    using Aspect = check::Validity::Aspect;
    const std::optional<RunProblem> unusable = whyUnusable(run);
    const bool stuck = unusable && (unusable->is<RunProblem::ClockStuck>() || unusable->is<Warning>());
    if (const std::vector<CrashReport> crashes = crashReportsIn(run.session, selectionOf(run.session, run.scope));
        !crashes.empty()) {
        checks.push_back(validityCheck(Aspect::NoCrash, baseline, RunProblem{crashes.front(), run.title}));
    }
    checks.push_back(validityCheck(Aspect::Data, baseline, stuck ? std::nullopt : unusable));
    checks.push_back(validityCheck(Aspect::Clock, baseline, stuck ? unusable : clockRestartIn(run)));
    checks.push_back(validityCheck(Aspect::OneBoot, baseline, rebootDuring(run)));
    if (const std::optional<Silence> silence =
            silenceIn(run.session, selectionOf(run.session, run.scope), maxSilence)) {
        checks.push_back(validityCheck(Aspect::Silence, baseline, RunProblem{*silence, run.title}));
    }
}

Check::Result resultOf(const BudgetResult &budget)
{
    constexpr std::array resultByState{Check::Result::Passed, Check::Result::Failed, Check::Result::Untrusted};
    return resultByState.at(static_cast<std::size_t>(budget.state));
}

void checkFirmwareBudgets(Checks &checks, const MeasuredRun &run, const Table &table)
{
    for (const CounterRow &whole : table.rows) {
        if (whole.periodicity.allowed || whole.periodicity.late != 0) {
            const BudgetResult result = checkFirmwarePeriod(whole, table);
            checks.push_back({result, resultOf(result)});
        }
        const CounterRow row = withoutLateStarts(whole);
        // The firmware may have taken a budget away after it was missed.
        if (row.budget || row.misses.orZero() != 0) {
            const BudgetResult result = checkFirmwareBudget(row, table);
            checks.push_back({check::FirmwareBudget{result, row.budget.value_or(Cycles{}), row.calls, row.misses},
                              resultOf(result)});
        }
    }
    for (const Warning &own : run.warnings) {
        if (own.is<warning::NamesMissing>() || own.is<warning::BudgetRefused>()) {
            checks.push_back(validityCheck(check::Validity::Aspect::AllBudgets, 0, RunProblem{own, run.title}));
        }
    }
}

void warnOfMissesNotJudged(Gate &gate, const Table &table)
{
    std::unordered_set<std::string_view> judged;
    for (const Check &each : gate.checks) {
        const auto *budget = std::get_if<BudgetResult>(&each.evidence);
        const auto *deadline = std::get_if<check::DeadlineChange>(&each.evidence);
        if (budget != nullptr && budget->figure == BudgetFigure::Max) {
            judged.insert(budget->name);
        } else if (budget != nullptr && budget->figure == BudgetFigure::Period) {
            const CounterRow *row = table.find(budget->counter);
            if (row != nullptr && withoutLateStarts(*row).misses.orZero() == 0) {
                judged.insert(budget->name);
            }
        } else if (deadline != nullptr && each.result == Check::Result::Failed) {
            judged.insert(deadline->change->name);
        }
    }
    warning::MissesNotJudged misses;
    for (const CounterRow &row : table.rows) {
        if ((row.bounds().misses.low != 0 || (row.budget && row.isOpenPast(*row.budget))) &&
            !judged.contains(row.name)) {
            misses.counters.add(row.name);
        }
    }
    if (misses.counters.count != 0) {
        gate.warnings.insert(gate.warnings.begin(), {.evidence = misses, .trouble = true});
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
                              !unclearSections(*firmware).empty() ? Check::Result::Untrusted
                              : excess != 0                       ? Check::Result::Failed
                                                                  : Check::Result::Passed});
        }
    }
}

/// The same cycles take longer on a board whose clock runs slower than the baseline's.
double clockSpeedAgainstBaseline(const RunComparison &comparison)
{
    const auto speedOf = [](const auto &run) { return run->table.clockSpeed; };
    const double speed = speedOf(comparison.after.front()) / speedOf(std::ranges::max(comparison.before, {}, speedOf));
    constexpr double toleranceOfSpeeds = 0.92;
    return speed < toleranceOfSpeeds ? speed : 1;
}

Check meanCheck(const CounterChange &change, const RunComparison &comparison, double clockSpeed)
{
    const auto meanOf = [](const std::optional<CounterRow> &row) { return row ? row->mean : Figure<Cycles>{}; };
    check::MeanChange mean{change.name,         comparison.rate,  meanOf(change.before),   meanOf(change.after),
                           change.changes.mean, change.judgement, comparison.minimumEffect};
    const Verdict verdict = change.judgement.verdict;
    if (change.before && change.after) {
        mean.doubt = std::max(change.before->doubt, change.after->doubt);
        const bool slowerByHost = change.judgement.ratio > (1 + comparison.minimumEffect) * clockSpeed;
        mean.clockSpeed = slowerByHost && verdict != Verdict::Slower ? clockSpeed : 1;
    } else if (change.isLargeAndOneSided()) {
        mean.share = (change.before ? change.before : change.after).value_or(CounterRow{}).share;
    }
    const bool passed = verdict == Verdict::Same || verdict == Verdict::Faster;
    return {mean, mean.doubt != Doubt::None || mean.clockSpeed != 1 ? Check::Result::Untrusted
                  : passed                                          ? Check::Result::Passed
                  : verdict == Verdict::Slower                      ? Check::Result::Failed
                                                                    : Check::Result::Undecided};
}

void checkChanges(Checks &checks, const RunComparison &comparison, bool trustClock)
{
    checks.push_back(validityCheck(check::Validity::Aspect::Comparable, 1, comparison.problem));
    const double clockSpeed = trustClock ? 1 : clockSpeedAgainstBaseline(comparison);
    for (const CounterChange &change : comparison.counters) {
        if (change.deadline && change.deadline != DeadlineVerdict::Same) {
            constexpr std::array resultByVerdict{Check::Result::Failed, Check::Result::Passed,
                                                 Check::Result::Undecided};
            checks.push_back({check::DeadlineChange{std::make_shared<const CounterChange>(change), comparison.rate},
                              resultByVerdict.at(indexOf(*change.deadline))});
        }
        checks.push_back(meanCheck(change, comparison, clockSpeed));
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
    Table table = run->table;
    table.clockSpeed = rules.trustClock ? 1 : table.clockSpeed;
    checkValidity(gate.checks, *run, 0, rules.maxSilence);
    if (rules.budgets) {
        for (const BudgetResult &budget : checkBudgets(*rules.budgets, table)) {
            gate.checks.push_back({budget, resultOf(budget)});
        }
        checkSizes(gate.checks, rules.budgets->size, (rules.firmware ? rules.firmware : run->firmware).get());
    }
    for (std::size_t index = 0; index < rules.baseline.size(); ++index) {
        checkValidity(gate.checks, *rules.baseline[index], index + 1, rules.maxSilence);
    }
    if (!rules.baseline.empty()) {
        const RunComparison comparison = compareRuns(rules.baseline, {run}, rules.minimumEffect);
        if (comparison.problem && comparison.problem->is<RunProblem::NoCommonUnit>()) {
            return untrustedGate(*comparison.problem);
        }
        checkChanges(gate.checks, comparison, rules.trustClock);
        gate.warnings = comparison.warnings;
    }
    if (rules.budgets || !rules.baseline.empty()) {
        warnOfMissesNotJudged(gate, table);
    } else {
        checkFirmwareBudgets(gate.checks, *run, table);
    }
    return gate;
}

Gate untrustedGate(RunProblem problem)
{
    return {{validityCheck(check::Validity::Aspect::Data, 0, std::move(problem))}};
}

} // namespace cyclesight
