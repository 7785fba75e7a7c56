#include "text/budget_text.h"

#include "text/figure_text.h"
#include "text/phrases.h"

#include <QLocale>

#include <array>

namespace cyclesight {
namespace {

TimeUnit unitOf(const Limit &limit)
{
    return limit.unit == Limit::Unit::ClockCycles ? TimeUnit::Cycles : TimeUnit::Time;
}

QString missingCounterText(const BudgetResult &result)
{
    const QString name = QString::fromStdString(result.name);
    const QString what =
        std::array{Phrases::tr("counter"), Phrases::tr("task"), Phrases::tr("lock")}.at(indexOf(result.subject));
    const QString text = result.line == 0 ? Phrases::tr("There is no %1 \"%2\".").arg(what, name)
                                          : Phrases::tr("There is no %1 \"%2\" (line %3 of the budgets).")
                                                .arg(what, name, QString::number(result.line));
    return result.similarName
               ? Phrases::tr("%1 Did you mean \"%2\"?").arg(text, QString::fromStdString(*result.similarName))
               : text;
}

/// A rounded figure can look equal to its limit, so the excess is given too.
QString brokenBudgetText(const BudgetResult &result)
{
    const QString name = QString::fromStdString(result.name);
    if (result.figure == BudgetFigure::StackFree) {
        return Phrases::tr("%1 had only %2 of stack free, and its budget asks for %3.")
            .arg(name, measuredText(result), limitText(result.limit));
    }
    if (result.excess == 0 && result.figure == BudgetFigure::Period) {
        return Phrases::tr("%1 started later than its period allowed.").arg(name);
    }
    const QString figure = result.figure == BudgetFigure::Period  ? Phrases::tr("longest period")
                           : result.figure == BudgetFigure::Ready ? Phrases::tr("longest ready wait")
                           : result.figure == BudgetFigure::Hold  ? Phrases::tr("longest hold")
                                                                  : keyOf(result.figure);
    const double percent = result.excess * 100;
    return Phrases::tr("The %1 of %2 is %3, which is %4 % over its budget of %5.")
        .arg(figure, name, measuredText(result),
             percent < 10 ? QString::number(percent, 'g', 2) : QString::number(percent, 'f', 0),
             limitText(result.limit));
}

} // namespace

QString keyOf(BudgetFigure figure)
{
    constexpr std::array keys{"max", "mean", "p99", "share", "period", "jitter", "ready", "stack_free", "hold"};
    return keys.at(static_cast<std::size_t>(figure));
}

QString keyOf(BudgetSubject subject)
{
    return std::array{"counter", "task", "lock"}.at(indexOf(subject));
}

QString limitText(const Limit &limit)
{
    constexpr std::array symbolByUnit{" ns", " us", " ms", " s", " cycles", " %", " B"};
    return QString::number(limit.amount, 'f', QLocale::FloatingPointShortest) +
           symbolByUnit.at(static_cast<std::size_t>(limit.unit));
}

QString byteLimitText(std::uint64_t bytes)
{
    for (const auto &[size, name] : {std::pair{1U << 20, " MiB"}, std::pair{1U << 10, " KiB"}}) {
        if (bytes % size == 0) {
            return QString::number(bytes / size) + name;
        }
    }
    return QString::number(bytes) + " B";
}

QString measuredText(const BudgetResult &result)
{
    if (result.figure == BudgetFigure::Share) {
        return shareText(result.share);
    }
    if (result.figure == BudgetFigure::StackFree) {
        return byteCountText({result.bytes});
    }
    constexpr std::array signByBound{"", "≤ ", "≥ "};
    return signByBound.at(static_cast<std::size_t>(result.bound)) +
           durationText(result.time, result.rate, unitOf(result.limit));
}

QString doubtText(const QString &name, Doubt doubt)
{
    return (doubt == Doubt::ClockFault
                ? Phrases::tr("The times of %1 cannot be trusted, because the clock may have been wrong during a call.")
            : doubt == Doubt::StartsNotStopped
                ? Phrases::tr("Calls of %1 are missing, because a start was never stopped or was nested too deep.")
            : doubt == Doubt::EventsLost
                ? Phrases::tr("Calls of %1 may be missing, because the trace lost events.")
                : Phrases::tr("Calls of %1 may be missing, because PERF_Init could not send the last reports."))
        .arg(name);
}

QString tooCoarseText(const QString &name, Cycles tick, const ClockRate &rate)
{
    return Phrases::tr("The clock is too coarse to check this budget of %1: its resolution is %2.")
        .arg(name, durationText({tick}, rate));
}

QString budgetExplanation(const BudgetResult &result)
{
    const QString name = QString::fromStdString(result.name);
    switch (result.obstacle) {
    case BudgetResult::Obstacle::NoSuchCounter:
        return missingCounterText(result);
    case BudgetResult::Obstacle::NoCalls:
        return Phrases::tr("No call of %1 was measured.").arg(name);
    case BudgetResult::Obstacle::ShareUnknown:
        return Phrases::tr("The share of %1 is not known.").arg(name);
    case BudgetResult::Obstacle::ClockStuck:
        return Phrases::tr("The times of %1 are not known, because the clock stood still.").arg(name);
    case BudgetResult::Obstacle::Doubtful:
        return doubtText(name, result.doubt);
    case BudgetResult::Obstacle::ClockTooCoarse:
        return tooCoarseText(name, result.coarseTick.value_or(Cycles{}), result.rate);
    case BudgetResult::Obstacle::LimitWithinBounds:
        return Phrases::tr("The p99 of %1 is %2, which may be on either side of its budget. A faster link or fewer "
                           "spans would narrow that.")
            .arg(name, boundsText(result.p99Bounds, result.rate, unitOf(result.limit)));
    case BudgetResult::Obstacle::CallsUnplaced:
        return Phrases::tr(
                   "The data does not show whether %1 kept its %2 budget: spans or reports are missing that "
                   "would decide it. Use a faster link, or a range whose edges lie further from the slow calls.")
            .arg(name, keyOf(result.figure));
    case BudgetResult::Obstacle::ClockDisagrees:
        return Phrases::tr(
                   "%1 keeps its %2 budget by the board's clock, but not by this computer's: the board's runs at "
                   "%3. Check the rate given to PERF_Init. In an emulator, or if the clock stops in sleep, use "
                   "--trust-clock.")
            .arg(name, keyOf(result.figure), shareText({result.clockSpeed}));
    case BudgetResult::Obstacle::Disabled:
        return Phrases::tr("%1 is disabled on the board, so its later calls were not measured.").arg(name);
    case BudgetResult::Obstacle::CyclesUnknown:
        return Phrases::tr("This run's cycles are not known. Give the budget as a time.");
    case BudgetResult::Obstacle::ClockRateUnknown:
        return Phrases::tr("This run's clock rate is not known. Give the budget in cycles.");
    case BudgetResult::Obstacle::PeriodsMissing:
        return Phrases::tr("The data does not show whether %1 kept its %2 budget, because not all of its periods are "
                           "known. With PERF_SetPeriod the board measures each.")
            .arg(name, keyOf(result.figure));
    case BudgetResult::Obstacle::NotReported:
        return (result.figure == BudgetFigure::Ready
                    ? Phrases::tr("The ready waits of %1 are not known. They need PERF_KERNEL_EVENTS.")
                : result.figure == BudgetFigure::Share ? Phrases::tr("The share of %1 is not known.")
                                                       : Phrases::tr("The firmware does not report the stack of %1."))
            .arg(name);
    case BudgetResult::Obstacle::NeverTaken:
        return Phrases::tr("%1 was never taken.").arg(name);
    case BudgetResult::Obstacle::LongerBefore:
        return Phrases::tr("%1 was over its %2 budget before this range. The board keeps only the longest time, so "
                           "that of the range is not known.")
            .arg(name, keyOf(result.figure));
    case BudgetResult::Obstacle::None:
        break;
    }
    return result.state == BudgetResult::State::Broken ? brokenBudgetText(result) : QString();
}

} // namespace cyclesight
