#pragma once

#include <QString>

#include <filesystem>

/// Between Qt's file names and the standard library's, whatever the locale.
namespace cyclesight {

std::filesystem::path toPath(const QString &name);
QString fromPath(const std::filesystem::path &path);

} // namespace cyclesight
