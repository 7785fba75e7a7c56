#pragma once

#include "decoders/console/parsed_items.h"
#include "model/records.h"

namespace cyclesight::console {

/// Sums the printed rows of one counter into reports that never fall. Unlike the reports of RunningTotals, a row may
/// lack any figure but its mean.
class StatisticsTotals {
public:
    /// `ticksPerUnit` converts the row's times. No value if the row adds no call, or is too large to count.
    std::optional<record::Report> add(const PrintedStatistics &row, double ticksPerUnit, record::Report sent);

private:
    std::optional<PrintedStatistics> m_printed;
};

} // namespace cyclesight::console
