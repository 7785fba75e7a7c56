#include "gui/overview/function_overview.h"

#include "charts/widgets/chart_widget.h"
#include "gui/hot_spots/profile_widgets.h"
#include "gui/state/view_state.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/panel.h"
#include "text/profile_text.h"

#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>

namespace cyclesight {

FunctionOverview::FunctionOverview(ViewState &state)
    : m_state(state), m_profile(state), m_notice(new ProfileNotice(state, "overviewNotice")),
      m_tablePanel(new Panel(tr("Functions"))), m_interrupts(textButton("showInterrupts", tr("Times of interrupts"),
                                                                        tr("Show their table on this page instead"))),
      m_table(new ProfileTable("functions")), m_history(functionChart(state, "functionHistory")),
      m_pie(functionChart(state, "functionPie")), m_findings(new NoteList("functionFindings", tr("Findings")))
{
    const auto panelOf = [](QWidget *content, const QString &title, const QString &caption) {
        auto *panel = new Panel(title);
        panel->setCaption(caption);
        panel->body()->addWidget(content, 1);
        return panel;
    };
    QToolButton *more = textButton("showHotSpots", tr("Source and callers"), tr("Open the Hot spots page"));
    for (QToolButton *link : {m_interrupts, more}) {
        link->setProperty("role", "link");
        m_tablePanel->addControl(link);
    }
    m_tablePanel->body()->addWidget(m_table, 1);
    m_findings->setPlaceholder(tr("Hot functions and known time sinks will be explained here."));
    Panel *history = panelOf(m_history, tr("Functions over time"), tr("self share; drag to choose a time range"));
    Panel *pie = panelOf(m_pie, tr("Where the time goes"), tr("self share"));
    QSplitter *left = panelSplitter("functionsLeft", Qt::Vertical, {{m_tablePanel, 1}, {history, 1}});
    QSplitter *right =
        panelSplitter("functionsRight", Qt::Vertical, {{pie, 1}, {panelOf(m_findings, tr("Findings"), {}), 1}});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(panelGap);
    layout->addWidget(m_notice);
    layout->addWidget(panelSplitter("functionsMain", Qt::Horizontal, {{left, 66}, {right, 34}}), 1);

    connect(&m_profile, &ProfileQuery::changed, this, &FunctionOverview::showProfile);
    connect(m_interrupts, &QToolButton::clicked, this, &FunctionOverview::interruptsRequested);
    connect(m_table, &TableView::rowActivated, &state.events(), &WindowEvents::functionRequested);
    connect(more, &QToolButton::clicked, this, [this] {
        const QModelIndex row = m_table->selectedRow();
        emit m_state.events().functionRequested(row.isValid() ? m_table->tableModel().keyAt(row) : 0);
    });
    for (ChartWidget *chart : {m_history, m_pie}) {
        connect(chart, &ChartWidget::counterPicked, this, [this](CounterId colour) {
            const ColouredProfile &profile = m_profile.result()->profile;
            m_table->reveal({profile.functions[profile.functionOf(colour).value_or(0)].key});
        });
    }
    connect(m_findings, &NoteList::chosen, this, [this](int row) {
        const ProfileFinding &finding = m_profile.result()->findings.at(row);
        follow(finding.caller.value_or(finding.function));
    });
}

void FunctionOverview::refresh()
{
    m_interrupts->setHidden(m_state.figures()->table.rows.empty());
    m_profile.refresh();
}

void FunctionOverview::showProfile()
{
    const std::shared_ptr<const ShownProfile> &shown = m_profile.result();
    m_notice->showProfile(*shown);
    m_tablePanel->setCaption(profileSummaryText(shown->profile));
    m_table->showRows(shown, ProfileGrouping::Function, shown->profile.ranking());
    m_history->setDescription(describeFunctionHistory(shown->profile, shown->range));
    m_pie->setDescription(describeFunctionPie(shown->profile, m_state.bottleneckShare()));
    m_findings->setNotes(notesOfFindings(*shown));
}

void FunctionOverview::follow(std::uint32_t function)
{
    emit m_state.events().functionRequested(m_profile.result()->profile.functions[function].key);
}

} // namespace cyclesight
