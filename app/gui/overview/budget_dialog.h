#pragma once

#include "analysis/table.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>

namespace cyclesight {

/// Asks how long a call of one counter may take. It deletes itself when it closes.
class BudgetDialog : public QDialog {
    Q_OBJECT

public:
    BudgetDialog(const CounterRow &row, const ClockRate &rate, QWidget *parent);

signals:
    /// 0 removes the budget.
    void budgetChosen(cyclesight::Cycles budget);

private:
    /// Unset unless the entry is a number that a probe can hold.
    std::optional<Cycles> entered() const;
    void showEntry();

    ClockRate m_rate;
    QLineEdit *m_number;
    QComboBox *m_unit;
    QLabel *m_meaning;
    QPushButton *m_set;
};

} // namespace cyclesight
