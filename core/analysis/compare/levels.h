#pragma once

#include <optional>
#include <span>
#include <vector>

/// Compares two runs by the distribution of their means over time. That tells a large change from a workload with
/// phases, a ramp or a slow first call, all of which make a run's overall mean look noisy.
namespace cyclesight {

/// The levels that a counter's mean took during one run.
struct Levels {
    std::vector<float> sorted; ///< The logarithms of the means of its slices of time.
    double drift = 0;          ///< How far the run as a whole may have strayed, in the same unit.
};

/// From the means of the slices, in time order.
Levels levelsOf(std::span<const double> means);

/// 1 if the levels clearly rose, -1 if they clearly fell, and otherwise 0. `offset` is added to those of `after`.
/// `meanRatio` is that of the two runs' means.
int shiftBetween(const Levels &before, const Levels &after, double offset, double meanRatio, double minimumEffect);

} // namespace cyclesight
