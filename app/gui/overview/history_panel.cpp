#include "gui/overview/history_panel.h"

#include "charts/plots/budget_lines.h"
#include "gui/widgets/controls.h"

#include <QSettings>

namespace cyclesight {

namespace {

constexpr Seconds viewAroundMoment(4.0);

} // namespace

HistoryPanel::HistoryPanel(ViewState &state)
    : ChartPanel(state, "history"), m_state(state), m_query(state),
      m_log(toggleButton("logScale", tr("Log"), tr("Logarithmic scale")))
{
    addControl(resetViewButton(state, "resetView"));
    addControl(m_log);
    connect(m_log, &QToolButton::clicked, this, [this](bool logarithmic) {
        m_logScale = logarithmic;
        refresh();
    });
}

void HistoryPanel::chooseCounters()
{
    m_counters = historyCounters(m_state.figures()->table, m_state.selectedCounter());
}

void HistoryPanel::refresh()
{
    if (m_state.followsNewest()) {
        m_marker.reset();
    }
    ChartOptions options = m_state.chartOptions();
    options.logScale = m_logScale;
    options.marker = m_marker;
    // After a seek back, the figures may for a moment know counters that the snapshot does not.
    std::vector<CounterId> counters = m_counters;
    std::erase_if(counters, [this](CounterId id) { return indexOf(id) >= m_state.session().counterCount(); });
    m_query.run([session = m_state.session(), counters, range = m_state.viewedRange(), columns = chartColumns(chart()),
                 options] { return describeHistory(session, makeHistory(session, counters, range, columns), options); },
                [this](ChartDescription description) {
                    m_log->setChecked(m_logScale.value_or(std::get<TimeChart>(description.content).logScale));
                    setDescription(
                        withBudgetLines(std::move(description), m_state.figures()->budgets, m_state.session().rate()));
                });
}

void HistoryPanel::showMoment(Seconds moment)
{
    const Seconds half =
        std::min({m_state.viewedRange().length(), viewAroundMoment, m_state.session().extent().to / 2}) / 2;
    m_marker = moment;
    m_state.holdView({moment - half, moment + half});
}

void HistoryPanel::resizeEvent(QResizeEvent *event)
{
    ChartPanel::resizeEvent(event);
    refresh();
}

void HistoryPanel::saveSettings(QSettings &settings) const
{
    if (m_logScale) {
        settings.setValue("logScale", *m_logScale);
    }
}

void HistoryPanel::restoreSettings(const QSettings &settings)
{
    if (settings.contains("logScale")) {
        m_logScale = settings.value("logScale").toBool();
    }
}

} // namespace cyclesight
