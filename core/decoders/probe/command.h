#pragma once

#include "model/records.h"

#include <cstdint>
#include <optional>
#include <vector>

/// Frames for the return wire, to be written as they are. A board takes them if its DeviceInfo says so. Nothing is
/// acknowledged, but the reports that follow at once show the new state.
namespace cyclesight::command {

/// Does PERF_Reset for one counter of the core, or without a key for all.
std::vector<std::uint8_t> reset(std::uint8_t core, std::optional<record::Key> key);

std::vector<std::uint8_t> setEnabled(std::uint8_t core, record::Key key, bool enabled);

/// 0 removes the budget.
std::vector<std::uint8_t> setBudget(std::uint8_t core, record::Key key, std::uint32_t ticks);

} // namespace cyclesight::command
