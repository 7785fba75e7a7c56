#pragma once

#include "gui/widgets/chart_panel.h"
#include "gui/widgets/counter_box.h"

namespace cyclesight {

class FigureStrip;

/// One of two compared counters: the choice of it, its figures and its history.
class ComparedSide : public Panel {
    Q_OBJECT

public:
    /// `name` starts the object names of its parts.
    ComparedSide(ViewState &state, const QString &name, const QString &purpose);

    /// `counter` is one of the table's, or `noCounter`.
    void showCounter(const Table &table, CounterId counter, TimeUnit unit, bool faster);
    ChartWidget &history() const { return *m_history; }

signals:
    void counterPicked(cyclesight::CounterId counter);

private:
    CounterBox *m_picker;
    QLabel *m_verdict;
    FigureStrip *m_figures;
    ChartWidget *m_history;
};

} // namespace cyclesight
