#pragma once

#include "analysis/moments/worst_moments.h"
#include "text/figure_text.h"

#include <QString>

namespace cyclesight {

/// A word or two: "Preempted", "Ran long", "Started late".
QString causeText(Explanation::Cause cause);
/// The same, or "Priority inversion".
QString causeText(const Explanation &explanation);
/// "6 times", or "at least 20 times". Empty for a moment that was seen once.
QString repeatsText(const WorstMoment &moment);
/// "loop took 958 µs, usually 65.0 µs: can_irq ran for 893 µs of it."
QString explanationText(const Session &session, const Explanation &explanation, TimeUnit unit = TimeUnit::Time);

} // namespace cyclesight
