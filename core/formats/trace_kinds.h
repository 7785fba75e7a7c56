#pragma once

#include "model/counter_kind.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace cyclesight {

/// By CounterKind: the `cat` of an exported span, and the `context` of its thread.
inline constexpr std::array<std::string_view, 7> traceCategories{"code",     "interrupt", "task",   "thread",
                                                                 "sequence", "stage",     "latency"};

inline std::string_view traceCategoryOf(CounterKind kind)
{
    return traceCategories.at(static_cast<std::size_t>(kind));
}

inline std::optional<CounterKind> kindOfTraceCategory(std::string_view category)
{
    const auto *const found = std::ranges::find(traceCategories, category);
    return found != traceCategories.end() ? std::optional(static_cast<CounterKind>(found - traceCategories.begin()))
                                          : std::nullopt;
}

} // namespace cyclesight
