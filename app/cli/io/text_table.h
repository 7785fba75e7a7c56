#pragma once

#include <QStringList>

#include <vector>

namespace cyclesight::cli {

/// Lines up rows of cells for a terminal: the first `leftColumns` to the left, the others to the right.
std::string alignColumns(std::vector<QStringList> rows, qsizetype leftColumns = 1);

} // namespace cyclesight::cli
