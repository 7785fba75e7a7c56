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

/// A kind that has no category, such as a value, counts as code. Only a faulty stream gives it a span.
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
