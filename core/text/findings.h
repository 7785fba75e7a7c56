#pragma once

#include "analysis/stats/table.h"

#include <QString>

namespace cyclesight {

/// Something about the firmware that deserves a look. Its texts are plain, never markup.
struct Finding {
    enum class Kind : std::uint8_t {
        BudgetMissed,
        Bottleneck,
        Drift,
        StillOpen,
        Preempted,
        LowStack,
        HeapRising,
        CostlyProbe,
    };
    Kind kind = Kind::Bottleneck;
    bool trouble = false; ///< Something is wrong, as opposed to worth knowing.
    QString title;
    QString detail; ///< The evidence.
    std::optional<CounterId> counter;
    std::optional<Seconds> at;
};

/// Trouble first, then by weight.
std::vector<Finding> makeFindings(const Session &session, const Table &table, double bottleneckShare);

} // namespace cyclesight
