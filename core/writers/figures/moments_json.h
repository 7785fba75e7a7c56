#pragma once

#include "analysis/moments/worst_moments.h"

#include <QStringList>

namespace cyclesight {

/// What `explain` prints for scripts.
std::string momentsAsJson(const Session &session, const std::vector<WorstMoment> &moments, const QStringList &warnings);

} // namespace cyclesight
