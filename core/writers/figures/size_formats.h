#pragma once

#include "analysis/size/usage.h"

#include <optional>

/// What `size` prints for scripts. With `before`, every figure also has its change since that build.
namespace cyclesight {

struct Capacities {
    std::optional<std::uint64_t> flashBytes;
    std::optional<std::uint64_t> ramBytes;
};

std::string sizeAsJson(const Footprint &footprint, const Footprint *before, const Capacities &capacities);
std::string sizeAsCsv(const Footprint &footprint, const Footprint *before, SizeGrouping grouping);

} // namespace cyclesight
