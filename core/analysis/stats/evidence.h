#pragma once

#include "analysis/stats/table.h"
#include "store/summary/accumulator.h"

namespace cyclesight {

/// A counter's totals in a scope, and how far to trust them.
struct CounterEvidence {
    Totals totals;
    bool reported = true; ///< If not, the totals are those of the spans that arrived.
    bool sumsEstimated = false;
    bool extremesEstimated = false;
    Doubt doubt = Doubt::None;
    Seconds coreTime{};
};

/// By CounterId; only the entries of `counters` are of use. `spans` has the totals of their spans in the scope.
std::vector<CounterEvidence> gatherEvidence(const Session &session, const Scope &scope, const Accumulator &spans,
                                            const CounterSet &counters = {});

/// Those that this view of the session has.
std::span<const TotalsBeforeAttach> totalsBeforeAttachOf(const Session &session);

/// Whether the scope takes in these calls.
bool countsIn(const Scope &scope, TimeRange selection, const TotalsBeforeAttach &beforeAttach);

} // namespace cyclesight
