#pragma once

#include "charts/timeline/timeline_scene.h"

#include <QPainter>

namespace cyclesight {

/// The row of a task's states. Each state has its own shape as well as its own colour.
void paintStateRow(QPainter &painter, const TimelineScene &scene, const Band &band);

/// An arrow from each waker's lane to that of the task that it woke.
void paintWakeups(QPainter &painter, const TimelineScene &scene);

} // namespace cyclesight
