#pragma once

#include "analysis/stats/health.h"
#include "analysis/system/load.h"
#include "analysis/system/sequences.h"
#include "analysis/system/system.h"
#include "text/figure_text.h"

#include <QString>

namespace cyclesight {

/// The counter's name, or a label such as "main loop".
QString loadSeriesName(const LoadSeries &series);

/// Five significant digits, a whole number in full, or bytes: "1,498.2", "12,288 B".
QString readingText(const Figure<double> &reading, CounterKind kind = CounterKind::Value);
QString stackText(const ContextRow &row);
/// The heap's peak and its failed allocations, over the whole session.
QString heapText(const Session &session);

/// "3 runs of 12.4 ms on average, slowest stage erase (61 %)".
QString sequenceSummary(const Sequence &sequence, const ClockRate &rate, TimeUnit unit);

/// What the probe itself costs, inside measured code and in idle time. Empty if that is not known.
QString probeCostText(const Health &health, const ClockRate &rate, TimeUnit unit);

} // namespace cyclesight
