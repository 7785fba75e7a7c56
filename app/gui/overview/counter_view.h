#pragma once

#include "gui/overview/counter_header.h"
#include "gui/overview/counter_model.h"
#include "gui/state/view_state.h"

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace cyclesight {

/// The live table. It sorts again with each update, but not while the pointer is over its rows. Its selection is the
/// view state's counter.
class CounterView : public QTreeView {
    Q_OBJECT

public:
    explicit CounterView(ViewState &state);

    void refresh();
    void setFilter(const QString &text);
    void setGrouped(bool grouped);
    /// Null for a module or no row.
    const CounterRow *counterAt(const QModelIndex &index) const;
    CounterHeader &columns() const { return *m_header; }

protected:
    bool viewportEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void selectionChanged(const QItemSelection &selected, const QItemSelection &deselected) override;
    void dataChanged(const QModelIndex &first, const QModelIndex &last, const QList<int> &roles) override;

private:
    void sortAgain();
    void showSelectedCounter();
    void goToLongest(const QModelIndex &index);

    ViewState &m_state;
    CounterHeader *m_header;
    CounterModel m_model;
    QSortFilterProxyModel m_sorted;
    bool m_pointerOverRows = false;
    bool m_updating = false; ///< The selection changes for another reason than the user's hand.
};

} // namespace cyclesight
