#pragma once

#include "analysis/profile/profile.h"

#include <QStringList>

namespace cyclesight {

/// It always lists the functions, and also the lines or files if those are asked for.
std::string profileAsJson(const Profile &profile, ProfileGrouping grouping, const QStringList &warnings);
std::string profileAsCsv(const Profile &profile, ProfileGrouping grouping);

} // namespace cyclesight
