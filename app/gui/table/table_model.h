#pragma once

#include "gui/table/table_rows.h"

#include <QAbstractItemModel>

#include <memory>

namespace cyclesight {

/// The model of every table and tree. It sorts and filters its TableRows, and keeps indexes valid across updates, so
/// selection and open branches survive. It makes the text of a cell only when that is asked for, and the children of a
/// branch only when that is opened.
class TableModel : public QAbstractItemModel {
    Q_OBJECT

public:
    /// The text that the first column is sorted and filtered by. The cell may show only a part of it.
    static constexpr int FullNameRole = Qt::UserRole;

    explicit TableModel(std::vector<TableColumn> columns);

    const std::vector<TableColumn> &columns() const { return m_columns; }
    /// For new widths. The number of columns stays the same.
    void setColumns(std::vector<TableColumn> columns);
    /// Null empties the table.
    void setRows(std::shared_ptr<const TableRows> rows);
    /// Keeps the rows that contain this text in a text column, ignoring case, and the branches that lead to them.
    void setFilter(const QString &text);
    const QString &filter() const { return m_filter; }
    /// A column of -1 gives the order of the rows themselves.
    void sort(int column, Qt::SortOrder order) override;
    /// While held, `setRows` keeps the order, and new rows go to the end.
    void setOrderHeld(bool held);

    /// These need a valid index.
    std::size_t nodeAt(const QModelIndex &index) const { return itemAt(index).node; }
    std::uint64_t keyAt(const QModelIndex &index) const { return itemAt(index).key; }
    TableCell cellAt(const QModelIndex &index) const { return m_rows->cell(nodeAt(index), index.column()); }
    /// The default for an invalid index.
    TableRowInfo infoAt(const QModelIndex &index) const;

    /// The topmost row of that counter, among the branches that have been opened.
    QModelIndex indexOfCounter(CounterId counter) const;
    QModelIndex indexOfKey(std::uint64_t key, const QModelIndex &parent) const;
    /// The branches that the last update has added and that start open.
    QModelIndexList newOpenBranches() const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    bool hasChildren(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Item {
        std::size_t node = TableRows::root;
        std::uint64_t key = 0;
        Item *parent = nullptr;
        int row = -1;                                ///< -1 before it is placed, and after it is removed.
        bool isBranch = false;                       ///< It has had children.
        bool loaded = false;                         ///< Its children have been asked for.
        std::vector<std::unique_ptr<Item>> children; ///< In the order of the TableRows.
        std::vector<Item *> sorted;                  ///< The same, by row.
    };

    /// What one update does beside changing the items.
    struct Update {
        bool keepsOrder = false;
        std::vector<std::unique_ptr<Item>> removed;
        std::vector<Item *> opened;
    };

    Item &itemAt(const QModelIndex &index) const;
    Item &loadedItemAt(const QModelIndex &index) const;
    QModelIndex indexOfItem(const Item &item, int column = 0) const;
    const Item *findCounter(const Item &parent, CounterId counter) const;
    void rearrange(std::shared_ptr<const TableRows> rows, bool keepsOrder);
    void updateChildren(Item &parent, Update &update) const;
    void matchChildren(Item &parent, Update &update) const;
    void sortChildren(Item &parent, bool keepsOrder) const;
    bool passesFilter(std::size_t node) const;

    std::vector<TableColumn> m_columns;
    std::shared_ptr<const TableRows> m_rows;
    std::unique_ptr<Item> m_root = std::make_unique<Item>();
    std::vector<Item *> m_opened;
    QString m_filter;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    bool m_orderHeld = false;
};

} // namespace cyclesight
