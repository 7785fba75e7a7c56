#pragma once

#include "analysis/compare/levels.h"
#include "analysis/stats/table.h"

#include <span>

/// How far a counter's mean might lie from that of another run of the same code. docs/comparing.md has the method.
namespace cyclesight {

/// A variance of a mean, over that mean squared, and how much evidence it rests on.
struct Noise {
    double variance = 0;
    double degreesOfFreedom = 1;

    bool operator==(const Noise &) const = default;
};

/// The noise of a sum of two independent errors, with Welch and Satterthwaite's degrees of freedom.
Noise combined(const Noise &first, const Noise &second);

/// Some consecutive calls of one counter.
struct Segment {
    double calls = 0;
    double sum = 0;
};

/// From stretches in time order. Unset if they are too few.
std::optional<Noise> noiseOver(std::span<const Segment> segments);

/// How a counter's mean varied during a run.
struct Variation {
    std::optional<Noise> noise; ///< Unset with too little data.
    Levels levels;
};

/// One for each row of the table, which must be of that scope.
std::vector<Variation> measureVariation(const Session &session, const Scope &scope, const Table &table);

} // namespace cyclesight
