#pragma once

#include "analysis/stats/history.h"
#include "analysis/stats/table.h"

namespace cyclesight {

/// The Theil–Sen line through the points' means, which single spikes do not move. It rises or falls only if it changes
/// by a tenth and the points follow it in order (Kendall's tau of 0.55 or more).
Trend trendOf(std::span<const HistoryPoint> points);

Stability stabilityOf(double variation);

} // namespace cyclesight
