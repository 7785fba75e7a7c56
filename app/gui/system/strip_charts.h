#pragma once

#include "gui/state/query.h"
#include "gui/widgets/chart_panel.h"

#include <QScrollArea>

namespace cyclesight {

/// Small charts on the shared time axis, one under another: each core's load where there are several, the heap, and
/// the user's values. Of many values it shows the first few and the selected one.
class StripCharts : public QScrollArea {
    Q_OBJECT

public:
    explicit StripCharts(ViewState &state);

    void refresh();
    /// Marks that moment in every chart, and scrolls to that of the selected counter.
    void showMoment(Seconds moment);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void setCharts(std::vector<ChartDescription> charts);

    ViewState &m_state;
    Query m_query;
    QVBoxLayout *m_column;
    std::vector<ChartPanel *> m_panels;
    std::optional<Seconds> m_marker;
    CounterId m_scrolledTo = noCounter;
};

} // namespace cyclesight
