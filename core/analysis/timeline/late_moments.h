#pragma once

#include "analysis/timeline/worst_moments.h"

namespace cyclesight {

/// Adds the late starts that `moments` do not tell of yet. They are looked for among the range's newest spans, and
/// around the longest of the `notable` ones.
void addLateStarts(const Session &session, TimeRange range, const std::vector<Span> &notable,
                   std::vector<WorstMoment> &moments);

} // namespace cyclesight
