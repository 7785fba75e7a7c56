#include "charts/timeline/time_ruler.h"

namespace cyclesight {
namespace {

constexpr double minTickPixels = 96;

QString offsetText(double seconds, double step)
{
    const bool nanoseconds = step < 0.9e-6;
    const int decimals = step < 0.9e-9 ? 1 : 0;
    return groupedText(seconds * (nanoseconds ? 1e9 : 1e6), 'f', decimals) + (nanoseconds ? " ns" : " µs");
}

} // namespace

TimeRuler rulerOf(const TimeScale &scale, const ClockRate &rate, TimeUnit unit)
{
    const TimeRange view = scale.view;
    const double least = scale.time(minTickPixels).count();
    if (least > 0.5e-3) {
        return {{}, timeTicks(view, scale.area.width())};
    }
    // A round moment shortly before the view, so that the offsets stay short.
    const int decimals = std::clamp(static_cast<int>(-std::ceil(std::log10(view.length().count()))), 0, 6);
    const double grain = std::pow(10.0, -decimals);
    Seconds origin(std::floor(view.from.count() / grain) * grain);
    TimeRuler ruler{momentText(origin, decimals)};

    const bool inCycles = showsCycles(rate, unit);
    const double stepCycles = roundStepAbove(std::max(least * rate.hz, 1.0));
    const double step = inCycles ? stepCycles / rate.hz : roundStepAbove(least);
    if (inCycles) {
        origin = rate.seconds({std::round(rate.cycles(origin).count)});
    }
    for (auto index = static_cast<std::int64_t>(std::ceil((view.from - origin).count() / step));; ++index) {
        const double offset = static_cast<double>(index) * step;
        const double position = (origin - view.from + Seconds(offset)) / view.length();
        if (position > 1) {
            return ruler;
        }
        const Cycles cycles{static_cast<double>(index) * stepCycles};
        ruler.ticks.push_back(
            {position, u'+' + (inCycles ? durationText({cycles}, rate, unit) : offsetText(offset, step))});
    }
}

QString distanceText(Seconds distance, const ClockRate &rate)
{
    const Cycles cycles{std::round(rate.cycles(distance).count)};
    QStringList texts{durationText({cycles}, rate), durationText({cycles}, rate, TimeUnit::Cycles)};
    texts.removeDuplicates();
    return texts.join(" · ");
}

} // namespace cyclesight
