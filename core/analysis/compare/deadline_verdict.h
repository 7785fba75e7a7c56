#pragma once

#include "analysis/stats/table.h"

#include <optional>

namespace cyclesight {

/// On how often a counter misses the firmware's budget. A few misses hardly move a mean, so they are judged apart.
enum class DeadlineVerdict : std::uint8_t { Worse, Better, Unsure, Same };

/// Both rows must be in the same cycles. Unset if neither has a budget.
std::optional<DeadlineVerdict> judgeDeadline(const CounterRow &before, const CounterRow &after);

} // namespace cyclesight
