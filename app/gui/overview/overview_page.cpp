#include "gui/overview/overview_page.h"

#include "analysis/stats/kernel_rows.h"
#include "gui/overview/chart_panels.h"
#include "gui/overview/findings_panel.h"
#include "gui/overview/function_overview.h"
#include "gui/overview/headline_cards.h"
#include "gui/overview/table_panel.h"
#include "gui/state/view_state.h"
#include "gui/table/figure_table_view.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/load_panel.h"

namespace cyclesight {

OverviewPage::OverviewPage(ViewState &state)
    : Page(state, "overview", tr("Overview")), m_cards(new HeadlineCards(state)), m_table(new TablePanel(state)),
      m_history(new HistoryPanel(state)), m_distribution(new DistributionPanel(state)),
      m_breakdown(new BreakdownPanel(state)), m_findings(new FindingsPanel(state)),
      m_tasks(new FigureTableView("overviewTasks", tr("Tasks"), taskStateTable({}))),
      m_tasksPanel(new Panel(tr("Tasks"))), m_interrupts(textButton("showInterruptTimes", tr("Times of interrupts"),
                                                                    tr("Show their table on this page instead"))),
      m_load(new LoadPanel(state, "overviewLoad", LoadBy::Context)), m_functions(new FunctionOverview(state))
{
    m_tasks->linkTo(state);
    m_tasksPanel->setCaption(tr("PERF_START and PERF_STOP would show what they run"));
    m_interrupts->setProperty("role", "link");
    m_tasksPanel->addControl(m_interrupts);
    m_tasksPanel->body()->addWidget(m_tasks, 1);
    m_charts = panelSplitter("chartsSplit", Qt::Horizontal, {{m_history, 13}, {m_distribution, 7}});
    const auto stacked = [](QWidget *forTasks, QWidget *forCounters) {
        auto *both = new QWidget;
        auto *column = new QVBoxLayout(both);
        column->setContentsMargins({});
        column->addWidget(forTasks);
        column->addWidget(forCounters);
        forTasks->hide();
        return both;
    };
    QSplitter *left =
        panelSplitter("leftSplit", Qt::Vertical, {{stacked(m_tasksPanel, m_table), 1}, {stacked(m_load, m_charts), 1}});
    QSplitter *right = panelSplitter("rightSplit", Qt::Vertical, {{m_breakdown, 1}, {m_findings, 1}});
    auto *layout = new QVBoxLayout(m_counters);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(panelGap);
    layout->addWidget(m_cards);
    layout->addWidget(panelSplitter("mainSplit", Qt::Horizontal, {{left, 69}, {right, 31}}), 1);
    auto *either = new QVBoxLayout(this);
    either->setContentsMargins({});
    either->addWidget(m_counters);
    either->addWidget(m_functions);
    m_functions->hide();
    const auto showCounters = [this] {
        m_prefersCounters = true;
        refreshFigures();
        refreshCharts();
    };
    connect(m_functions, &FunctionOverview::interruptsRequested, this, showCounters);
    connect(m_interrupts, &QToolButton::clicked, this, showCounters);
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_prefersCounters = false; });
}

void OverviewPage::refreshFigures()
{
    const bool showsFunctions =
        !m_prefersCounters && hasOnlySamples(state().figures()->session, state().figures()->table);
    m_counters->setVisible(!showsFunctions);
    m_functions->setVisible(showsFunctions);
    if (showsFunctions) {
        m_functions->refresh();
        return;
    }
    const Table &table = state().figures()->table;
    const bool showsTasks = !m_prefersCounters && hasOnlyTasks(table);
    m_tasksPanel->setVisible(showsTasks);
    m_table->setHidden(showsTasks);
    m_interrupts->setHidden(table.rows.empty());
    m_load->setVisible(showsTasks);
    m_charts->setHidden(showsTasks);
    if (showsTasks) {
        m_tasks->showTable(taskStateTable(table, state().unit()));
    }
    m_cards->refresh();
    m_table->refresh();
    m_history->chooseCounters();
    m_distribution->refresh();
    m_breakdown->refresh();
    m_findings->refresh();
}

void OverviewPage::refreshCharts()
{
    if (m_load->isHidden()) {
        m_history->refresh();
    } else {
        m_load->refresh();
    }
}

bool OverviewPage::showMoment(Seconds moment, CounterId)
{
    m_history->showMoment(moment);
    return true;
}

void OverviewPage::saveSettings(QSettings &settings) const
{
    m_table->saveSettings(settings);
    m_history->saveSettings(settings);
    m_breakdown->saveSettings(settings);
}

void OverviewPage::restoreSettings(const QSettings &settings)
{
    m_table->restoreSettings(settings);
    m_history->restoreSettings(settings);
    m_breakdown->restoreSettings(settings);
}

} // namespace cyclesight
