#pragma once

#include "analysis/compare/measured_run.h"

namespace cyclesight {

/// Where the runs' clocks or probe settings differ; then each run's own warnings that bear on its means.
std::vector<Warning> warningsAcross(const Runs &runs);

} // namespace cyclesight
