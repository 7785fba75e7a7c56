#pragma once

#include "charts/model/chart_description.h"

namespace cyclesight {

QColor flameFrameColour(const FlameChart::Frame &frame, const Theme &theme);

/// How high a picture without a title must be for all levels to have rows of that height.
int flameHeight(const FlameChart &chart, int rowHeight);

} // namespace cyclesight
