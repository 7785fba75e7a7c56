#pragma once

#include "analysis/compare/verdict.h"
#include "analysis/stats/table.h"

#include <optional>

namespace cyclesight {

/// Two counters of one table, by their means.
struct CounterComparison {
    CounterRow first;
    CounterRow second;
    Figure<double> ratio;            ///< The second's mean over the first's.
    std::optional<CounterId> faster; ///< Unset if they are within 2 % of each other, or one has no calls.
    Figure<double> speedup; ///< The slower mean over the faster one. Unavailable if that is 0, or neither is faster.

    /// Of the second counter, compared with the first.
    Verdict verdict() const;
};

/// Both must be rows of the table.
CounterComparison compareCounters(const Table &table, CounterId first, CounterId second);

} // namespace cyclesight
