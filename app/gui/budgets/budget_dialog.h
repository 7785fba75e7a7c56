#pragma once

#include "analysis/budgets/budgets.h"
#include "analysis/stats/table.h"

#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace cyclesight {

/// Asks for the budgets of one counter, written as in a budget file. It deletes itself when it closes.
class BudgetDialog : public QDialog {
    Q_OBJECT

public:
    BudgetDialog(const CounterRow &row, const ClockRate &rate, CounterBudget budget, QWidget *parent);

signals:
    /// One without limits removes the counter's budgets.
    void budgetChosen(const cyclesight::CounterBudget &budget);

private:
    /// Throws InputError for an entry that is no limit.
    CounterBudget entered() const;
    void showEntry();

    CounterBudget m_budget;
    std::array<QLineEdit *, allBudgeted.size()> m_fields{};
    QLabel *m_error;
    QPushButton *m_set;
};

} // namespace cyclesight
