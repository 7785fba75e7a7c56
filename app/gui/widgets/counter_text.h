#pragma once

#include "analysis/stats/table.h"

#include <QStringList>

/// What a counter's row says beyond its numbers, in plain words.
namespace cyclesight {

/// Whether it is disabled or still open, and its DWT event counts: a sentence each, where there is something to say.
QStringList counterRemarks(const CounterRow &row);

} // namespace cyclesight
