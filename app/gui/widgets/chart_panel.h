#pragma once

#include "charts/widgets/chart_widget.h"
#include "gui/state/view_state.h"
#include "gui/widgets/panel.h"

#include <QToolButton>

namespace cyclesight {

/// Applies zoom, pan and dragged ranges to the view state, so that all time axes move together.
void linkZoomPan(ZoomPan &zoomPan, ViewState &state);

/// A chart whose clicks, zoom, pan and dragged range go to the view state. `name` is its object name.
ChartWidget *linkedChart(ViewState &state, const QString &name);

/// Shows while the view is zoomed or panned, and undoes that.
QToolButton *resetViewButton(ViewState &state, const QString &name);

/// How many points a series needs to fill the chart's width.
int chartColumns(const ChartWidget &chart);

/// A linked chart under a header with its title and caption.
class ChartPanel : public Panel {
public:
    ChartPanel(ViewState &state, const QString &name);

    ChartWidget &chart() const { return *m_chart; }
    void setDescription(ChartDescription description);

private:
    ChartWidget *m_chart;
};

} // namespace cyclesight
