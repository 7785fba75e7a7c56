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
    return QLocale::c().toString(QDateTime::fromMSecsSinceEpoch(milliseconds.count(), zone),
                                 severalDays ? u"MM-dd HH:mm:ss.zzz" : u"HH:mm:ss.zzz");
}

} // namespace cyclesight
