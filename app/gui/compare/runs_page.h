#pragma once

#include "analysis/compare/run_comparison.h"
#include "gui/state/page.h"
#include "gui/state/query.h"

#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>
#include <QToolButton>

namespace cyclesight {

class AdviceList;
class ChangeTable;
class ChartWidget;
class FlameWidget;
class FunctionChangePanel;
class Panel;
class SideButton;

/// Judges the runs after a change against those before it. The side that holds no run follows the open session.
class RunsPage : public Page {
    Q_OBJECT

public:
    explicit RunsPage(ViewState &state);

    /// The two sides and the minimum effect. The caller puts it into a layout.
    QWidget &controls() const { return *m_controls; }

    void refreshFigures() override;
    void addExports(QMenu &menu) override;
    void saveSettings(QSettings &settings) const override;
    void restoreSettings(const QSettings &settings) override;

private:
    QWidget *makeControls();
    QWidget *makeEmptyState();
    QWidget *makeResults();
    void showComparison(std::shared_ptr<const RunComparison> comparison);
    void describeCharts();
    void exportReport();

    Query m_comparisonQuery;
    Query m_chartQuery;
    SideButton *m_before;
    SideButton *m_after;
    QDoubleSpinBox *m_minimumEffect;
    QLabel *m_conclusion;
    QLabel *m_verdictCounts;
    QLabel *m_summary;
    AdviceList *m_warnings;
    ChangeTable *m_table;
    FunctionChangePanel *m_functions;
    Panel *m_histogramPanel;
    ChartWidget *m_histogram;
    Panel *m_flamePanel;
    FlameWidget *m_flame;
    QFrame *m_changes;
    QStackedWidget *m_details; ///< The flame graph or the functions.
    QToolButton *m_showFunctions;
    QToolButton *m_showCalls;
    QStackedWidget *m_stack;
    QPushButton *m_pinBoot;
    QWidget *m_controls;
    std::shared_ptr<const RunComparison> m_comparison; ///< Null until there is a side to compare with.
    std::uint64_t m_zoom = 0;
};

} // namespace cyclesight
