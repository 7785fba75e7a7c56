#pragma once

#include "gui/table/table_view.h"
#include "text/kernel_text.h"

namespace cyclesight {

/// Shows a FigureTable, whose columns must be the same in every update.
class FigureTableView : public TableView {
public:
    /// The columns are those of `empty`. Where they do not all fit, the last are hidden.
    FigureTableView(const QString &name, const QString &purpose, const FigureTable &empty);

    void showTable(FigureTable table);
};

} // namespace cyclesight
