#pragma once

#include "analysis/compare/run_comparison.h"
#include "gui/table/table_view.h"
#include "text/figure_text.h"

namespace cyclesight {

/// One row per counter, with its verdict, its changes, and its confidence interval drawn against the minimum effect.
class ChangeTable : public TableView {
    Q_OBJECT

public:
    ChangeTable();

    /// Keeps the selected name, or else selects the first row.
    void showComparison(std::shared_ptr<const RunComparison> comparison, TimeUnit unit);
    /// Null while no row is selected.
    const CounterChange *selectedChange() const;

private:
    std::shared_ptr<const RunComparison> m_comparison;
};

} // namespace cyclesight
