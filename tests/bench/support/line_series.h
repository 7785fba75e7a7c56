#pragma once

namespace cyclesight::bench {

/// The peer of every frame time: the median processor time in which Qt Charts replaces and paints 8 noisy lines of
/// 2,400 points at 1200×400. `thin` takes 1 px pens without antialiasing for the default ones. Needs a QApplication.
double lineSeriesMilliseconds(bool thin);

} // namespace cyclesight::bench
