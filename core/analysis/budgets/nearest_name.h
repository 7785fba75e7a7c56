#pragma once

#include <QStringList>

#include <optional>

namespace cyclesight {

/// What the user likely meant: the name that the fewest edits lead to, if it is near or holds what was typed.
std::optional<QString> nearestName(const QString &typed, const QStringList &names);

} // namespace cyclesight
