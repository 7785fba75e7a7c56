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

struct TaskFigures {
    QString name;
    std::uint64_t ticks = 0;
    double percent = 0;
};

/// Something that looked like a report and could not be read, or not fully.
struct Problem {
    QString text;
};

using ParsedItem = std::variant<CounterFigures, ReportStart, PrintedClockRate, Restart, StageRun, TaskFigures, Problem>;
using ParsedItems = std::vector<ParsedItem>;

} // namespace cyclesight::console
