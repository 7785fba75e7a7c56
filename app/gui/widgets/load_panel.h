#pragma once

#include "analysis/system/load.h"
#include "gui/state/query.h"
#include "gui/widgets/chart_panel.h"

namespace cyclesight {

/// The CPU's load over the viewed range, stacked by context or by counter.
class LoadPanel : public ChartPanel {
    Q_OBJECT

public:
    LoadPanel(ViewState &state, const QString &name, LoadBy by);

    /// Shown instead of the caption.
    void setHint(const QString &hint) { m_hint = hint; }
    void setBy(LoadBy by);
    void refresh();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    ViewState &m_state;
    Query m_query;
    LoadBy m_by;
    QString m_hint;
};

} // namespace cyclesight
