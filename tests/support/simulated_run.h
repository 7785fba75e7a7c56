#pragma once

#include "support/record_script.h"

namespace cyclesight::test {

/// How the durations of one counter vary. Every amount is a standard deviation, as a fraction of the mean.
struct NoiseModel {
    double jitter = 0;      ///< Independent from call to call.
    double correlated = 0;  ///< An autoregressive process, already settled when the run starts.
    double memory = 0;      ///< Its correlation from one call to the next.
    double walk = 0;        ///< A random walk, by the run's end.
    double swing = 0;       ///< The amplitude of a sine whose period is about the run's length.
    double slope = 0;       ///< A straight line, by the run's end.
    double betweenRuns = 0; ///< The same for a whole run.
};

struct SimulatedCounter {
    std::string name;
    double meanTicks = 0;
    NoiseModel noise;
};

/// A 1 kHz loop that calls each counter once, reported four times a second.
struct Simulation {
    std::vector<SimulatedCounter> counters;
    int calls = 2000;
    bool sendsSpans = true;
    std::uint64_t hz = 100'000'000;

    Session run(std::mt19937 &random) const;
    /// Appends the loop to a script at this rate.
    void runOn(RecordScript &script, std::mt19937 &random) const;
};

} // namespace cyclesight::test
