#pragma once

#include "analysis/stats/table.h"

#include <optional>
#include <string>
#include <vector>

namespace cyclesight {

/// One stage of a sequence, over the runs in a scope.
struct StageRow {
    CounterId id{};
    std::string name; ///< Without the sequence's.
    Figure<std::uint64_t> calls;
    Cycles start;              ///< The previous stage's `sinceStart`.
    Figure<Cycles> sinceStart; ///< From the sequence's start to the stage's mark, in the mean run.
    Figure<Cycles> delta;      ///< Its part of the mean run: the mean of a call, if it comes once in each.
    Figure<Cycles> min;        ///< Of one call.
    Figure<Cycles> max;
    std::optional<Seconds> maxAt;
    Figure<double> share; ///< Of the sequence's time.
    bool slowest = false; ///< Set only if the sequence has several stages.
};

struct Sequence {
    std::string name;
    std::optional<CounterRow> whole; ///< The sequence's own row, where it has one.
    Figure<std::uint64_t> runs;
    Figure<Cycles> mean;          ///< Of a run, with whatever follows the last mark.
    std::vector<StageRow> stages; ///< In the order in which they run; only those with calls in the scope.
};

/// In order of first appearance. A sequence that did not run in the table's scope has no stages.
std::vector<Sequence> makeSequences(const Session &session, const Table &table);

} // namespace cyclesight
