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

/// The wire can give a span or a context to a value, which no probe does. It then counts as code.
inline std::string_view traceCategoryOf(CounterKind kind)
{
    const auto index = static_cast<std::size_t>(kind);
    return traceCategories[index < traceCategories.size() ? index : 0];
}

inline std::optional<CounterKind> kindOfTraceCategory(std::string_view category)
{
    const auto *const found = std::ranges::find(traceCategories, category);
    return found != traceCategories.end() ? std::optional(static_cast<CounterKind>(found - traceCategories.begin()))
                                          : std::nullopt;
}

} // namespace cyclesight
