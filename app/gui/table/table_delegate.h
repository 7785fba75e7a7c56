#pragma once

#include "gui/table/table_model.h"

#include <QStyledItemDelegate>

namespace cyclesight {

/// Paints a TableCell: a name with its colour swatch, a figure with digits of equal width, a bar, or a page's own
/// drawing.
class TableDelegate : public QStyledItemDelegate {
public:
    static constexpr int rowHeight = 26;
    static constexpr int cellPadding = 8;

    TableDelegate(const TableModel &model, QObject *parent);

    /// The width of a column for figures such as this one.
    static int figureColumnWidth(const QString &figure);
    /// The width of the first column for a name such as this one, with its swatch, and within what looks balanced.
    static int nameColumnWidth(const QString &name);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    const TableModel &m_model;
    QFont m_font;
    QFont m_strongFont;
};

} // namespace cyclesight
