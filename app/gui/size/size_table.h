#pragma once

#include "analysis/size/usage.h"
#include "gui/table/table_view.h"
#include "gui/widgets/panel.h"

class QComboBox;

namespace cyclesight {

/// Sections, files or symbols with their bytes, sortable and filterable.
class SizeTable : public Panel {
    Q_OBJECT

public:
    using Rows = std::shared_ptr<const std::vector<SizeRow>>;

    SizeTable();

    SizeGrouping grouping() const;
    /// `compares` shows the columns of changes, and sorts by them.
    void setRows(Rows rows, bool compares);
    const Rows &rows() const { return m_rows; }
    /// One of `rows`, or null.
    const SizeRow *selectedRow() const;

signals:
    void groupingChanged();
    void rowPicked();

private:
    Rows m_rows = std::make_shared<const std::vector<SizeRow>>();
    TableView *m_view;
    QComboBox *m_grouping;
    std::optional<bool> m_compares;
};

} // namespace cyclesight
