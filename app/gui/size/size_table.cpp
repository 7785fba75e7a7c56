#include "gui/size/size_table.h"

#include "gui/widgets/controls.h"
#include "text/figure_text.h"
#include "text/size_text.h"

#include <utility>

namespace cyclesight {

namespace {

class SizeRows : public TableRows {
public:
    enum Column : std::uint8_t { Name, Place, Flash, FlashChange, Ram, RamChange };

    static std::vector<TableColumn> columns(bool hasPlaces, bool compares)
    {
        return {
            {.heading = SizeTable::tr("Name"), .width = 130},
            {.heading = SizeTable::tr("In"),
             .width = 130,
             .kind = TableColumn::Kind::Text,
             .rank = 1,
             .empty = !hasPlaces},
            {.heading = SizeTable::tr("Flash"), .width = 80},
            {.heading = SizeTable::tr("Change"), .purpose = SizeTable::tr("Of flash"), .width = 80, .empty = !compares},
            {.heading = SizeTable::tr("RAM"), .width = 80},
            {.heading = SizeTable::tr("Change"), .purpose = SizeTable::tr("Of RAM"), .width = 80, .empty = !compares}};
    }

    explicit SizeRows(SizeTable::Rows rows) : m_rows(std::move(rows)) {}

    std::vector<std::size_t> children(std::size_t) const override { return firstNodes(m_rows->size()); }
    std::uint64_t key(std::size_t node) const override { return node; }

    QString text(std::size_t node, int column) const override
    {
        const SizeRow &row = m_rows->at(node);
        return column == Name ? sizeRowName(row) : QString::fromStdString(row.place);
    }

    double number(std::size_t node, int column) const override
    {
        return static_cast<double>(std::abs(bytes(node, column)));
    }

    TableCell cell(std::size_t node, int column) const override
    {
        if (column <= Place) {
            const bool dim = column == Place || m_rows->at(node).isRemainder();
            return {text(node, column), dim ? &Theme::dimText : &Theme::text};
        }
        const std::int64_t count = bytes(node, column);
        if (count == 0) {
            return {};
        }
        return isChange(column) ? TableCell{sizeChangeText(count), count > 0 ? &Theme::caution : &Theme::good}
                                : TableCell{countText({static_cast<std::uint64_t>(count)})};
    }

    QString toolTip(std::size_t node, int column) const override
    {
        return column <= Place ? text(node, column) : QString();
    }

private:
    static bool isChange(int column) { return column == FlashChange || column == RamChange; }

    std::int64_t bytes(std::size_t node, int column) const
    {
        const SizeRow &row = m_rows->at(node);
        return (isChange(column) ? row.change() : row.usage).of(column <= FlashChange ? Memory::Flash : Memory::Ram);
    }

    SizeTable::Rows m_rows;
};

} // namespace

SizeTable::SizeTable()
    : m_view(new TableView("sizes", tr("Bytes of flash and RAM"), SizeRows::columns(true, false))),
      m_grouping(choiceBox("sizeGrouping", tr("What the rows are")))
{
    QLineEdit *search = searchField("sizeFilter", tr("Filter by name or file"));
    m_grouping->addItems({tr("Sections"), tr("Files"), tr("Symbols")});
    m_grouping->setCurrentIndex(static_cast<int>(SizeGrouping::Symbol));
    addLeadingControl(search, 1);
    addControl(m_grouping);
    body()->addWidget(m_view, 1);

    connect(search, &QLineEdit::textChanged, &m_view->tableModel(), &TableModel::setFilter);
    connect(m_grouping, &QComboBox::currentIndexChanged, this, &SizeTable::groupingChanged);
    connect(m_view, &TableView::rowPicked, this, &SizeTable::rowPicked);
}

SizeGrouping SizeTable::grouping() const
{
    return static_cast<SizeGrouping>(m_grouping->currentIndex());
}

void SizeTable::setRows(Rows rows, bool compares)
{
    m_rows = std::move(rows);
    TableModel &model = m_view->tableModel();
    // The new rows are not an update of the old ones, so the selection goes.
    model.setRows(nullptr);
    if (std::exchange(m_compares, compares) != compares) {
        m_view->sortByColumn(compares ? SizeRows::FlashChange : SizeRows::Flash, Qt::DescendingOrder);
    }
    model.setColumns(SizeRows::columns(grouping() == SizeGrouping::Symbol, compares));
    model.setRows(std::make_shared<const SizeRows>(m_rows));
    m_view->scrollToTop();
}

const SizeRow *SizeTable::selectedRow() const
{
    const QModelIndex row = m_view->selectedRow();
    return row.isValid() ? &m_rows->at(m_view->tableModel().nodeAt(row)) : nullptr;
}

} // namespace cyclesight
