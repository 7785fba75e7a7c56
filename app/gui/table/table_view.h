#pragma once

#include "gui/state/view_state.h"
#include "gui/table/table_header.h"
#include "gui/table/table_model.h"

#include <QTreeView>

namespace cyclesight {

/// The view of every table and tree. An update keeps what is open, selected and scrolled to, and the rows keep their
/// order while the pointer or a menu is over them. Enter and a double click activate a row, Escape clears the
/// selection, Ctrl+C copies the selected row, and the context menu sorts, chooses columns and copies.
class TableView : public QTreeView {
    Q_OBJECT

public:
    /// `name` is the object name, and `purpose` is what a screen reader says.
    TableView(const QString &name, const QString &purpose, std::vector<TableColumn> columns);
    /// The view owns the model.
    TableView(const QString &name, const QString &purpose, TableModel *model);

    TableModel &tableModel() const { return *m_model; }
    TableHeader &tableHeader() const { return *m_header; }

    /// Makes the table's selection the view state's counter, in both directions. Activating a row then shows its
    /// moment, and the table empties when the session is replaced.
    void linkTo(ViewState &state);
    /// Shown while there are no rows: what would fill the table.
    void setPlaceholder(const QString &text);
    /// Opens the rows with these keys, from the top down, and selects the last.
    void reveal(const std::vector<std::uint64_t> &keys);

    /// In the first column. Invalid if no row is selected.
    QModelIndex selectedRow() const;
    /// The rows in view, and up to `margin` more above and below.
    QModelIndexList rowsInView(int margin = 0) const;
    /// Copy, sort and columns, for a page that builds a longer context menu.
    void addTableActions(QMenu &menu);

signals:
    /// The user has changed the selection.
    void rowPicked();
    /// By a double click or Enter, on a row without a moment.
    void rowActivated(quint64 key);

protected:
    /// Puts the visible columns of all rows that are not folded away on the clipboard, with their headings.
    virtual void copyAllRows();

    bool viewportEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void selectionChanged(const QItemSelection &selected, const QItemSelection &deselected) override;

private:
    void showUpdatedRows();
    void showSelectedCounter();
    void activate(const QModelIndex &index);
    void holdOrderWhileInUse();
    void copySelectedRow() const;
    /// One line of cells with tabs between them. An invalid index gives the headings.
    QString copiedLine(const QModelIndex &row) const;

    TableModel *m_model;
    TableHeader *m_header;
    ViewState *m_state = nullptr; ///< Null unless it is linked.
    QString m_placeholder;
    bool m_pointerOverRows = false;
    int m_openMenus = 0;
    bool m_updating = false; ///< The selection is being changed by the program, not by the user.
};

} // namespace cyclesight
