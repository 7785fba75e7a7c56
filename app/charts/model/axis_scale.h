#pragma once

#include "charts/model/chart_description.h"

namespace cyclesight {

struct Tick {
    double position = 0; ///< From 0 to 1 along the axis.
    QString label;

    bool operator==(const Tick &) const = default;
};

/// Places values along an axis. `high` is above `low`, and `low` above 0 if it is logarithmic.
struct AxisScale {
    double low = 0;
    double high = 1;
    bool logarithmic = false;

    /// 0 at `low` and 1 at `high`. What a logarithmic axis cannot show is at 0.
    double position(double value) const;
};

/// The least of 1, 2 and 5 times a power of ten that is not below `value`.
double roundStepAbove(double value);

/// A scale that holds `values` and ends on round numbers, so that it seldom moves on a live chart. A linear one
/// includes 0; a logarithmic one needs `values.low` to be the least value above 0.
AxisScale roundScale(Quantity quantity, ValueRange values, bool logarithmic, int maxTicks);

/// Round values with labels that all differ.
std::vector<Tick> valueTicks(Quantity quantity, const AxisScale &scale, int maxTicks);
/// Round moments of the session for an axis that many pixels long, with enough decimals to tell them apart.
std::vector<Tick> timeTicks(TimeRange range, double pixels);

/// A value with its unit, as a readout prints it.
QString valueText(Quantity quantity, double value);
/// The ends of an interval, with enough digits to tell them apart.
QString intervalText(Quantity quantity, ValueRange values);
/// A moment, to about a thousandth of the view.
QString momentInView(Seconds moment, TimeRange view);

} // namespace cyclesight
