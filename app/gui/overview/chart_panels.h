#pragma once

#include "charts/describe/named_charts.h"
#include "gui/state/query.h"
#include "gui/widgets/chart_panel.h"

#include <QButtonGroup>
#include <QToolButton>

namespace cyclesight {

/// The counters that matter, over the viewed time; or the period of one.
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
    QToolButton *m_period;
    std::optional<bool> m_logScale; ///< Unset until the user chooses; until then the data decides.
    std::optional<Seconds> m_marker;
    std::vector<CounterId> m_counters;
    CounterId m_periodCounter = noCounter;
};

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

/// The table as a picture: the pie of self time, the bars of means, or min, mean and max.
class BreakdownPanel : public ChartPanel {
    Q_OBJECT

public:
    explicit BreakdownPanel(ViewState &state);

    void refresh();
    void saveSettings(QSettings &settings) const;
    void restoreSettings(const QSettings &settings);

private:
    void addKind(ChartKind kind, const QString &name, const QString &text, const QString &purpose);

    ViewState &m_state;
    QButtonGroup m_kinds;
    ChartKind m_chosenKind = ChartKind::Pie;
    bool m_clicked = false; ///< In this session. Until then, the means stand in for a pie that would be empty.
};

} // namespace cyclesight
