#pragma once

#include "gui/state/figures.h"
#include "gui/table/table_model.h"
#include "text/figure_text.h"

namespace cyclesight {

/// The counters, as a flat list or under their modules.
class CounterModel : public TableModel {
    Q_OBJECT

public:
    enum Column {
        Name,
        Share,
        Calls,
        Mean,
        Min,
        Max,
        P50,
        P99,
        Total,
        Net,
        Self,
        Budget,
        Misses,
        StabilityRating,
        TrendLine,
        Period,
        LongestPeriod,
        Jitter
    };

    CounterModel();

    void setFigures(std::shared_ptr<const Figures> figures, TimeUnit unit, double bottleneckShare);
    void setGrouped(bool grouped);

    /// Null for a module, and for an invalid index.
    const CounterRow *counterAt(const QModelIndex &index) const;
    /// Whether that column is filled only in rows with CounterRow::detailed.
    static bool needsDetail(int column);

private:
    void showFigures();

    std::shared_ptr<const Figures> m_figures = std::make_shared<const Figures>();
    TimeUnit m_unit = TimeUnit::Time;
    double m_bottleneckShare = defaultBottleneckShare;
    bool m_grouped = false;
};

/// Whether it is disabled or still open, and its DWT event counts: one sentence for each that applies.
QStringList counterRemarks(const CounterRow &row);

} // namespace cyclesight
