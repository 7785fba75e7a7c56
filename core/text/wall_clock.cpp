#include "text/wall_clock.h"

#include <QDateTime>
#include <QLocale>

namespace cyclesight {

QString wallClockText(const Session &session, Seconds moment, Qt::TimeSpec zone)
{
    const auto time = session.wallClock(moment);
    if (!time) {
        return {};
    }
    const auto milliseconds = std::chrono::floor<std::chrono::milliseconds>(time->time_since_epoch());
    const bool severalDays = session.extent().length() > std::chrono::hours(24);
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(milliseconds.count());
    return QLocale::c().toString(zone == Qt::UTC ? local.toUTC() : local,
                                 severalDays ? u"MM-dd HH:mm:ss.zzz" : u"HH:mm:ss.zzz");
}

} // namespace cyclesight
