#pragma once

#include "analysis/moments/crash_report.h"

#include <QString>

#include <utility>
#include <vector>

namespace cyclesight {

/// "A division by zero in scale (motor.c:88). The task control was inside control/step."
QString crashCauseText(const CrashReport &report);
/// The same, after a sentence that tells when.
QString crashText(const CrashReport &report);

/// The latest spans and log lines, the oldest first: how long before the crash, and what.
std::vector<std::pair<QString, QString>> lastMomentsText(const Crash &crash);

} // namespace cyclesight
