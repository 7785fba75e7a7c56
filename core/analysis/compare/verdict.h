#pragma once

#include "analysis/compare/noise.h"

namespace cyclesight {

enum class Verdict : std::uint8_t { Slower, Faster, Unsure, Same, Added, Removed };

inline constexpr double defaultMinimumEffect = 0.02;

/// One counter in one run. All means of a judgement are in the same unit.
struct RunMean {
    double mean = 0;
    std::optional<Noise> noise;
    const Levels *levels = nullptr;
    double scale = 1; ///< From the unit of the levels to that of the mean.
    /// The shortest and the longest call, if there are enough calls for them to mean something.
    std::optional<FigureBounds<double>> extremes{};
};

struct RatioInterval {
    double low = 1;
    double high = 1;

    bool operator==(const RatioInterval &) const = default;
};

struct Judgement {
    Verdict verdict = Verdict::Unsure;
    std::optional<double> ratio;           ///< The mean after over the mean before. Each run weighs the same.
    std::optional<RatioInterval> interval; ///< At 95 %, for this counter by itself. Unset with too little data.
    /// The mean is too noisy to tell, and has no interval. The verdict comes from how the times are distributed.
    bool byDistribution = false;

    bool hasEvidence() const { return interval || byDistribution; }

    bool operator==(const Judgement &) const = default;
};

/// `counters` is how many are judged together: the more there are, the more it takes to call one faster or slower.
Judgement judge(std::span<const RunMean> before, std::span<const RunMean> after, double minimumEffect,
                std::size_t counters);

} // namespace cyclesight
