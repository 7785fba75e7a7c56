#pragma once

#include "analysis/size/usage.h"

#include <QAbstractTableModel>

namespace cyclesight {

/// The rows of the Size page's table. `Qt::UserRole` is what a column sorts by.
class SizeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Place, Flash, FlashChange, Ram, RamChange, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setRows(std::vector<SizeRow> rows);
    const std::vector<SizeRow> &rows() const { return m_rows; }
    /// Puts an arrow before its title.
    void markSortedColumn(int column, Qt::SortOrder order);

    int rowCount(const QModelIndex &parent) const override;
    int columnCount(const QModelIndex &parent) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<SizeRow> m_rows;
    int m_sortedColumn = -1;
    Qt::SortOrder m_order = Qt::DescendingOrder;
};

} // namespace cyclesight
