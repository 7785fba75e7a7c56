#pragma once

#include "gui/size/size_model.h"
#include "gui/widgets/panel.h"

class QComboBox;
class QSortFilterProxyModel;
class QTreeView;

namespace cyclesight {

/// Sections, files or symbols with their bytes, sortable and filterable.
class SizeTable : public Panel {
    Q_OBJECT

public:
    SizeTable();

    SizeGrouping grouping() const;
    /// `compares` shows the columns of changes, and sorts by them.
    void setRows(std::vector<SizeRow> rows, bool compares);
    const std::vector<SizeRow> &rows() const { return m_model->rows(); }
    /// One of `rows`, or null.
    const SizeRow *currentRow() const;

signals:
    void groupingChanged();
    void currentRowChanged();

private:
    SizeModel *m_model;
    QSortFilterProxyModel *m_filter;
    QTreeView *m_view;
    QComboBox *m_grouping;
    std::optional<bool> m_compares;
};

} // namespace cyclesight
