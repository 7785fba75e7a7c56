#pragma once

#include "gui/budgets/budget_menu.h"
#include "gui/overview/counter_view.h"
#include "gui/widgets/panel.h"

#include <QSpinBox>
#include <QToolButton>

namespace cyclesight {

/// The table with its filter, grouping and threshold, and the menu of what can be done with a counter.
class TablePanel : public Panel {
    Q_OBJECT

public:
    explicit TablePanel(ViewState &state);

    void refresh();
    void saveSettings(QSettings &settings) const;
    void restoreSettings(const QSettings &settings);

private:
    void showRowMenu(QPoint position);
    void addCounterActions(QMenu &menu, const CounterRow &row);
    void addBoardActions(QMenu &menu, const CounterRow *row);

    ViewState &m_state;
    CounterView *m_view;
    QToolButton *m_group;
    QSpinBox *m_threshold;
    QToolButton *m_board;
    BudgetMenu *m_budgets;
};

} // namespace cyclesight
