#pragma once

#include <QRectF>

#include <span>
#include <vector>

namespace cyclesight {

/// Cuts `area` into one rectangle per weight, in proportion and as near to squares as rows allow (the squarified
/// treemap of Bruls, Huizing and van Wijk). The weights must be positive and sorted, largest first.
std::vector<QRectF> squarify(std::span<const double> weights, QRectF area);

} // namespace cyclesight
