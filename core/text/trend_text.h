#pragma once

#include "analysis/stats/table.h"

#include <QString>

namespace cyclesight {

QString stabilityText(Stability stability);
/// "↑ 12 %" or "↓ 8.0 %"; empty unless it rises or falls.
QString trendText(const Trend &trend);

} // namespace cyclesight
