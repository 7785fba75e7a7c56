#include "gui/compare/compare_page.h"

#include "gui/compare/counters_page.h"
#include "gui/compare/runs_page.h"
#include "gui/widgets/controls.h"

#include <QButtonGroup>
#include <QSettings>

namespace cyclesight {

ComparePage::ComparePage(ViewState &state)
    : Page(state, "compareModes", tr("Compare")), m_counters(new CountersPage(state)), m_runs(new RunsPage(state)),
      m_countersButton(toggleButton("compareCounters", tr("Two counters"), tr("Compare two counters of this session"))),
      m_runsButton(toggleButton("compareRuns", tr("Two runs"), tr("Compare a run before a change with one after"))),
      m_stack(new QStackedWidget)
{
    auto *group = new QButtonGroup(this);
    group->addButton(m_countersButton);
    group->addButton(m_runsButton);
    m_countersButton->setChecked(true);
    m_stack->addWidget(m_counters);
    m_stack->addWidget(m_runs);

    auto *top = new QHBoxLayout;
    top->setSpacing(4);
    top->addWidget(m_countersButton);
    top->addWidget(m_runsButton);
    top->addWidget(&m_runs->controls(), 1);
    QSizePolicy keepsItsSize = m_runs->controls().sizePolicy();
    keepsItsSize.setRetainSizeWhenHidden(true);
    m_runs->controls().setSizePolicy(keepsItsSize);
    m_runs->controls().hide();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(panelGap);
    layout->addLayout(top);
    layout->addWidget(m_stack, 1);

    connect(m_runsButton, &QToolButton::toggled, this, &ComparePage::showMode);
    connect(m_counters, &Page::showRequested, this, [this] {
        m_countersButton->setChecked(true);
        emit showRequested();
    });
}

Page &ComparePage::currentMode() const
{
    return m_runsButton->isChecked() ? *m_runs : *m_counters;
}

void ComparePage::showMode()
{
    m_stack->setCurrentWidget(&currentMode());
    m_runs->controls().setVisible(m_runsButton->isChecked());
    refreshFigures();
    refreshCharts();
}

void ComparePage::saveSettings(QSettings &settings) const
{
    settings.setValue("runs", m_runsButton->isChecked());
    m_runs->saveSettings(settings);
}

void ComparePage::restoreSettings(const QSettings &settings)
{
    (settings.value("runs").toBool() ? m_runsButton : m_countersButton)->setChecked(true);
    m_runs->restoreSettings(settings);
}

} // namespace cyclesight
