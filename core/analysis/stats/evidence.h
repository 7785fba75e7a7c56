#pragma once

#include "analysis/stats/coverage.h"
#include "analysis/stats/table.h"
#include "store/summary/accumulator.h"

#include <memory>

namespace cyclesight {

/// The calls at the edges of a scope that keep a counter's figures from being exact.
struct EdgeCalls {
    Totals cut;           ///< They lie on an unknown side of the range's edge.
    Totals guessedInside; ///< The part of those that the counter's totals include.
    Totals arrivedLater;  ///< After the covered time, as far as their spans arrived.
    Totals guessedLater;  ///< After the covered time, by the counter's pace.
};

/// A counter's totals in a scope, and how far to trust them.
struct CounterEvidence {
    Totals totals;        ///< Of the covered time.
    bool reported = true; ///< If not, the totals are those of the spans that arrived.
    bool sumsEstimated = false;
    bool extremesEstimated = false;
    Doubt doubt = Doubt::None;
    CounterCoverage coverage{};
    std::unique_ptr<EdgeCalls> edges{}; ///< Null if there are none.

    /// With the calls after the covered time.
    Totals allCalls() const;
};

/// The input has no totals and lost some of its events, so any figure may be too low.
bool lostEvents(const Session &session);

/// By CounterId; only the entries of `counters` are of use. `spans` has the totals of their spans in the scope.
std::vector<CounterEvidence> gatherEvidence(const Session &session, const Scope &scope, const Accumulator &spans,
                                            const CounterSet &counters = {});

} // namespace cyclesight
