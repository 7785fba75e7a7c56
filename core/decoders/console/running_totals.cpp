#include "decoders/console/running_totals.h"

#include <tuple>
#include <utility>

namespace cyclesight::console {
namespace {

bool showSameState(const CounterFigures &left, const CounterFigures &right)
{
    return std::tie(left.calls, left.mean, left.min, left.max) ==
               std::tie(right.calls, right.mean, right.min, right.max) &&
           (!left.total || !right.total || left.total == right.total);
}

/// Whether no further calls can lead from the one to the other.
bool showsReset(const CounterFigures &earlier, const CounterFigures &later)
{
    if (later.calls <= earlier.calls) {
        return !showSameState(earlier, later);
    }
    // A mean is rounded down, so a total that is not printed lies within one cycle per call of it.
    const auto least = [](const CounterFigures &row) { return row.total.value_or(row.mean * row.calls); };
    const auto maxCount = [](const CounterFigures &row) { return row.total.value_or((row.mean + 1) * row.calls); };
    const std::uint64_t calls = later.calls - earlier.calls;
    return later.min > earlier.min || later.max < earlier.max || maxCount(later) < least(earlier) + calls * later.min ||
           least(later) > maxCount(earlier) + calls * later.max;
}

} // namespace

bool PrintedReport::mergeRepetition(const PrintedReport &other)
{
    const auto same = [](const CounterFigures &left, const CounterFigures &right) {
        return left.name == right.name && showSameState(left, right);
    };
    if (!std::ranges::equal(rows, other.rows, same)) {
        return false;
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        CounterFigures &row = rows[index];
        const CounterFigures &again = other.rows[index];
        row.total = row.total ? row.total : again.total;
        row.share = again.share ? again.share : row.share;
        row.misses = std::max(row.misses, again.misses);
    }
    observedSeconds = other.observedSeconds ? other.observedSeconds : observedSeconds;
    return true;
}

void RunningTotals::reset(Counter &counter)
{
    counter.before = counter.now;
    counter.printed.reset();
}

void RunningTotals::restart()
{
    for (auto &[name, counter] : m_counters) {
        reset(counter);
    }
    m_observedSeconds = 0;
}

RunningTotals::Step RunningTotals::add(const PrintedReport &report, double hz)
{
    std::size_t known = 0;
    std::size_t resets = 0;
    for (const CounterFigures &row : report.rows) {
        if (Counter &counter = m_counters[row.name]; counter.printed) {
            ++known;
            if (showsReset(*counter.printed, row)) {
                ++resets;
                reset(counter);
            }
        }
    }
    // A reset can leave no trace in one counter, but most firmware resets all at once.
    if (resets * 2 > known || report.observedSeconds.value_or(HUGE_VAL) < m_observedSeconds) {
        restart();
    }

    Step step;
    if (report.observedSeconds) {
        step.seconds = *report.observedSeconds - std::exchange(m_observedSeconds, *report.observedSeconds);
    }
    for (const CounterFigures &row : report.rows) {
        Counter &counter = m_counters[row.name];
        const record::Report &before = counter.before;
        record::Report &now = counter.now;
        const bool fresh = !counter.printed;
        const std::uint64_t sum = row.total.value_or(row.mean * row.calls);
        const std::uint64_t self =
            row.share && report.observedSeconds ? boundedTicks(*row.share * *report.observedSeconds * hz) : sum;
        now.min = now.calls == 0 ? row.min : std::min(now.min, row.min);
        now.max = std::max(now.max, row.max);
        now.calls = before.calls + row.calls;
        now.sum = now.total = std::max(now.sum, before.sum + sum);
        now.self = std::max(now.self, before.self + self);
        now.misses = std::max(now.misses, before.misses + row.misses);
        now.recentMin = fresh ? row.min : 1;
        now.recentMax = fresh ? row.max : 0;
        now.recentKnown = fresh;
        now.sumsExact = row.total.has_value() || row.calls == 1 || row.min == row.max;
        counter.printed = row;
        step.reports.emplace_back(row.name, now);
    }
    return step;
}

} // namespace cyclesight::console
