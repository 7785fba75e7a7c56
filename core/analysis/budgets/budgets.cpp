#include "analysis/budgets/budgets.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {

std::span<const BudgetFigure> budgetFiguresOf(BudgetSubject subject)
{
    static constexpr std::array ofTask{BudgetFigure::Share, BudgetFigure::Ready, BudgetFigure::StackFree};
    static constexpr std::array ofLock{BudgetFigure::Hold};
    return std::array<std::span<const BudgetFigure>, 3>{counterBudgetFigures, ofTask, ofLock}.at(
        static_cast<std::size_t>(subject));
}

std::optional<Cycles> Limit::inCycles(const ClockRate &rate) const
{
    if (unit == Unit::Percent || unit == Unit::WholeBytes ||
        !(unit == Unit::ClockCycles ? rate.cyclesKnown : rate.secondsKnown)) {
        return std::nullopt;
    }
    constexpr std::array perSecond{1e9, 1e6, 1e3, 1.0};
    const double count =
        unit == Unit::ClockCycles ? amount : amount * rate.hz / perSecond.at(static_cast<std::size_t>(unit));
    // "0.29 ms" at 100 MHz is 29,000 cycles, although binary floating point gives slightly less.
    return Cycles{std::abs(count - std::round(count)) < count * 1e-12 ? std::round(count) : count};
}

const CounterBudget *Budgets::find(std::string_view name) const
{
    const auto found = std::ranges::find(counters, name, &CounterBudget::name);
    return found != counters.end() ? &*found : nullptr;
}

void Budgets::set(const CounterBudget &budget)
{
    const auto found = std::ranges::find(counters, budget.name, &CounterBudget::name);
    if (found != counters.end()) {
        *found = budget;
    } else {
        counters.push_back(budget);
    }
    std::erase_if(counters, [](const CounterBudget &each) { return each.isEmpty(); });
}

Limit Limit::of(Cycles time, const ClockRate &rate)
{
    const double microseconds = rate.microseconds(time);
    const bool inTime = !rate.cyclesKnown || (rate.secondsKnown && microseconds == std::round(microseconds));
    return inTime ? Limit{microseconds, Unit::Microseconds} : Limit{time.count, Unit::ClockCycles};
}

} // namespace cyclesight
