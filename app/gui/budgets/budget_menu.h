#pragma once

#include "gui/state/view_state.h"

#include <QMenu>

namespace cyclesight {

/// Sets, loads, saves and removes the window's budgets.
class BudgetMenu : public QMenu {
    Q_OBJECT

public:
    BudgetMenu(ViewState &state, QWidget *parent);

    /// Opens the dialog, filled with the counter's budgets or else with the one that the board has.
    void askForBudget(const CounterRow &row);

private:
    void fill();
    void load(const QString &file);
    void save(const QString &file);

    ViewState &m_state;
};

} // namespace cyclesight
