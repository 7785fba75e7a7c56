#pragma once

#include "analysis/stats/evidence.h"
#include "analysis/stats/table.h"

/// The figures of inputs whose rows the firmware printed, which tell less than a probe's reports.
namespace cyclesight {

/// Makes those figures unavailable that the row was printed without.
void keepPrintedFigures(CounterRow &row, const PrintedFigures &printed);

/// For tasks whose run times count an unnamed clock: sets their ticks and shares, and the table's idle share.
void setPrintedTaskShares(Table &table, const Session &session, const std::vector<CounterEvidence> &evidence);

} // namespace cyclesight
