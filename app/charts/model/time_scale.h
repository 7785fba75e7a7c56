#pragma once

#include "model/units.h"

#include <QRectF>

#include <algorithm>
#include <cmath>

namespace cyclesight {

/// Places a range of time across an area of a widget.
struct TimeScale {
    TimeRange view;
    QRectF area;

    /// Far outside the area it stays just outside, since a painter's coordinates are limited.
    double x(Seconds moment) const
    {
        constexpr double overhang = 50;
        const double exact = area.left() + (moment - view.from) / view.length() * area.width();
        return std::clamp(exact, area.left() - overhang, area.right() + overhang);
    }
    Seconds moment(double x) const { return view.from + time(std::clamp(x - area.left(), 0.0, area.width())); }
    Seconds time(double pixels) const { return view.length() * (pixels / std::max(area.width(), 1.0)); }

    /// Whole pixels, and at least one.
    QRectF box(TimeRange range, double top, double height) const
    {
        const double left = std::floor(x(range.from));
        return {left, top, std::max(std::floor(x(range.to)) - left, 1.0), height};
    }
};

/// A view in which the range has some room on both sides.
inline TimeRange viewFraming(TimeRange range, const ClockRate &rate)
{
    const Seconds margin = std::max(range.length() / 5, rate.seconds({8}));
    return {range.from - margin, range.to + margin};
}

} // namespace cyclesight
