#pragma once

#include "charts/model/describe_flame.h"
#include "gui/state/page.h"
#include "gui/state/query.h"

class QLineEdit;
class QToolButton;

namespace cyclesight {

class FigureTable;
class FlameWidget;
class LoadPanel;
class Panel;

/// The call tree of the selected range, as a flame graph and as rows, beside a load chart to drag that range on.
class FlamePage : public Page {
    Q_OBJECT

public:
    explicit FlamePage(ViewState &state);

    void refreshFigures() override;
    void refreshCharts() override;
    void saveSettings(QSettings &settings) const override;
    void restoreSettings(const QSettings &settings) override;

private:
    QWidget *makeGraphPanel();
    void turnOver();
    void zoomTo(quint64 key);
    void revealRow(quint64 key);
    void showGraph();
    void showRows();

    Query m_query;
    std::shared_ptr<const CallTree> m_tree = std::make_shared<const CallTree>();
    FlameOptions m_options;
    Panel *m_graphPanel;
    FlameWidget *m_graph;
    QLineEdit *m_search;
    QToolButton *m_zoomOut;
    QToolButton *m_topDown;
    QToolButton *m_bottomUp;
    Panel *m_rowsPanel;
    FigureTable *m_rows;
    LoadPanel *m_load;
};

} // namespace cyclesight
