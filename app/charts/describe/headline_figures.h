#pragma once

#include "analysis/budgets/budget_check.h"
#include "charts/describe/counter_charts.h"

#include <array>

namespace cyclesight {

/// One of the figures on top of the window and the report. Its texts are plain.
struct HeadlineFigure {
    enum class Rating : std::uint8_t { Normal, Good, Caution, Trouble };

    QString label;
    QString figure;
    QString detail; ///< Beside the figure; the name of `counter` if there is one.
    CounterId counter = noCounter;
    Rating rating = Rating::Normal;
    std::optional<Seconds> moment;

    bool operator==(const HeadlineFigure &) const = default;
};

/// The load, the largest share, the longest span and the budgets.
std::array<HeadlineFigure, 4> describeHeadline(const Table &table, const std::vector<BudgetResult> &budgets,
                                               const ChartOptions &options);

} // namespace cyclesight
