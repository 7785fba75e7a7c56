#pragma once

#include "gui/overview/counter_model.h"

#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>

namespace cyclesight {

/// Paints the table's cells: swatch and name, the share's bar, figures with even digits, and the sparkline.
class CounterDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    static constexpr int rowHeight = 26;
    static constexpr int cellPadding = 8;
    /// What a name cell needs beside its text.
    static constexpr int nameExtras = 58;

    CounterDelegate(const CounterModel &model, const QSortFilterProxyModel &sorted, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    void paintName(QPainter &painter, QRect room, const QModelIndex &source) const;
    void paintShare(QPainter &painter, const QRect &room, const QModelIndex &source) const;

    const CounterModel &m_model;
    const QSortFilterProxyModel &m_sorted;
    QFont m_font;
    QFont m_strongFont;
    QFont m_tagFont;
    QIcon m_bottleneckSign;
};

} // namespace cyclesight
