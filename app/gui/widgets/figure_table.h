#pragma once

#include "gui/state/view_state.h"
#include "gui/widgets/figure_rows.h"

#include <QTreeWidget>

namespace cyclesight {

/// A table or a tree of figures that may be live: an update keeps what is open, selected and scrolled to, and rows
/// keep their order while the pointer is over them. Its selection is the view state's counter.
class FigureTable : public QTreeWidget {
    Q_OBJECT

public:
    FigureTable(ViewState &state, const QString &name, const QString &purpose, std::vector<FigureColumn> columns);

    /// In that order, unless sorting is enabled.
    void setRows(std::vector<FigureRow> rows);
    void setTree(FigureTree tree);
    /// Shown while there are no rows: what would fill the table.
    void setPlaceholder(const QString &text);
    /// Opens the rows with these keys, from the top down, and goes to the last.
    void reveal(const std::vector<std::uint64_t> &keys);

signals:
    /// By a double click or Enter, on a row without a moment.
    void rowActivated(quint64 key);

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void updateChildren(QTreeWidgetItem &parent, std::size_t node);
    void showSelectedCounter();
    void activate(QTreeWidgetItem *item);

    ViewState &m_state;
    std::vector<FigureColumn> m_columns;
    FigureTree m_tree;
    QString m_placeholder;
    bool m_updating = false;
};

} // namespace cyclesight
