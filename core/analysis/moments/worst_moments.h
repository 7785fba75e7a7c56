#pragma once

#include "analysis/moments/chosen_budgets.h"
#include "analysis/moments/explanation.h"

namespace cyclesight {

/// A call that missed its budget, took over twice the usual time, or started late.
struct WorstMoment {
    CounterId counter{};
    std::optional<Span> span; ///< Unset if it did not arrive.
    TimeRange when;           ///< The span, from when it was due; without one, the interval of the report that told.
    Figure<Cycles> elapsed;
    Cycles excess; ///< Over the usual time, or after the time when it was due.
    bool missed = false;
    Explanation explanation;
};

/// Misses first, then by excess; a few a counter. An incident is listed once, by its outermost span, unless several
/// counters missed their budgets in it. Misses and long spans are found anywhere in the scope. Late starts are looked
/// for among its newest spans and around the longest.
std::vector<WorstMoment> findWorstMoments(const Session &session, const Scope &scope, const ChosenBudgets &budgets = {},
                                          std::size_t maxCount = 50);

/// The call that is meant by a moment from a table, a finding or a chart: the counter's span that ends then, unless a
/// far longer call ended up to `slack` earlier, or in the interval of a report made then. It is not explained yet if
/// it has a span.
std::optional<WorstMoment> momentMeantBy(const Session &session, CounterId counter, Seconds moment, Seconds slack);

} // namespace cyclesight
