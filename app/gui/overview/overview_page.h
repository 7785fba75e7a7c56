#pragma once

#include "gui/state/page.h"

class QToolButton;

namespace cyclesight {

class BreakdownPanel;
class DistributionPanel;
class FigureTableView;
class FindingsPanel;
class FunctionOverview;
class HeadlineCards;
class HistoryPanel;
class LoadPanel;
class Panel;
class TablePanel;

/// Where the time goes, on one screen. It shows any moment that no later page takes.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(ViewState &state);

    void refreshFigures() override;
    void refreshCharts() override;
    bool showMoment(Seconds moment, CounterId counter) override;
    void saveSettings(QSettings &settings) const override;
    void restoreSettings(const QSettings &settings) override;

private:
    HeadlineCards *m_cards;
    TablePanel *m_table;
    HistoryPanel *m_history;
    DistributionPanel *m_distribution;
    BreakdownPanel *m_breakdown;
    FindingsPanel *m_findings;
    FigureTableView *m_tasks; ///< These stand in for the table and the charts where there are no markers.
    Panel *m_tasksPanel;
    QToolButton *m_interrupts;
    LoadPanel *m_load;
    QWidget *m_charts = nullptr;
    QWidget *m_counters = new QWidget; ///< Holds all of the above.
    FunctionOverview *m_functions;
    bool m_prefersCounters = false;
};

} // namespace cyclesight
