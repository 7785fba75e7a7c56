#pragma once

#include "charts/model/axis_scale.h"
#include "charts/model/time_scale.h"
#include "text/figure_text.h"

namespace cyclesight {

/// The ticks of the timeline. Far zoomed in, a moment has too many digits to read, so they count from an origin.
struct TimeRuler {
    QString origin; ///< Empty if the ticks are moments of the session.
    std::vector<Tick> ticks;
};

TimeRuler rulerOf(const TimeScale &scale, const ClockRate &rate, TimeUnit unit);

/// A measured distance, in time and in cycles where both are known: "958 µs · 160,944 cy".
QString distanceText(Seconds distance, const ClockRate &rate);

} // namespace cyclesight
