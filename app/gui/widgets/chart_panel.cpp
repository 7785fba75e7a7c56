#include "gui/widgets/chart_panel.h"

#include "gui/widgets/controls.h"

namespace cyclesight {

void linkZoomPan(ZoomPan &zoomPan, ViewState &state)
{
    zoomPan.setSessionQuery([&state] {
        return ZoomPan::SessionState{state.session().rate().seconds({1}),
                                     state.followsNewest() && state.feed().advancing};
    });
    QObject::connect(&zoomPan, &ZoomPan::viewRequested, &state, &ViewState::setViewedRange);
    QObject::connect(&zoomPan, &ZoomPan::wholeViewRequested, &state,
                     [&state] { state.setViewedRange(state.session().extent()); });
    QObject::connect(&zoomPan, &ZoomPan::rangeSelected, &state, &ViewState::selectRange);
}

ChartWidget *linkedChart(ViewState &state, const QString &name)
{
    auto *chart = new ChartWidget;
    chart->setObjectName(name);
    chart->setTitleShown(false);
    QObject::connect(chart, &ChartWidget::counterPicked, &state, &ViewState::selectCounter);
    QObject::connect(chart, &ChartWidget::momentPicked, &state, &ViewState::showMoment);
    linkZoomPan(chart->zoomPan(), state);
    QObject::connect(chart, &ChartWidget::selectionCleared, &state, [&state] { state.selectRange(std::nullopt); });
    // The title is also the accessible name, which a chart needs before its first query returns.
    const auto showNothing = [chart] { chart->setDescription({.title = QObject::tr("Chart")}); };
    showNothing();
    QObject::connect(&state, &ViewState::sessionReplaced, chart, showNothing);
    return chart;
}

QToolButton *resetViewButton(ViewState &state, const QString &name)
{
    QToolButton *button = textButton(name, {}, QObject::tr("Undo zoom and pan (Ctrl+0)"));
    button->setProperty("role", "link");
    button->hide();
    QObject::connect(button, &QToolButton::clicked, &state, &ViewState::resetView);
    QObject::connect(&state, &ViewState::choicesChanged, button, [button, &state] {
        button->setText(state.feed().advancing ? QObject::tr("Back to now") : QObject::tr("Reset zoom"));
        button->setVisible(!state.followsNewest());
    });
    return button;
}

int chartColumns(const ChartWidget &chart)
{
    constexpr int minColumns = 100;
    return std::max(chart.width() / 2, minColumns);
}

ChartPanel::ChartPanel(ViewState &state, const QString &name) : m_chart(linkedChart(state, name))
{
    body()->addWidget(m_chart, 1);
}

void ChartPanel::setDescription(ChartDescription description)
{
    setTitle(description.title);
    setCaption(description.caption);
    m_chart->setDescription(std::move(description));
}

} // namespace cyclesight
