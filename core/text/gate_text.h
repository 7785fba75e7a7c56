#pragma once

#include "analysis/gate/gate.h"

#include <QStringList>

#include <vector>

namespace cyclesight {

struct CheckText {
    /// Group, subject and aspect identify the check from one CI run to the next, so they are never translated.
    QString group;   ///< "measurement", "budget", "baseline" or "size".
    QString subject; ///< A counter's name, for example.
    QString aspect;
    QString measured;
    QString allowed;
    QString outcome;     ///< The result in one word that suits the kind of check: "ok", "OVER", "SLOWER".
    QString explanation; ///< A sentence; empty if the check passed.
};

CheckText checkText(const Check &check);

/// "Failed: 2 of 14 checks."
QString gateSummary(const Gate &gate);
/// A heading, then one row per check, worst first. Checks of the measurement's validity are left out if they passed.
std::vector<QStringList> gateRows(const Gate &gate);
/// Of the checks with that result, each once.
QStringList gateExplanations(const Gate &gate, Check::Result result);

} // namespace cyclesight
