#include "text/figure_text.h"

#include "text/phrases.h"

#include <QLocale>

#include <algorithm>
#include <array>
#include <cmath>

namespace cyclesight {
namespace {

QString grouped(double number, int decimals)
{
    return groupedText(number, 'f', decimals);
}

template <typename Value, typename Format>
QString marked(const Figure<Value> &figure, Format format)
{
    if (!figure.value) {
        return QStringLiteral("–");
    }
    return figure.estimated ? u'~' + format(*figure.value) : format(*figure.value);
}

} // namespace

bool showsCycles(const ClockRate &rate, TimeUnit unit)
{
    return !rate.secondsKnown || (unit == TimeUnit::Cycles && rate.cyclesKnown);
}

QString groupedText(double number, char format, int precision)
{
    static const QLocale english(QLocale::English, QLocale::UnitedStates);
    return english.toString(number, format, precision);
}

QString secondsText(Seconds duration)
{
    static const std::array<std::pair<double, QString>, 4> units{{{1e9, QStringLiteral(" ns")},
                                                                  {1e6, QStringLiteral(" µs")},
                                                                  {1e3, QStringLiteral(" ms")},
                                                                  {1, QStringLiteral(" s")}}};
    if (duration == Seconds{}) {
        return u'0' + units[1].second;
    }
    const auto fits = [&](const auto &unit) { return std::abs(duration.count()) * unit.first < 999.5; };
    const auto &[perSecond, name] = *std::find_if(units.begin(), units.end() - 1, fits);
    const double number = duration.count() * perSecond;
    return grouped(number, std::abs(number) < 9.995 ? 2 : std::abs(number) < 99.95 ? 1 : 0) + name;
}

QString durationText(const Figure<Cycles> &duration, const ClockRate &rate, TimeUnit unit)
{
    const bool inCycles = showsCycles(rate, unit);
    return marked(duration, [&](Cycles cycles) {
        const bool fraction = std::abs(cycles.count) < 100 && cycles.count != std::round(cycles.count);
        return inCycles ? grouped(cycles.count, fraction ? 1 : 0) + QStringLiteral(" cy")
                        : secondsText(rate.seconds(cycles));
    });
}

QString boundsText(const PercentileBounds &bounds, const ClockRate &rate, TimeUnit unit)
{
    if (!bounds.low.value) {
        return {};
    }
    const QString low = durationText(bounds.low, rate, unit);
    const QString high = durationText(bounds.high, rate, unit);
    return !bounds.high.value ? Phrases::tr("at least %1").arg(low)
           : low == high      ? low
                              : Phrases::tr("between %1 and %2").arg(low, high);
}

QString countText(const Figure<std::uint64_t> &count)
{
    return marked(count, [](std::uint64_t value) { return grouped(static_cast<double>(value), 0); });
}

QString byteCountText(const Figure<std::uint64_t> &bytes)
{
    return bytes.value ? countText(bytes) + QStringLiteral(" B") : countText(bytes);
}

QString shareText(const Figure<double> &share)
{
    if (share.value > 0 && share.value < 0.0005) {
        return QStringLiteral("<0.1 %");
    }
    return marked(share, [](double value) {
        // 99.96 % must not be rounded to 100 %.
        const bool nearlyWhole = value >= 0.995 && value < 1;
        const int decimals = nearlyWhole || (value != 0 && std::abs(value) < 0.0995) ? 1 : 0;
        return grouped(nearlyWhole ? std::min(value * 100, 99.9) : value * 100, decimals) + QStringLiteral(" %");
    });
}

QString momentText(Seconds moment, int decimals)
{
    decimals = std::clamp(decimals, 0, 9);
    const auto perSecond = std::llround(std::pow(10.0, decimals));
    const auto steps = std::llround(std::abs(moment.count()) * static_cast<double>(perSecond));
    const auto seconds = steps / perSecond;
    const auto padded = [](long long number, int width) { return QString::number(number).rightJustified(width, u'0'); };
    QString text = moment < Seconds{} && steps != 0 ? QStringLiteral("-") : QString();
    text += seconds >= 3600 ? QString::number(seconds / 3600) + u':' + padded(seconds / 60 % 60, 2)
                            : QString::number(seconds / 60);
    text += u':' + padded(seconds % 60, 2);
    return decimals == 0 ? text : text + u'.' + padded(steps % perSecond, decimals);
}

QString lengthText(Seconds length)
{
    return length < Seconds(60) ? secondsText(length) : momentText(length, 0);
}

QString clockRateText(const ClockRate &rate)
{
    return rate.cyclesKnown && rate.secondsKnown ? QString::number(rate.hz / 1e6, 'g', 12) + QStringLiteral(" MHz")
                                                 : QString();
}

} // namespace cyclesight
