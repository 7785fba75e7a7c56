#pragma once

#include "gui/state/page.h"
#include "gui/state/query.h"

class QToolButton;

namespace cyclesight {

class FigureTableView;
class LoadPanel;
class StripCharts;
class TableView;

/// The board as a whole: load, heap and values over time, beside the tables of its contexts and its values. Below
/// them are the states of an RTOS's tasks, its locks and its queues.
class SystemPage : public Page {
    Q_OBJECT

public:
    explicit SystemPage(ViewState &state);

    void refreshFigures() override;
    void refreshCharts() override;
    /// Takes those of a task, a value or the heap.
    bool showMoment(Seconds moment, CounterId counter) override;

private:
    Query m_query;
    LoadPanel *m_load;
    QToolButton *m_byContext;
    QToolButton *m_byCounter;
    bool m_loadChosen = false; ///< By the user, for this session.
    StripCharts *m_strips;
    TableView *m_contexts;
    TableView *m_values;
    FigureTableView *m_states;
    FigureTableView *m_locks;
    FigureTableView *m_queues;
    QWidget *m_objects = nullptr; ///< Holds the last two.
    QWidget *m_kernel = nullptr;  ///< Holds those three.
};

} // namespace cyclesight
