#pragma once

#include "analysis/size/usage.h"
#include "charts/model/chart_description.h"

#include <span>

namespace cyclesight {

/// A treemap of one memory, with symbols grouped by their place. `compares` colours what grew and shrank.
ChartDescription describeSizes(std::span<const SizeRow> rows, Memory memory, bool compares,
                               const SizeRow *marked = nullptr);

} // namespace cyclesight
