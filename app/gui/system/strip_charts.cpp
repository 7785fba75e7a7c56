#include "gui/system/strip_charts.h"

#include "analysis/system/system.h"
#include "charts/model/describe_system.h"
#include "gui/widgets/controls.h"

namespace cyclesight {

namespace {

std::vector<CounterId> strippedValues(const Session &session, CounterId selected)
{
    constexpr std::size_t maxValues = 8;
    std::vector<CounterId> values = plottedCounters(session);
    if (values.size() > maxValues) {
        if (std::find(values.begin() + maxValues, values.end(), selected) != values.end()) {
            values[maxValues - 1] = selected;
        }
        values.resize(maxValues);
    }
    return values;
}

std::vector<ChartDescription> stripsOrHint(const Session &session, TimeRange range, int width,
                                           const ChartOptions &options)
{
    std::vector<ChartDescription> charts =
        describeStrips(session, strippedValues(session, options.selected), range, width, options);
    if (charts.empty()) {
        charts.push_back({.title = StripCharts::tr("Heap and values"),
                          .placeholder = StripCharts::tr(
                              "Each PERF_VALUE gets a chart here, and so does the heap with an RTOS port.")});
    }
    return charts;
}

} // namespace

StripCharts::StripCharts(ViewState &state) : m_state(state), m_query(state), m_column(new QVBoxLayout)
{
    setObjectName("strips");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setWidget(new QWidget);
    widget()->setLayout(m_column);
    m_column->setContentsMargins({});
    m_column->setSpacing(panelGap);
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_marker.reset(); });
}

void StripCharts::refresh()
{
    constexpr int narrowest = 200;
    ChartOptions options = m_state.chartOptions();
    options.marker = m_marker;
    m_query.run([session = m_state.session(), range = m_state.viewedRange(), pixels = std::max(width(), narrowest),
                 options] { return stripsOrHint(session, range, pixels, options); },
                [this](std::vector<ChartDescription> charts) { setCharts(std::move(charts)); });
}

void StripCharts::showMoment(Seconds moment)
{
    m_marker = moment;
    m_scrolledTo = noCounter;
    refresh();
}

void StripCharts::setCharts(std::vector<ChartDescription> charts)
{
    while (m_panels.size() < charts.size()) {
        m_panels.push_back(new ChartPanel(m_state, QString("strip%1").arg(m_panels.size())));
        m_column->addWidget(m_panels.back(), 1);
    }
    const ChartPanel *selected = nullptr;
    for (std::size_t index = 0; index < m_panels.size(); ++index) {
        m_panels[index]->setVisible(index < charts.size());
        if (index < charts.size()) {
            const std::vector<TimeChart::Series> &series = std::get<TimeChart>(charts[index].content).series;
            if (!series.empty() && series.front().subject.counter == m_state.selectedCounter()) {
                selected = m_panels[index];
            }
            m_panels[index]->setDescription(std::move(charts[index]));
        }
    }
    if (std::exchange(m_scrolledTo, m_state.selectedCounter()) != m_state.selectedCounter() && selected != nullptr &&
        m_scrolledTo != noCounter) {
        widget()->resize(widget()->width(), std::max(widget()->minimumSizeHint().height(), viewport()->height()));
        m_column->activate();
        ensureVisible(0, selected->geometry().center().y(), 0, selected->height() / 2);
    }
}

void StripCharts::resizeEvent(QResizeEvent *event)
{
    QScrollArea::resizeEvent(event);
    refresh();
}

} // namespace cyclesight
