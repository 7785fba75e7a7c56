#pragma once

#include "decoders/console/parsed_items.h"
#include "decoders/patterns/line_patterns.h"

namespace cyclesight::console {

/// Converts the texts of a match to a PrintedCall, PrintedStatistics or TaskFigures, or else says why it cannot.
ParsedItem itemOf(const LinePattern &pattern, const LineFields &fields);

} // namespace cyclesight::console
