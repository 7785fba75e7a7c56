#pragma once

#include "gui/state/query.h"
#include "gui/widgets/chart_panel.h"

#include <QToolButton>

namespace cyclesight {

/// The counters that matter, over the viewed time.
class HistoryPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit HistoryPanel(ViewState &state);

    /// Chooses the counters from the current figures.
    void chooseCounters();
    void refresh();
    /// Brings that moment to the middle, close enough to tell it from its neighbours.
    void showMoment(Seconds moment);

    void saveSettings(QSettings &settings) const;
    void restoreSettings(const QSettings &settings);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    ViewState &m_state;
    Query m_query;
    QToolButton *m_log;
    std::optional<bool> m_logScale; ///< Unset until the user chooses; the data decides till then.
    std::optional<Seconds> m_marker;
    std::vector<CounterId> m_counters;
};

} // namespace cyclesight
