#pragma once

#include "decoders/console/parsed_items.h"
#include "model/records.h"

#include <map>

namespace cyclesight::console {

/// The rows of one printed report.
struct PrintedReport {
    std::vector<CounterFigures> rows;
    std::optional<double> observedSeconds;

    /// Takes in a report that shows the same state, perhaps in another format. False if it shows another.
    bool mergeRepetition(const PrintedReport &other);
};

/// Firmware may reset its counters at any time. This sums printed reports into totals that never fall, as the probe's.
class RunningTotals {
public:
    struct Step {
        std::vector<std::pair<QString, record::Report>> reports;
        std::optional<double> seconds; ///< Since the previous report, if the report tells.
    };

    /// `hz` serves to turn a printed share into cycles.
    Step add(const PrintedReport &report, double hz);
    void restart();

private:
    struct Counter {
        record::Report before; ///< Up to its last reset.
        record::Report now;
        std::optional<CounterFigures> printed;
    };

    static void reset(Counter &counter);

    std::map<QString, Counter> m_counters;
    double m_observedSeconds = 0;
};

} // namespace cyclesight::console
