#pragma once

#include "analysis/stats/table.h"

#include <optional>
#include <vector>

namespace cyclesight {

inline constexpr double defaultBottleneckShare = 0.20;

bool isBottleneck(const CounterRow &row, double threshold);

struct Slice {
    enum class Kind : std::uint8_t { Counter, Other, Unmeasured, Idle };
    Kind kind = Kind::Counter;
    CounterId counter = noCounter;
    Figure<double> share;
    bool bottleneck = false;
};

/// Where the time goes: the largest counters by self time, then the remainders that are not empty. Without markers
/// in code, the tasks are among them.
std::vector<Slice> makeSlices(const Table &table, double bottleneckShare, std::size_t maxSlices = 7);

/// The figures on top of the window and the report.
struct Headline {
    Figure<double> load; ///< All but idle where that is known, else the measured share.
    bool loadIncludesUnmeasured = false;
    std::optional<CounterId> largest; ///< By share.
    std::optional<CounterId> worst;   ///< By longest span; sequences and stages do not compete.
    std::optional<CounterId> mostMissed;
    bool hasBudgets = false;
    std::optional<CounterId> largestTask{}; ///< Without markers in code, if it is larger than any interrupt.
};

Headline makeHeadline(const Table &table);

} // namespace cyclesight
