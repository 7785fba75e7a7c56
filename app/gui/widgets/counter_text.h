#pragma once

#include "analysis/table.h"

#include <QStringList>

/// What a counter's row says beyond its numbers, in plain words.
namespace cyclesight {

QString stabilityText(Stability stability);
/// "↑ 12 %" or "↓ 8.0 %"; empty unless it rises or falls.
QString trendText(const Trend &trend);
/// Whether it is disabled or still open, and its DWT event counts: a sentence each, where there is something to say.
QStringList counterRemarks(const CounterRow &row);

} // namespace cyclesight
