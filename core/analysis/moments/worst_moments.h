#pragma once

#include "analysis/moments/chosen_budgets.h"
#include "analysis/moments/explanation.h"

namespace cyclesight {

/// A call that missed its budget, took over twice the usual time, or started late; or a crash.
struct WorstMoment {
    CounterId counter{};      ///< For a crash, that of the span or context that ran, or `noCounter`.
    std::optional<Span> span; ///< Unset if it did not arrive.
    TimeRange when;           ///< The span, from when it was due; without one, the interval of the report that told.
    Figure<Cycles> elapsed;
    Cycles excess; ///< Over the usual time, or after the time when it was due.
    bool missed = false;
    Explanation explanation;
    std::vector<WorstMoment> repeats{}; ///< Lesser moments of the counter with the same cause, the worst first.
    bool moreMayExist = false;          ///< Not every call that may have had this cause was examined.

    /// How often the cause was seen.
    std::uint64_t count() const;
    /// The time by which lists name it.
    Seconds at() const { return span ? span->start : when.to; }
};

/// One moment per counter and cause: crashes, then misses, then by excess. An incident is listed once, by its outermost
/// span, unless several counters missed their budgets in it. The longest misses and spans are found anywhere in the
/// scope. Shorter ones, which may have other causes, and late starts that the board does not tell of, are looked for
/// among its newest spans. `maxCount` only cuts the list short.
std::vector<WorstMoment> findWorstMoments(const Session &session, const Scope &scope, const ChosenBudgets &budgets = {},
                                          std::size_t maxCount = 50);

/// The call that is meant by a moment from a table, a finding or a chart: the counter's span that ends then, unless a
/// far longer call ended up to `slack` earlier, or in the interval of a report made then. It is not explained yet if
/// it has a span.
std::optional<WorstMoment> momentMeantBy(const Session &session, CounterId counter, Seconds moment, Seconds slack);

/// The crash at exactly that time, even if the list shows an earlier one of the same cause.
std::optional<WorstMoment> momentOfCrash(const Session &session, Seconds at);

} // namespace cyclesight
