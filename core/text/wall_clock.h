#pragma once

#include "store/read/session.h"

#include <QString>

namespace cyclesight {

/// "03:12:45.120" by the wall clock, with the date first if the session is longer than a day. Empty if it is unknown.
QString wallClockText(const Session &session, Seconds moment, Qt::TimeSpec zone = Qt::LocalTime);

} // namespace cyclesight
