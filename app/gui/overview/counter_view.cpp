#include "gui/overview/counter_view.h"

#include "gui/overview/counter_delegate.h"
#include "gui/widgets/figure_row_painting.h"
#include "gui/widgets/look.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace cyclesight {

namespace {

constexpr int moduleIndent = 16;

} // namespace

CounterView::CounterView(ViewState &state) : m_state(state), m_header(new CounterHeader(state))
{
    setObjectName("counters");
    setAccessibleName(tr("Counters"));
    m_sorted.setSourceModel(&m_model);
    m_sorted.setDynamicSortFilter(false);
    m_sorted.setSortRole(CounterModel::SortRole);
    m_sorted.setSortCaseSensitivity(Qt::CaseInsensitive);
    m_sorted.setFilterRole(CounterModel::SortRole);
    m_sorted.setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_sorted.setRecursiveFilteringEnabled(true);
    setHeader(m_header);
    setModel(&m_sorted);
    setItemDelegate(new CounterDelegate(m_model, m_sorted, this));
    setUniformRowHeights(true);
    setRootIsDecorated(false);
    setIndentation(moduleIndent);
    setSortingEnabled(true);
    sortByColumn(CounterModel::Share, Qt::DescendingOrder);
    viewport()->setAttribute(Qt::WA_Hover);

    connect(this, &QTreeView::doubleClicked, this, &CounterView::goToLongest);
    connect(&m_sorted, &QAbstractItemModel::modelReset, this, &QTreeView::expandAll);
    connect(&m_sorted, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex &parent, int first, int last) {
        for (int row = first; row <= last && rootIsDecorated(); ++row) {
            expand(m_sorted.index(row, 0, parent));
        }
    });
}

const CounterRow *CounterView::counterAt(const QModelIndex &index) const
{
    return m_model.counterAt(m_sorted.mapToSource(index));
}

void CounterView::refresh()
{
    const QScopedValueRollback updating(m_updating, true);
    m_model.setFigures(m_state.figures(), m_state.unit(), m_state.bottleneckShare());
    // An open menu is about the row under it.
    if (!m_pointerOverRows && QApplication::activePopupWidget() == nullptr) {
        sortAgain();
    }
    showSelectedCounter();
    m_header->fitColumns(viewport()->width());
}

void CounterView::sortAgain()
{
    m_sorted.sort(header()->sortIndicatorSection(), header()->sortIndicatorOrder());
}

void CounterView::setFilter(const QString &text)
{
    const QScopedValueRollback updating(m_updating, true);
    m_sorted.setFilterFixedString(text.trimmed());
    sortAgain();
    showSelectedCounter();
}

void CounterView::setGrouped(bool grouped)
{
    const QScopedValueRollback updating(m_updating, true);
    setRootIsDecorated(grouped);
    m_model.setGrouped(grouped);
    sortAgain();
    showSelectedCounter();
}

void CounterView::showSelectedCounter()
{
    const CounterRow *shown = counterAt(selectedIndexes().value(0));
    if ((shown != nullptr ? shown->id : noCounter) == m_state.selectedCounter()) {
        return;
    }
    const QModelIndex wanted = m_sorted.mapFromSource(m_model.indexOfCounter(m_state.selectedCounter()));
    if (wanted.isValid()) {
        setCurrentIndex(wanted);
    } else {
        clearSelection();
    }
}

void CounterView::selectionChanged(const QItemSelection &selected, const QItemSelection &deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (!m_updating) {
        const CounterRow *row = counterAt(selectedIndexes().value(0));
        m_state.selectCounter(row != nullptr ? row->id : noCounter);
    }
}

void CounterView::dataChanged(const QModelIndex &, const QModelIndex &, const QList<int> &)
{
    // The stock slot visits every changed cell, though only a screenful shows and no row changes its height.
    viewport()->update();
}

void CounterView::goToLongest(const QModelIndex &index)
{
    const CounterRow *row = counterAt(index);
    if (row != nullptr && row->maxAt) {
        m_state.showMoment(*row->maxAt, row->id);
    }
}

void CounterView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape) {
        clearSelection();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        goToLongest(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

bool CounterView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Enter) {
        m_pointerOverRows = true;
    } else if (event->type() == QEvent::Leave) {
        m_pointerOverRows = false;
        if (QApplication::activePopupWidget() == nullptr) {
            sortAgain();
        }
    }
    return QTreeView::viewportEvent(event);
}

void CounterView::resizeEvent(QResizeEvent *event)
{
    QTreeView::resizeEvent(event);
    m_header->fitColumns(viewport()->width());
}

void CounterView::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (m_sorted.rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(currentTheme().dimText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         m_model.rowCount() == 0 ? tr("Each name between PERF_START and PERF_STOP gets a row here.")
                                                 : tr("No counter's name holds that text."));
    }
}

void CounterView::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = currentTheme();
    const QRect whole(0, option.rect.top(), viewport()->width(), option.rect.height());
    if (m_model.isBottleneckAt(m_sorted.mapToSource(index))) {
        painter->fillRect(whole, theme.tinted(theme.caution, 0.09));
    }
    paintRowGround(*painter, whole,
                   {selectionModel()->isSelected(index),
                    m_pointerOverRows && whole.contains(viewport()->mapFromGlobal(QCursor::pos())),
                    hasFocus() && currentIndex().siblingAtColumn(0) == index.siblingAtColumn(0)});
    // The cells are painted here and not by the base class, whose styled backgrounds cost more than their contents.
    QStyleOptionViewItem cell = option;
    for (int column = 0; column < CounterModel::columns; ++column) {
        if (!isColumnHidden(column)) {
            cell.rect = visualRect(index.siblingAtColumn(column));
            itemDelegate()->paint(painter, cell, index.siblingAtColumn(column));
        }
    }
    if (m_sorted.hasChildren(index)) {
        paintBranchArrow(*painter, visualRect(index), isExpanded(index));
    }
}

} // namespace cyclesight
