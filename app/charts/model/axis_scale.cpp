#include "charts/model/axis_scale.h"

#include "text/figure_text.h"

namespace cyclesight {
namespace {

/// Keeps a value that is round but for its last bit from counting as the next one up or down.
constexpr double roundingSlack = 1e-9;

struct AxisUnit {
    double size = 1;
    const char *suffix = "";
};

AxisUnit unitFor(Quantity quantity, double magnitude)
{
    const auto largestWithin = [magnitude](std::initializer_list<AxisUnit> units) {
        AxisUnit chosen = *units.begin();
        for (const AxisUnit &unit : units) {
            if (magnitude >= unit.size * (1 - roundingSlack)) {
                chosen = unit;
            }
        }
        return chosen;
    };
    switch (quantity) {
    case Quantity::Duration:
        return largestWithin({{1e-9, " ns"}, {1e-6, " µs"}, {1e-3, " ms"}, {1, " s"}});
    case Quantity::CycleCount:
        return largestWithin({{1, " cy"}, {1e3, "k cy"}, {1e6, "M cy"}, {1e9, "G cy"}});
    case Quantity::Share:
        return {0.01, " %"};
    case Quantity::Bytes:
        return largestWithin({{1, " B"}, {0x1p10, " KiB"}, {0x1p20, " MiB"}, {0x1p30, " GiB"}});
    case Quantity::Number:
        break;
    }
    return magnitude < 1e6 ? AxisUnit{} : largestWithin({{1e6, "M"}, {1e9, "G"}, {1e12, "T"}});
}

int decimalsFor(double step)
{
    return std::max(0, static_cast<int>(std::ceil(-std::log10(step) - roundingSlack)));
}

QString numberText(double value, const AxisUnit &unit, double step)
{
    const double number = value / unit.size;
    const int decimals = decimalsFor(step / unit.size);
    if (decimals > 9 || std::abs(number) >= 1e12) {
        return groupedText(number, 'g', 6) + unit.suffix;
    }
    return groupedText(number, 'f', decimals) + unit.suffix;
}

double roundDown(double value)
{
    // The reciprocals of 1, 2 and 5 are of that same series.
    return 1 / roundStepAbove(1 / value);
}

double linearStep(Quantity quantity, ValueRange values, int maxTicks)
{
    const double unit = unitFor(quantity, std::max(std::abs(values.low), std::abs(values.high))).size;
    return roundStepAbove((values.high - values.low) / unit / std::max(maxTicks - 1, 1)) * unit;
}

std::vector<double> multiplesWithin(double low, double high, double step)
{
    std::vector<double> values;
    const double first = std::ceil(low / step - roundingSlack);
    const int count = static_cast<int>(std::clamp(std::floor(high / step + roundingSlack) - first + 1, 0.0, 200.0));
    values.reserve(count);
    for (int index = 0; index < count; ++index) {
        values.push_back((first + index) * step);
    }
    return values;
}

std::vector<double> logarithmicValues(const AxisScale &scale, int maxTicks)
{
    const auto within = [&scale](std::initializer_list<double> factors, int stride) {
        std::vector<double> values;
        for (const double power : multiplesWithin(std::log10(scale.low) - 1, std::log10(scale.high), stride)) {
            for (const double factor : factors) {
                const double value = factor * std::pow(10.0, power);
                if (value >= scale.low * (1 - roundingSlack) && value <= scale.high * (1 + roundingSlack)) {
                    values.push_back(value);
                }
            }
        }
        return values;
    };
    std::vector<double> values = within({1, 2, 5}, 1);
    for (int stride = 1; std::ssize(values) > std::max(maxTicks, 2); ++stride) {
        values = within({1}, stride);
    }
    return values;
}

double timeStep(double least)
{
    if (least <= 10) {
        return roundStepAbove(least);
    }
    for (const double step : {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200}) {
        if (least <= step) {
            return step;
        }
    }
    constexpr double day = 86400;
    return roundStepAbove(std::max(least / day, 1.0)) * day;
}

} // namespace

double roundStepAbove(double value)
{
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (value <= factor * power * (1 + roundingSlack)) {
            return factor * power;
        }
    }
    return 10 * power;
}

