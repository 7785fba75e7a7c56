#pragma once

#include "analysis/timeline/timeline_frame.h"

namespace cyclesight {

/// The console lines of the range, in time order. Those less than `apart` from each other share a mark. Where there
/// are very many, marks stand for whole blocks of lines, which may reach past the range.
std::vector<LineMark> lineMarksIn(const Session &session, TimeRange range, Seconds apart);

} // namespace cyclesight
