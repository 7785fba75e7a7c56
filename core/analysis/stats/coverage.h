#pragma once

#include "analysis/stats/table.h"

#include <span>

namespace cyclesight {

/// The scope's range, with an end that reaches the session's edge opened up, so that the last moment counts too.
TimeRange selectionOf(const Session &session, const Scope &scope);

/// The time that a scope's figures cover.
struct Coverage {
    Seconds observed{};
    Seconds coreTime{}; ///< The same, times the cores or threads: what shares are shares of.
};

Coverage coverageOf(const Session &session, const Scope &scope);

/// The part of a scope in which every call of one counter is known.
struct CounterCoverage {
    TimeRange time;       ///< From its start to its end. The time between two boots is not in it.
    Seconds coreTime{};   ///< What the counter's share is a share of.
    bool complete = true; ///< It is all that was asked for.
};

/// By CounterId.
std::vector<CounterCoverage> coverageOfCounters(const Session &session, const Scope &scope);

/// Those that this view of the session has.
std::span<const TotalsBeforeAttach> totalsBeforeAttachOf(const Session &session);
/// Whether the scope takes in these calls.
bool countsIn(const Scope &scope, TimeRange selection, const TotalsBeforeAttach &beforeAttach);

/// The boots that reach into the range.
std::vector<Boot> bootsIn(const Session &session, TimeRange range);

/// Whether calls of the counter are missing in one of these boots, because a start was refused or never stopped.
bool isIncompleteIn(const CounterState &state, std::span<const Boot> boots);

/// How many pieces of code can run at once: the boot's cores, or the threads of a desktop program.
int parallelismOf(const Session &session, const Boot &boot);

} // namespace cyclesight
