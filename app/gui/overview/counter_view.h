#pragma once

#include "gui/overview/counter_model.h"
#include "gui/table/table_view.h"

namespace cyclesight {

/// The table of counters. It tells the view state which rows are in view, so that only those get their percentiles
/// and trends.
class CounterView : public TableView {
    Q_OBJECT

public:
    explicit CounterView(ViewState &state);

    void refresh();
    void setGrouped(bool grouped);
    CounterModel &counters() const { return static_cast<CounterModel &>(tableModel()); }

protected:
    void copyAllRows() override;
    void paintEvent(QPaintEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void askForDetail();
    std::vector<CounterId> countersInView(int margin) const;

    ViewState &m_state;
    std::vector<CounterId> m_asked; ///< Sorted.
    bool m_copyPending = false;     ///< Until all rows have their details.
};

} // namespace cyclesight
