#pragma once

#include "model/units.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cyclesight {

/// The figures that can have a budget.
enum class BudgetFigure : std::uint8_t { Max, Mean, P99, Share, Period, Jitter, Ready, StackFree, Hold };
inline constexpr std::size_t budgetFigureCount = static_cast<std::size_t>(BudgetFigure::Hold) + 1;

enum class BudgetSubject : std::uint8_t { Counter, Task, Lock };

inline constexpr std::array counterBudgetFigures{BudgetFigure::Max,   BudgetFigure::Mean,   BudgetFigure::P99,
                                                 BudgetFigure::Share, BudgetFigure::Period, BudgetFigure::Jitter};

/// Those that the subject has.
std::span<const BudgetFigure> budgetFiguresOf(BudgetSubject subject);

/// The largest value that a figure may have, in the unit that the user chose. For free stack it is the least.
struct Limit {
    enum class Unit : std::uint8_t {
        Nanoseconds,
        Microseconds,
        Milliseconds,
        WholeSeconds,
        ClockCycles,
        Percent,
        WholeBytes
    };
    double amount = 0;
    Unit unit = Unit::Microseconds;

    /// Unset for a share or a size, and where the session does not know the limit's unit.
    std::optional<Cycles> inCycles(const ClockRate &rate) const;
    /// In microseconds if they are whole or the session knows no cycles.
    static Limit of(Cycles time, const ClockRate &rate);

    bool operator==(const Limit &) const = default;
};

/// The limits of a counter, a task or a lock.
struct CounterBudget {
    std::string name;
    std::array<std::optional<Limit>, budgetFigureCount> limits;
    std::uint32_t line = 0; ///< In the budget file; 0 if it was set in the window.

    std::optional<Limit> &operator[](BudgetFigure figure) { return limits.at(static_cast<std::size_t>(figure)); }
    const std::optional<Limit> &operator[](BudgetFigure figure) const
    {
        return limits.at(static_cast<std::size_t>(figure));
    }
    bool isEmpty() const { return limits == decltype(limits){}; }
    bool operator==(const CounterBudget &) const = default;
};

struct SizeBudget {
    std::optional<std::uint64_t> flashBytes;
    std::optional<std::uint64_t> ramBytes;

    bool isEmpty() const { return !flashBytes && !ramBytes; }
    bool operator==(const SizeBudget &) const = default;
};

struct Budgets {
    std::vector<CounterBudget> counters; ///< In the file's order. Names are unique, and each has at least one limit.
    SizeBudget size;
    std::vector<CounterBudget> tasks{};
    std::vector<CounterBudget> locks{};

    /// A linear search, for single look-ups.
    const CounterBudget *find(std::string_view name) const;
    /// Replaces the budget of that name. One without limits removes it.
    void set(const CounterBudget &budget);
    bool isEmpty() const { return counters.empty() && tasks.empty() && locks.empty() && size.isEmpty(); }
    bool operator==(const Budgets &) const = default;
};

} // namespace cyclesight
