#pragma once

#include "gui/table/table_model.h"

#include <QHeaderView>

class QMenu;
class QSettings;

namespace cyclesight {

/// A table's headings, and the choice of its columns. Until the user chooses some from its menu, it shows the most
/// useful ones that fit beside the names.
class TableHeader : public QHeaderView {
    Q_OBJECT

public:
    explicit TableHeader(const TableModel &model);

    void fitColumns(int tableWidth);

    /// The submenus "Sort by" and "Columns". They let the keyboard do what the mouse does on the headings.
    void addMenus(QMenu &menu);
    void saveSettings(QSettings &settings) const;
    void restoreSettings(const QSettings &settings);

protected:
    /// The sorted column has an arrow in its heading. Qt's own arrow would cover a heading that is aligned right.
    void paintSection(QPainter *painter, const QRect &rect, int column) const override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void fillSortMenu(QMenu &menu);
    void fillColumnMenu(QMenu &menu);

    const TableModel &m_model;
    int m_tableWidth = 0;
    QList<int> m_chosenColumns; ///< Empty while they are fitted.
};

} // namespace cyclesight
