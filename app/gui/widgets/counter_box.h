#pragma once

#include "gui/state/view_state.h"

#include <QComboBox>

namespace cyclesight {

class CounterNames;

/// A choice of one of the table's counters, in the order of their names.
class CounterBox : public QComboBox {
    Q_OBJECT

public:
    CounterBox(const ViewState &state, const QString &name, const QString &purpose);

    /// `counter` is one of the table's, or `noCounter`.
    void showCounter(const Table &table, CounterId counter);

signals:
    void picked(cyclesight::CounterId counter);

private:
    CounterNames *m_names;
};

} // namespace cyclesight
