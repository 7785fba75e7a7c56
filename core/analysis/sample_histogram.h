#pragma once

#include "analysis/histogram.h"
#include "model/sample.h"

namespace cyclesight {

/// A series a sample, without counters or percentiles.
Histogram histogramOf(std::span<const Sample> samples, const ClockRate &rate, int mostBins);

} // namespace cyclesight
