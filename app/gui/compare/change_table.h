#pragma once

#include "analysis/compare/run_comparison.h"
#include "text/figure_text.h"

#include <QStandardItemModel>
#include <QTreeView>

namespace cyclesight {

/// A row a counter, with its verdict, its changes, and its interval drawn against the minimum effect.
class ChangeTable : public QTreeView {
    Q_OBJECT

public:
    ChangeTable();

    /// Keeps the selected name, or else selects the first row. Under the pointer, rows keep their order.
    void showComparison(const RunComparison &comparison, TimeUnit unit);
    /// Null while there are no rows.
    const CounterChange *selectedChange() const;

signals:
    /// By the user.
    void changePicked();

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitColumns();
    void drawCell(QPainter &painter, const QRectF &room, const QModelIndex &index) const;
    void drawInterval(QPainter &painter, const QRectF &room, const Judgement &judgement) const;

    QStandardItemModel m_model;
    std::vector<CounterChange> m_changes; ///< By row.
    double m_minimumEffect = defaultMinimumEffect;
    double m_reach = 1; ///< Half the width of the intervals' axis, as the logarithm of a ratio.
    bool m_updating = false;
};

} // namespace cyclesight
