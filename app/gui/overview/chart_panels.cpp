#include "gui/overview/chart_panels.h"

#include "charts/describe/counter_charts.h"
#include "gui/overview/counter_model.h"
#include "gui/widgets/controls.h"

#include <QSettings>

namespace cyclesight {

namespace {

constexpr Seconds viewAroundMoment(4.0);

} // namespace

HistoryPanel::HistoryPanel(ViewState &state)
    : ChartPanel(state, "history"), m_state(state), m_query(state),
      m_log(toggleButton("logScale", tr("Log"), tr("Logarithmic scale"))),
      m_period(
          toggleButton("showPeriod", tr("Period"), tr("The time from one start of the selected counter to the next")))
{
    addControl(resetViewButton(state, "resetView"));
    addControl(m_period);
    connect(m_period, &QToolButton::clicked, this, &HistoryPanel::refresh);
    addControl(m_log);
    connect(m_log, &QToolButton::clicked, this, [this](bool logarithmic) {
        m_logScale = logarithmic;
        refresh();
    });
}

void HistoryPanel::chooseCounters()
{
    m_counters = historyCounters(m_state.figures()->table, m_state.selectedCounter());
    m_periodCounter = periodCounter(m_state.figures()->table, m_state.selectedCounter());
}

void HistoryPanel::refresh()
{
    if (m_state.followsNewest()) {
        m_marker.reset();
    }
    ChartOptions options = m_state.chartOptions();
    options.logScale = m_logScale;
    options.marker = m_marker;
    if (m_period->isChecked()) {
        m_query.run([session = m_state.session(), counter = m_periodCounter, range = m_state.viewedRange(),
                     columns = chartColumns(chart()),
                     options] { return describePeriods(session, counter, range, columns, options); },
                    [this](ChartDescription description) {
                        m_log->setChecked(std::get<TimeChart>(description.content).logScale);
                        setDescription(std::move(description));
                    });
        return;
    }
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

DistributionPanel::DistributionPanel(ViewState &state)
    : ChartPanel(state, "distribution"), m_state(state), m_query(state), m_remarks(plainLabel({}, "dim"))
{
    m_remarks->setObjectName("counterRemarks");
    m_remarks->setWordWrap(true);
    m_remarks->setContentsMargins(8, 2, 8, 4);
    body()->addWidget(m_remarks);
}

void DistributionPanel::refresh()
{
    const std::shared_ptr<const Figures> &figures = m_state.figures();
    const CounterRow *row = figures->table.find(m_state.selectedCounter());
    if (const std::vector<CounterId> largest = histogramCounters(figures->table); row == nullptr && !largest.empty()) {
        row = figures->table.find(largest.front());
    }
    std::vector<CounterId> counters;
    if (row != nullptr) {
        counters.push_back(row->id);
    }
    m_remarks->setText(row != nullptr ? counterRemarks(*row).join(' ') : QString());
    m_remarks->setHidden(m_remarks->text().isEmpty());
    m_query.run(
        [figures, counters, options = m_state.chartOptions()] {
            const Distribution histogram = makeDistribution(figures->session, counters, figures->scope);
            return withBudgetLines(describeHistogram(figures->session, histogram, options), figures->budgets,
                                   histogram.rate);
        },
        [this](ChartDescription description) { setDescription(std::move(description)); });
}

BreakdownPanel::BreakdownPanel(ViewState &state) : ChartPanel(state, "breakdown"), m_state(state)
{
    addKind(ChartKind::Pie, "showPie", tr("Share"), tr("Pie of self time"));
    addKind(ChartKind::Bars, "showBars", tr("Mean"), tr("Bars of the mean times"));
    addKind(ChartKind::Range, "showRange", tr("Range"), tr("Min, mean and max"));
    m_kinds.button(static_cast<int>(ChartKind::Pie))->setChecked(true);
    connect(&m_kinds, &QButtonGroup::idClicked, this, [this](int kind) {
        m_chosenKind = static_cast<ChartKind>(kind);
        m_clicked = true;
        refresh();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_clicked = false; });
}

void BreakdownPanel::addKind(ChartKind kind, const QString &name, const QString &text, const QString &purpose)
{
    QToolButton *button = toggleButton(name, text, purpose);
    m_kinds.addButton(button, static_cast<int>(kind));
    addControl(button);
}

void BreakdownPanel::refresh()
{
    // These only rearrange the table. Made here, they change in the same frame as it does, and never disagree with it.
    const Table &table = m_state.figures()->table;
    const bool lacksShares = table.calls != 0 && makeSlices(table, m_state.bottleneckShare()).empty();
    const ChartKind kind = m_chosenKind == ChartKind::Pie && lacksShares && !m_clicked ? ChartKind::Bars : m_chosenKind;
    m_kinds.button(static_cast<int>(kind))->setChecked(true);
    switch (kind) {
    case ChartKind::Bars:
        setDescription(describeBars(table, m_state.chartOptions()));
        break;
    case ChartKind::Range:
        setDescription(describeRange(table, m_state.chartOptions()));
        break;
    default:
        setDescription(describePie(table, m_state.chartOptions()));
    }
}

void BreakdownPanel::saveSettings(QSettings &settings) const
{
    settings.setValue("breakdown", static_cast<int>(m_chosenKind));
}

void BreakdownPanel::restoreSettings(const QSettings &settings)
{
    if (QAbstractButton *button = m_kinds.button(settings.value("breakdown").toInt())) {
        button->setChecked(true);
        m_chosenKind = static_cast<ChartKind>(m_kinds.id(button));
    }
}

} // namespace cyclesight
