#pragma once

#include "charts/model/chart_description.h"
#include "text/figure_text.h"

namespace cyclesight {

/// Turns cycles into an axis' numbers.
struct DurationAxis {
    ClockRate rate;
    TimeUnit unit = TimeUnit::Time;

    bool inCycles() const { return showsCycles(rate, unit); }
    Quantity quantity() const { return inCycles() ? Quantity::CycleCount : Quantity::Duration; }
    double value(Cycles cycles) const { return inCycles() ? cycles.count : rate.seconds(cycles).count(); }
    std::optional<double> value(const std::optional<Cycles> &cycles) const
    {
        return cycles ? std::optional(value(*cycles)) : std::nullopt;
    }
    QString text(const Figure<Cycles> &figure) const { return durationText(figure, rate, unit); }
};

} // namespace cyclesight
