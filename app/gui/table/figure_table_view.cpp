#include "gui/table/figure_table_view.h"

#include "gui/table/table_delegate.h"

namespace cyclesight {
namespace {

std::vector<TableColumn> columnsOfFigures(const FigureTable &table)
{
    std::vector<TableColumn> columns;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const FigureTable::Column &column = table.columns[index];
        QString longest = column.isText ? column.heading : "~0.00 ms";
        for (const FigureTable::Row &row : table.rows) {
            longest = row.cells[index].text.size() > longest.size() ? row.cells[index].text : longest;
        }
        // A task's state changes all the time, and its column must not.
        constexpr int stateWidth = 140;
        constexpr int extraWidth = 48;
        const int width = index == 0      ? TableDelegate::nameColumnWidth(longest)
                          : column.isText ? stateWidth
                                          : std::max(TableDelegate::figureColumnWidth(longest),
                                                     TableDelegate::figureColumnWidth(column.heading));
        columns.push_back({column.heading, column.purpose, width,
                           column.isText ? TableColumn::Kind::Text : TableColumn::Kind::Figure,
                           static_cast<int>(column.isMinor ? table.columns.size() : index), extraWidth,
                           !table.rows.empty() && std::ranges::all_of(table.rows, [&](const FigureTable::Row &row) {
                               return !row.cells[index].number && (!column.isText || row.cells[index].text.isEmpty());
                           })});
    }
    return columns;
}

class FigureRows : public TableRows {
public:
    explicit FigureRows(FigureTable table) : m_rows(std::move(table.rows)) {}

    std::vector<std::size_t> children(std::size_t) const override { return firstNodes(m_rows.size()); }
    std::uint64_t key(std::size_t node) const override { return m_rows[node].key; }
    TableRowInfo info(std::size_t node) const override { return {m_rows[node].counter}; }
    QString text(std::size_t node, int column) const override { return cellAt(node, column).text; }
    double number(std::size_t node, int column) const override { return cellAt(node, column).number.value_or(unknown); }
    TableCell cell(std::size_t node, int column) const override
    {
        return {text(node, column), cellAt(node, column).caution ? &Theme::caution : &Theme::text};
    }

private:
    const FigureTable::Cell &cellAt(std::size_t node, int column) const
    {
        return m_rows[node].cells.at(static_cast<std::size_t>(column));
    }

    std::vector<FigureTable::Row> m_rows;
};

} // namespace

FigureTableView::FigureTableView(const QString &name, const QString &purpose, const FigureTable &empty)
    : TableView(name, purpose, columnsOfFigures(empty))
{
}

void FigureTableView::showTable(FigureTable table)
{
    tableModel().setColumns(columnsOfFigures(table));
    tableModel().setRows(std::make_shared<const FigureRows>(std::move(table)));
}

} // namespace cyclesight
