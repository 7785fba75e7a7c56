#pragma once

#include "analysis/stats/table.h"

#include <optional>
#include <string>
#include <vector>

/// The board as a whole: its contexts, its heap and the values that it plots.
namespace cyclesight {

/// With less than this left, a task is nearly out of stack.
inline constexpr std::int64_t lowStackBytes = 128;

/// A task or an interrupt.
struct ContextRow {
    CounterId id{};
    std::string name;
    CounterKind kind = CounterKind::Task;
    Figure<Cycles> run;                         ///< Net time.
    Figure<double> share;                       ///< Of the CPU, by net time.
    std::optional<std::int64_t> stackFreeBytes; ///< The least in the whole session.
    bool idle = false;

    bool lowStack() const { return stackFreeBytes && *stackFreeBytes < lowStackBytes; }
};

/// Tasks, then interrupts, each with the largest share first.
std::vector<ContextRow> makeContexts(const Table &table);

/// The readings of a value, or of the heap's bytes in use, in a scope. Without any, it has no figures.
struct ValueRow {
    CounterId id{};
    std::string name;
    CounterKind kind = CounterKind::Value;
    std::uint64_t readings = 0;
    Figure<double> latest;
    Figure<double> min;
    Figure<double> mean;
    Figure<double> max;
    std::optional<Seconds> maxAt;
};

/// The heap, then the values in order of first appearance.
std::vector<CounterId> plottedCounters(const Session &session);
/// In that order.
std::vector<ValueRow> makeValues(const Session &session, const Scope &scope);

std::optional<Reading> latestReading(const Session &session, CounterId value, TimeRange range);

} // namespace cyclesight
