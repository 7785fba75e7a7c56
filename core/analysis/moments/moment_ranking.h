#pragma once

#include "analysis/moments/worst_moments.h"

#include <set>
#include <tuple>

namespace cyclesight {

/// Finding a cause reads a few blocks of spans.
inline constexpr std::size_t maxExplained = 120;

using WorstMoments = std::vector<WorstMoment>;
using SpanLook = std::tuple<CounterId, bool, long, bool, bool>;

/// Moments of one counter with the same look have likely the same cause.
SpanLook lookOf(const Span &span);

/// Leaves out the moments that another tells of.
void keepOnePerIncident(const Session &session, WorstMoments &moments);

/// Keeps the worst of each look, and then the worst of the rest. Returns the counters that lost some.
std::set<CounterId> keepThoseToExplain(WorstMoments &moments);

/// The ranked moments, with each that repeats a cause put under the worst of that cause.
WorstMoments groupedByCause(WorstMoments moments);

} // namespace cyclesight
