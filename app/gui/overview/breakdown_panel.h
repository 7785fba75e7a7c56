#pragma once

#include "gui/widgets/chart_panel.h"

#include <QButtonGroup>

namespace cyclesight {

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
};

} // namespace cyclesight
