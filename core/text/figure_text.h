#pragma once

#include "model/figure.h"
#include "model/units.h"

#include <QString>

/// Figures as people read them, the same in every locale. An estimate starts with `~`; what is unavailable is `–`.
namespace cyclesight {

enum class TimeUnit : std::uint8_t { Time, Cycles };

/// The unit that was asked for is used, unless the session knows only the other.
bool showsCycles(const ClockRate &rate, TimeUnit unit);

/// With grouped digits. `format` and `precision` are QString::number's.
QString groupedText(double number, char format, int precision);

/// Three significant digits: "410 µs", "9.20 ms".
QString secondsText(Seconds duration);
/// "410 µs" or "68,880 cy". Where the session knows only the other unit, it is given in that.
QString durationText(const Figure<Cycles> &duration, const ClockRate &rate, TimeUnit unit = TimeUnit::Time);
/// "between 97.5 µs and 195 µs", or "97.5 µs" if both ends read the same. Empty if they are unavailable.
QString boundsText(const PercentileBounds &bounds, const ClockRate &rate, TimeUnit unit = TimeUnit::Time);
/// "12,004".
QString countText(const Figure<std::uint64_t> &count);
/// "12,288 B".
QString byteCountText(const Figure<std::uint64_t> &bytes);
/// From 0 to 1, as "41 %", "3.2 %" or "<0.1 %".
QString shareText(const Figure<double> &share);
/// A moment of the session, with that many decimals of a second: "0:07.250", "3:15:07.250".
QString momentText(Seconds moment, int decimals = 3);

/// Of a session or a view: "8.42 s", or from a minute on "11:43".
QString lengthText(Seconds length);

/// "168 MHz"; empty unless the session knows its one rate.
QString clockRateText(const ClockRate &rate);

} // namespace cyclesight
