#include "decoders/console/task_totals.h"

#include "model/printed_figures.h"

#include <QObject>

#include <utility>

namespace cyclesight::console {
namespace {

/// What a table's shares say about the clock that they are shares of.
struct ImpliedClock {
    double ticks = 0;
    double sumOfRows = 0;
    double sumOfPercents = 0;
    bool overflowed = false;
    bool fits = true;
};

/// The greatest count of the clock that gives every row its printed share. A share may have been rounded down by less
/// than its step, or up by `roundedUp` steps.
std::optional<double> clockThatFits(std::span<const TaskFigures> table, double roundedUp, double sumOfRows)
{
    double least = 0;
    double most = HUGE_VAL;
    for (const TaskFigures &task : table) {
        if (task.ticks && task.share) {
            const double hundredfold = static_cast<double>(*task.ticks) * 100;
            const double lowest = task.share->percent - roundedUp * task.share->step;
            least = std::max(least, hundredfold / (task.share->percent + task.share->step));
            most = lowest > 0 ? std::min(most, hundredfold / lowest) : most;
        }
    }
    // FreeRTOS divides its clock by 100 first, and the running task's last turn is not counted yet.
    constexpr double slack = 1.001;
    if (sumOfRows * slack >= least && sumOfRows <= most * slack + 99) {
        return sumOfRows;
    }
    return least <= most * slack ? std::optional(most != HUGE_VAL ? most : least) : std::nullopt;
}

ImpliedClock clockOf(std::span<const TaskFigures> table)
{
    ImpliedClock clock;
    bool overHundred = false;
    for (const TaskFigures &task : table) {
        clock.sumOfRows += static_cast<double>(task.ticks.value_or(0));
        clock.sumOfPercents += task.share ? task.share->percent : 0;
        overHundred = overHundred || (task.share && task.share->percent > 100);
    }
    const std::optional<double> roundedDown = clockThatFits(table, 0, clock.sumOfRows);
    const std::optional<double> rounded = clockThatFits(table, 0.5, clock.sumOfRows);
    clock.fits = rounded.has_value();
    clock.overflowed = overHundred && rounded != clock.sumOfRows;
    clock.ticks =
        clock.overflowed || !rounded || rounded == clock.sumOfRows
            ? clock.sumOfRows
            : roundedDown.value_or(clock.sumOfPercents > 0 ? clock.sumOfRows * 100 / clock.sumOfPercents : *rounded);
    return clock;
}

QString warningOf(const ImpliedClock &clock, int cores)
{
    if (clock.overflowed) {
        return QObject::tr("A task's printed share is above 100 %, so the run-time counter has overflowed. Shares are "
                           "worked out from the tasks' ticks instead. A slower or a wider counter avoids this.");
    }
    if (!clock.fits) {
        return clock.sumOfPercents > 100.5
                   ? QObject::tr("The task table's shares add up to more than 100 % and do not fit its ticks. Shares "
                                 "are worked out from the ticks instead.")
                   : QObject::tr("The task table's shares do not fit its ticks, so another column may have been read "
                                 "as ticks. The shares are those of the last table.");
    }
    return cores > 1 ? QObject::tr("The task table's shares add up to more than 100 %, so each is a share of one of "
                                   "several cores.")
                     : QString();
}

} // namespace

bool isIdleTask(const QString &name)
{
    return name.startsWith(u"IDLE") ||
           (name.startsWith(u"idle", Qt::CaseInsensitive) &&
            std::none_of(name.begin() + 4, name.end(), [](QChar character) { return character.isLetter(); }));
}

TaskTotals::Step TaskTotals::add(std::span<const TaskFigures> table, record::Ticks now)
{
    Step step{std::vector<std::optional<record::Report>>(table.size())};
    if (std::ranges::none_of(table, [](const TaskFigures &task) { return task.ticks.has_value(); })) {
        return step;
    }
    const ImpliedClock clock = clockOf(table);
    const int cores = coresFor(clock.ticks > 0 ? clock.sumOfRows / clock.ticks : 1);
    if (const QString warning = warningOf(clock, cores); !warning.isEmpty()) {
        step.warnings << warning;
    }
    step.sharesFitTicks = clock.fits || clock.overflowed || clock.sumOfPercents > 100.5;

    std::vector<std::uint64_t> growth(table.size());
    double allGrowth = 0;
    std::size_t fallen = 0;
    for (std::size_t index = 0; index < table.size(); ++index) {
        if (const TaskFigures &row = table[index]; row.ticks) {
            Task &task = m_tasks[row.name];
            const std::uint64_t earlier = row.perInterval ? 0 : std::exchange(task.printed, *row.ticks);
            // A count that fell has wrapped, or the board has restarted; some ticks are lost either way.
            task.sums.sumsExact = *row.ticks >= earlier;
            fallen += task.sums.sumsExact ? 0 : 1;
            growth[index] = *row.ticks - (task.sums.sumsExact ? earlier : 0);
            allGrowth += static_cast<double>(growth[index]);
        }
    }
    double clockGrowth = std::max(clock.ticks - m_printedClock, 0.0);
    if (table.front().perInterval) {
        clockGrowth = clock.ticks;
    } else if (fallen != 0 && (clockGrowth == 0 || fallen * 2 > table.size())) {
        clockGrowth = clock.sumOfRows > 0 ? allGrowth * clock.ticks / clock.sumOfRows : 0;
        m_printedClock = clock.ticks;
    } else {
        m_printedClock += clockGrowth;
    }
    constexpr record::Ticks mostTicks = record::Ticks{1} << 62;
    m_clock = std::min(m_clock + boundedTicks(clockGrowth), mostTicks);
    const auto time = static_cast<double>(now - std::exchange(m_time, now));
    const double whole = std::max({clockGrowth * cores, allGrowth, 1.0});
    for (std::size_t index = 0; index < table.size(); ++index) {
        if (table[index].ticks) {
            record::Report &sums = m_tasks[table[index].name].sums;
            ++sums.calls;
            sums.sum = std::min(sums.sum + growth[index], mostTicks);
            sums.total = m_clock;
            sums.net += boundedTicks(time * static_cast<double>(growth[index]) / whole);
            step.reports[index] = sums;
        }
    }
    return step;
}

} // namespace cyclesight::console
