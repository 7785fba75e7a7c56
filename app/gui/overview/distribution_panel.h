#pragma once

#include "gui/state/query.h"
#include "gui/widgets/chart_panel.h"

namespace cyclesight {

/// The histogram of the selected counter, or else of the largest, with what more the board says of it.
class DistributionPanel : public ChartPanel {
public:
    explicit DistributionPanel(ViewState &state);

    void refresh();

private:
    ViewState &m_state;
    Query m_query;
    QLabel *m_remarks;
};

} // namespace cyclesight
