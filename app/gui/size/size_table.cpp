#include "gui/size/size_table.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/sort_menu.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace cyclesight {

SizeTable::SizeTable()
    : m_model(new SizeModel(this)), m_filter(new QSortFilterProxyModel(this)), m_view(new QTreeView),
      m_grouping(choiceBox("sizeGrouping", tr("What the rows are")))
{
    m_filter->setSourceModel(m_model);
    m_filter->setSortRole(Qt::UserRole);
    m_filter->setFilterKeyColumn(-1);
    m_filter->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_view->setObjectName("sizes");
    m_view->setAccessibleName(tr("Bytes of flash and RAM"));
    m_view->setModel(m_filter);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setSortingEnabled(true);
    // Qt's own arrow would lie on a right-aligned title.
    m_view->header()->setSortIndicatorShown(false);
    connect(m_view->header(), &QHeaderView::sortIndicatorChanged, m_model, &SizeModel::markSortedColumn);
    offerSortMenu(*m_view);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setDefaultSectionSize(84);
    m_view->header()->setSectionResizeMode(SizeModel::Name, QHeaderView::Stretch);
    m_view->header()->resizeSection(SizeModel::Place, 130);

    QLineEdit *search = searchField("sizeFilter", tr("Filter by name or file"));
    m_grouping->addItems({tr("Sections"), tr("Files"), tr("Symbols")});
    m_grouping->setCurrentIndex(static_cast<int>(SizeGrouping::Symbol));
    addLeadingControl(search, 1);
    addControl(m_grouping);
    body()->addWidget(m_view, 1);

    connect(search, &QLineEdit::textChanged, m_filter, &QSortFilterProxyModel::setFilterFixedString);
    connect(m_grouping, &QComboBox::currentIndexChanged, this, &SizeTable::groupingChanged);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &SizeTable::currentRowChanged);
}

SizeGrouping SizeTable::grouping() const
{
    return static_cast<SizeGrouping>(m_grouping->currentIndex());
}

void SizeTable::setRows(std::vector<SizeRow> rows, bool compares)
{
    m_model->setRows(std::move(rows));
    m_view->setColumnHidden(SizeModel::Place, grouping() != SizeGrouping::Symbol);
    m_view->setColumnHidden(SizeModel::FlashChange, !compares);
    m_view->setColumnHidden(SizeModel::RamChange, !compares);
    if (std::exchange(m_compares, compares) != compares) {
        m_view->sortByColumn(compares ? SizeModel::FlashChange : SizeModel::Flash, Qt::DescendingOrder);
    }
}

const SizeRow *SizeTable::currentRow() const
{
    const QModelIndex current = m_filter->mapToSource(m_view->currentIndex());
    return current.isValid() ? &rows().at(static_cast<std::size_t>(current.row())) : nullptr;
}

} // namespace cyclesight
