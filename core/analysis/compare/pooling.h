#pragma once

#include "analysis/compare/measured_run.h"
#include "analysis/compare/verdict.h"

/// Makes one side of a comparison out of several runs, which may have had different clock rates.
namespace cyclesight {

/// The first run's, less whatever another run does not know. Throws InputError if neither unit is left.
ClockRate commonRate(const Runs &runs);

/// What turns the run's cycles into those of the common rate.
double scaleTo(const ClockRate &common, const MeasuredRun &run);

/// A counter in one run in which it has calls.
struct Appearance {
    const MeasuredRun *run = nullptr;
    std::size_t row = 0;
    double scale = 1;
};

/// By name. It points into the runs.
using Appearances = std::map<std::string, std::vector<Appearance>>;

Appearances appearancesIn(const Runs &runs, const ClockRate &common);

std::vector<RunMean> meansOf(std::span<const Appearance> appearances);
Histogram pooledHistogram(std::span<const Appearance> appearances);
/// With names, counts, times and share; nothing of trends or of the board's state.
std::optional<CounterRow> pooledRow(std::span<const Appearance> appearances);

} // namespace cyclesight
