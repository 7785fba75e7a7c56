#pragma once

#include "gui/state/page.h"

#include <QStackedWidget>
#include <QToolButton>

namespace cyclesight {

class RunsPage;

/// The Compare tab: two counters of one run, or two runs. Only the mode that shows is refreshed.
class ComparePage : public Page {
    Q_OBJECT

public:
    explicit ComparePage(ViewState &state);

    void refreshFigures() override { currentMode().refreshFigures(); }
    void refreshCharts() override { currentMode().refreshCharts(); }
    void addToReport(ReportOptions &options) const override { m_counters->addToReport(options); }
    void addExports(QMenu &menu) override { currentMode().addExports(menu); }
    void saveSettings(QSettings &settings) const override;
    void restoreSettings(const QSettings &settings) override;

private:
    Page &currentMode() const;
    void showMode();

    Page *m_counters;
    RunsPage *m_runs;
    QToolButton *m_countersButton;
    QToolButton *m_runsButton;
    QStackedWidget *m_stack;
};

} // namespace cyclesight
