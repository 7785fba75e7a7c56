#pragma once

#include "analysis/budgets/budget_check.h"
#include "analysis/compare/run_comparison.h"
#include "analysis/size/usage.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// The kinds of check that the `check` command makes, each with its evidence. To add one, add a struct here and to
/// Check::Evidence, make it in gate.cpp, and give it a text in text/gate_text.cpp. The terminal, JUnit and Markdown all
/// print that text.
namespace cyclesight::check {

/// Whether the measurement itself can be trusted.
struct Validity {
    enum class Aspect : std::uint8_t { Data, Clock, OneBoot, Comparable, Silence, AllBudgets, NoCrash };
    Aspect aspect = Aspect::Data;
    std::size_t baseline = 0; ///< Which baseline it is about, counted from 1; 0 for the run that is checked.
    std::optional<RunProblem> problem;
};

/// A budget that the firmware gave to PERF_SetBudget.
struct FirmwareBudget {
    BudgetResult result;
    Cycles budget;
    Figure<std::uint64_t> calls;
    Figure<std::uint64_t> misses;
};

struct SizeLimit {
    std::string firmware;
    Memory memory = Memory::Flash;
    std::uint64_t usedBytes = 0;
    std::uint64_t allowedBytes = 0;
    std::uint64_t excessBytes = 0;
};

/// There are size budgets, but no firmware to measure.
struct FirmwareMissing {};

/// A counter's mean, compared with the baseline's.
struct MeanChange {
    std::string name;
    ClockRate rate;
    Figure<Cycles> before;
    Figure<Cycles> after;
    Figure<double> change; ///< A fraction of `before`.
    Judgement judgement;
    double minimumEffect = defaultMinimumEffect;
    Doubt doubt = Doubt::None; ///< On either side.
    double clockSpeed = 1;     ///< Of the board's clock against the baseline's, if that keeps the check from passing.
    Figure<double> share{};    ///< Of a large counter that was added or removed.
};

/// A counter's budget misses, compared with the baseline's.
struct DeadlineChange {
    std::shared_ptr<const CounterChange> change;
    ClockRate rate;
};

} // namespace cyclesight::check

namespace cyclesight {

struct Check {
    /// From best to worst. Only the last two make the command fail.
    enum class Result : std::uint8_t { Passed, Undecided, Failed, Untrusted };
    using Evidence = std::variant<check::Validity, BudgetResult, check::FirmwareBudget, check::SizeLimit,
                                  check::FirmwareMissing, check::MeanChange, check::DeadlineChange>;

    Evidence evidence;
    Result result = Result::Passed;

    bool isAboutValidity() const { return std::holds_alternative<check::Validity>(evidence); }
};

/// The quality gate: all that the `check` command decides.
struct Gate {
    std::vector<Check> checks;
    std::vector<Warning> warnings;

    /// That of the worst check. A measurement that cannot be trusted outweighs any failure that it shows.
    Check::Result result() const;
    std::size_t count(Check::Result result) const;
};

struct GateRules {
    std::optional<Budgets> budgets;
    Runs baseline;
    std::shared_ptr<const Footprint> firmware; ///< For the size budgets, instead of the run's own.
    double minimumEffect = defaultMinimumEffect;
    std::optional<Seconds> maxSilence{}; ///< In the place of the session's usual limit.
    bool trustClock = false;             ///< The board's clock is right, even if the host's disagrees.
};

/// The firmware's own budgets are checked only if the rules have neither budgets nor a baseline.
Gate makeGate(const std::shared_ptr<const MeasuredRun> &run, const GateRules &rules);

/// For when nothing at all can be checked, as with an input that cannot be read.
Gate untrustedGate(RunProblem problem);

} // namespace cyclesight
