#pragma once

#include "charts/describe/flame_charts.h"
#include "gui/state/page.h"
#include "gui/state/query.h"

class QLineEdit;
class QToolButton;

namespace cyclesight {

class FlameWidget;
class LoadPanel;
class Panel;
class TableRows;
class TableView;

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
    void switchDirection();
    void zoomTo(quint64 key);
    void revealRow(quint64 key);
    /// Searches and lays out the tree off the GUI thread, and then shows the graph and the rows.
    void describeTree();
    void showGraph(ChartDescription description, quint64 zoom);
    void showRows(std::shared_ptr<const TableRows> rows, const CallTree &tree, const QString &search);

    Query m_treeQuery;
    Query m_viewQuery;
    std::shared_ptr<const CallTree> m_tree = std::make_shared<const CallTree>();
    FlameOptions m_options;
    QString m_rowsSearch; ///< What the shown rows were made for.
    bool m_rowsBottomUp = false;
    Panel *m_graphPanel;
    FlameWidget *m_graph;
    QLineEdit *m_search;
    QToolButton *m_zoomOut;
    QToolButton *m_topDown;
    QToolButton *m_bottomUp;
    Panel *m_rowsPanel;
    TableView *m_rows;
    LoadPanel *m_load;
};

} // namespace cyclesight
