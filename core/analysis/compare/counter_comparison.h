#pragma once

#include "analysis/stats/table.h"

#include <QString>

namespace cyclesight {

/// Two counters of one table, by their means.
struct CounterComparison {
    CounterRow first;
    CounterRow second;
    Figure<double> ratio;            ///< The second's mean over the first's.
    std::optional<CounterId> faster; ///< Unset if they are within 2 % of each other, or one has no calls.
    QString sentence;                ///< Plain text: "quick is 3.1× faster than bubble".
};

/// Both must be rows of the table.
CounterComparison compareCounters(const Table &table, CounterId first, CounterId second);

} // namespace cyclesight
