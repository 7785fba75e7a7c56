#pragma once

#include "analysis/moments/chosen_budgets.h"
#include "store/read/session.h"

namespace cyclesight {

/// The worst call of one column, if that missed its budget or took over twice its counter's mean.
struct OutlineSpike {
    CounterId counter = noCounter;
    TimeRange ends; ///< It ended in here, the end included: one moment if its span is known.
    Cycles elapsed;
    double height = 0; ///< From 0 to 1, by its time over the mean. The session's worst has 1.
    bool missed = false;
};

/// A whole session in about as many columns as were asked for.
struct SessionOutline {
    struct Column {
        TimeRange range;
        double load = 0; ///< The measured share of the cores, from 0 to 1.
    };
    TimeRange range;
    std::vector<Column> columns;
    std::vector<OutlineSpike> spikes; ///< In time order.
};

/// At a cost that does not grow with the session. However short a spike is, its column has it or a worse one.
SessionOutline outlineSession(const Session &session, int columns, const ChosenBudgets &budgets = {});

} // namespace cyclesight
