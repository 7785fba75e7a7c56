#pragma once

#include <functional>
#include <string>

namespace cyclesight::bench {

/// Of this process, which other load on the machine disturbs less than the wall clock.
double processorSeconds(const std::function<void()> &work);

/// The most memory that this process has held.
double peakMebibytes();

/// Prints one figure as a line of a table.
void printFigure(const std::string &what, double value, const std::string &unit, const std::string &target = "");

} // namespace cyclesight::bench
