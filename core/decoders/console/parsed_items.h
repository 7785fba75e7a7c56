#pragma once

#include <QString>

#include <algorithm>
#include <cmath>
#include <optional>
#include <variant>
#include <vector>

/// What the parsers of console text find. Each takes undecorated lines one by one, and appends to a list of these.
namespace cyclesight::console {

/// In characters. A longer line is no row of a table, and a longer text no name.
inline constexpr qsizetype longestRow = 2000;

/// Lines of other tasks may fall into a table, but not more than this many in a row.
inline constexpr int maxLinesInsideTable = 3;

/// Over two years at 1 GHz, and far from overflowing.
inline constexpr std::uint64_t maxTicks = std::uint64_t{1} << 56;

/// Printed decimals can be of any size, and so can their products. Rounds to a count from 0 to `maxTicks`.
inline std::uint64_t boundedTicks(double ticks)
{
    return ticks > 0 ? static_cast<std::uint64_t>(std::min(std::round(ticks), double{maxTicks})) : 0;
}

/// A counter's row of a report, in cycles since the firmware last reset it.
struct CounterFigures {
    QString name;
    std::uint64_t calls = 0;
    std::uint64_t mean = 0; ///< Rounded down.
    std::uint64_t min = 0;
    std::uint64_t max = 0;
    std::optional<std::uint64_t> total;
    std::optional<double> meanMicroseconds;
    std::optional<double> share;
    std::uint64_t misses = 0;

    /// Whether the figures can all be true at once.
    bool isConsistent() const
    {
        const bool totalFits = !total || (calls != 0 && *total / calls <= mean && mean <= *total / calls + 1);
        return calls != 0 && min <= mean && mean <= max && totalFits &&
               static_cast<double>(max) * static_cast<double>(calls) < 0x1p62;
    }
};

/// The heading of a report: the rows that follow belong together.
struct ReportStart {
    std::optional<double> observedSeconds; ///< Since the last reset.
};

struct PrintedClockRate {
    std::uint64_t hz = 0;
};

/// The firmware says that it has started, or cleared all its counters.
struct Restart {};

struct StageRun {
    QString sequence;
    std::vector<std::pair<QString, double>> stages; ///< With the seconds that each took.
};

/// A percentage as it was printed, so the true one is anywhere from `percent` to `percent + step`.
struct PrintedShare {
    double percent = 0;
    double step = 1;
};

struct TaskFigures {
    QString name;
    std::optional<std::uint64_t> ticks;
    std::optional<PrintedShare> share;
    std::optional<std::int64_t> stackFreeBytes;
    std::optional<std::int32_t> priority;
    bool perInterval = false; ///< The ticks are those since the previous table.
};

/// One call, in seconds or in cycles or both.
struct PrintedCall {
    QString name;
    std::optional<double> seconds;
    std::optional<std::uint64_t> cycles;
};

/// A row that a pattern has read. It has a mean, and perhaps more.
struct PrintedStatistics {
    QString name;
    bool inCycles = false; ///< Its times are cycles, and not seconds.
    bool perInterval = false;
    double mean = 0;
    std::optional<std::uint64_t> calls;
    std::optional<double> total;
    std::optional<double> min;
    std::optional<double> max;
    std::optional<double> share;
};

/// The rows of tasks or statistics before it are one table.
struct TableEnd {};

/// A warning that belongs to no line.
struct Remark {
    QString text;
};

/// Something that looked like a report and could not be read, or not fully.
struct Problem {
    QString text;
    std::uint64_t line = 0; ///< If it is an earlier one.
};

using ParsedItem = std::variant<CounterFigures, ReportStart, PrintedClockRate, Restart, StageRun, TaskFigures,
                                PrintedCall, PrintedStatistics, TableEnd, Remark, Problem>;
using ParsedItems = std::vector<ParsedItem>;

} // namespace cyclesight::console