double AxisScale::position(double value) const
{
    if (!logarithmic) {
        return (value - low) / (high - low);
    }
    return value > 0 ? std::log(value / low) / std::log(high / low) : 0;
}

AxisScale roundScale(Quantity quantity, ValueRange values, bool logarithmic, int maxTicks)
{
    // The head room keeps the highest line off the edge.
    constexpr double headRoom = 1.02;
    if (logarithmic && values.low > 0) {
        return {roundDown(values.low / headRoom), roundStepAbove(values.high * headRoom), true};
    }
    values = {std::min(values.low, 0.0) * headRoom, std::max(values.high, 0.0) * headRoom};
    if (values.high <= values.low) {
        return {0, quantity == Quantity::Duration ? 1e-6 : 1, false};
    }
    // Ending on half steps leaves less of a small chart empty.
    const double step = linearStep(quantity, values, maxTicks) / 2;
    return {std::floor(values.low / step) * step, std::ceil(values.high / step) * step, false};
}

std::vector<Tick> valueTicks(Quantity quantity, const AxisScale &scale, int maxTicks)
{
    std::vector<Tick> ticks;
    const auto add = [&](double value, const QString &label) {
        ticks.push_back({std::clamp(scale.position(value), 0.0, 1.0), label});
    };
    if (scale.logarithmic && scale.high / scale.low > 4) {
        for (const double value : logarithmicValues(scale, maxTicks)) {
            add(value, numberText(value, unitFor(quantity, value), value));
        }
        return ticks;
    }
    double step = linearStep(quantity, {scale.low, scale.high}, maxTicks);
    // One label alone gives no scale.
    if (const double finer = roundDown(step * 0.9);
        multiplesWithin(scale.low, scale.high, step).size() < 2 &&
        std::ssize(multiplesWithin(scale.low, scale.high, finer)) <= std::max(maxTicks, 4)) {
        step = finer;
    }
    AxisUnit unit = unitFor(quantity, std::max(std::abs(scale.low), std::abs(scale.high)));
    if (quantity == Quantity::CycleCount && step < 500) {
        unit = unitFor(quantity, 1);
    }
    for (const double value : multiplesWithin(scale.low, scale.high, step)) {
        add(value, value == 0 ? QString("0") : numberText(value, unit, step));
    }
    return ticks;
}

std::vector<Tick> timeTicks(TimeRange range, double pixels)
{
    const double length = range.length().count();
    constexpr double digitPixels = 7.5;
    constexpr double spacingPixels = 44;
    const qsizetype longestLabel = momentText(range.to, decimalsFor(length / 10)).size();
    const double step = timeStep(length * (longestLabel * digitPixels + spacingPixels) / std::max(pixels, 1.0));
    std::vector<Tick> ticks;
    for (const double moment : multiplesWithin(std::max(range.from.count(), 0.0), range.to.count(), step)) {
        ticks.push_back({std::clamp((moment - range.from.count()) / length, 0.0, 1.0),
                         momentText(Seconds(moment), decimalsFor(step))});
    }
    return ticks;
}

QString valueText(Quantity quantity, double value)
{
    switch (quantity) {
    case Quantity::Duration:
        return secondsText(Seconds(value));
    case Quantity::CycleCount:
        return durationText({Cycles{value}}, {.cyclesKnown = true}, TimeUnit::Cycles);
    case Quantity::Share:
        return shareText({value});
    case Quantity::Bytes:
        return numberText(value, unitFor(quantity, 1), 1);
    case Quantity::Number:
        break;
    }
    return numberText(value, {}, value == std::round(value) ? 1 : std::abs(value) / 1000);
}

QString intervalText(Quantity quantity, ValueRange values)
{
    const AxisUnit unit = unitFor(quantity, quantity == Quantity::CycleCount ? 1 : values.high);
    const double step = (values.high - values.low) / 2;
    const double digit = quantity == Quantity::CycleCount ? std::max(step, 1.0) : std::min(step, values.high / 100);
    return numberText(values.low, {unit.size}, digit) + " – " + numberText(values.high, unit, digit);
}

QString momentInView(Seconds moment, TimeRange view)
{
    return momentText(moment, std::min(decimalsFor(view.length().count() / 1000), 9));
}

} // namespace cyclesight
