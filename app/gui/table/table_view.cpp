#include "gui/table/table_view.h"

#include "gui/table/table_delegate.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>

namespace cyclesight {

namespace {

constexpr int branchIndent = 16;

/// Keeps a user's text in one cell of a spreadsheet, and stops it from being run as a formula.
QString spreadsheetText(const QString &text)
{
    const QString line = text.simplified();
    return !line.isEmpty() && QStringView(u"=+-@\"").contains(line.front()) ? '\'' + line : line;
}

} // namespace

TableView::TableView(const QString &name, const QString &purpose, std::vector<TableColumn> columns)
    : TableView(name, purpose, new TableModel(std::move(columns)))
{
}

TableView::TableView(const QString &name, const QString &purpose, TableModel *model)
    : m_model(model), m_header(new TableHeader(*model))
{
    setObjectName(name);
    setAccessibleName(purpose);
    model->setParent(this);
    setHeader(m_header);
    setModel(model);
    setItemDelegate(new TableDelegate(*model, this));
    setUniformRowHeights(true);
    setRootIsDecorated(false);
    setIndentation(branchIndent);
    setExpandsOnDoubleClick(false);
    setSortingEnabled(true);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QTreeView::doubleClicked, this, &TableView::activate);
    connect(model, &QAbstractItemModel::layoutChanged, this, &TableView::showUpdatedRows);
}

void TableView::linkTo(ViewState &state)
{
    m_state = &state;
    connect(&state, &ViewState::sessionReplaced, m_model, [this] { m_model->setRows(nullptr); });
}

void TableView::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    viewport()->update();
}

void TableView::showUpdatedRows()
{
    for (const QModelIndex &branch : m_model->newOpenBranches()) {
        expand(branch);
    }
    if (m_state != nullptr) {
        showSelectedCounter();
    }
    m_header->fitColumns(viewport()->width());
    viewport()->update();
}

void TableView::showSelectedCounter()
{
    if (m_model->infoAt(selectedRow()).counter == m_state->selectedCounter()) {
        return;
    }
    const QScopedValueRollback updating(m_updating, true);
    if (const QModelIndex wanted = m_model->indexOfCounter(m_state->selectedCounter()); wanted.isValid()) {
        setCurrentIndex(wanted);
    } else {
        clearSelection();
    }
}

void TableView::reveal(const std::vector<std::uint64_t> &keys)
{
    QModelIndex row;
    for (const std::uint64_t key : keys) {
        expand(row);
        row = m_model->indexOfKey(key, row);
        if (!row.isValid()) {
            return;
        }
    }
    const QScopedValueRollback updating(m_updating, true);
    setCurrentIndex(row);
}

QModelIndex TableView::selectedRow() const
{
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        if (range.isValid()) {
            return QModelIndex(range.topLeft()).siblingAtColumn(0);
        }
    }
    return {};
}

QModelIndexList TableView::rowsInView(int margin) const
{
    QModelIndex row = indexAt({0, 0}).siblingAtColumn(0);
    int count = viewport()->height() / TableDelegate::rowHeight + 1 + margin;
    for (int above = 0; above < margin && indexAbove(row).isValid(); ++above) {
        row = indexAbove(row);
        ++count;
    }
    QModelIndexList rows;
    for (; row.isValid() && rows.size() < count; row = indexBelow(row)) {
        rows.append(row);
    }
    return rows;
}

void TableView::selectionChanged(const QItemSelection &selected, const QItemSelection &deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (m_updating) {
        return;
    }
    if (m_state != nullptr) {
        m_state->selectCounter(m_model->infoAt(selectedRow()).counter);
    }
    emit rowPicked();
}

void TableView::activate(const QModelIndex &index)
{
    const TableRowInfo info = m_model->infoAt(index);
    if (m_state != nullptr && info.moment) {
        m_state->showMoment(*info.moment, info.counter);
    } else if (index.isValid()) {
        emit rowActivated(m_model->keyAt(index));
    }
}

void TableView::addTableActions(QMenu &menu)
{
    menu.addAction(tr("Copy ro&w") + '\t' + QKeySequence(QKeySequence::Copy).toString(QKeySequence::NativeText), this,
                   &TableView::copySelectedRow)
        ->setEnabled(selectedRow().isValid());
    menu.addAction(tr("Copy &table"), this, &TableView::copyAllRows);
    m_header->addMenus(menu);
    // The menu is about the row under it, so that row must stay there.
    ++m_openMenus;
    holdOrderWhileInUse();
    connect(
        &menu, &QMenu::aboutToHide, this,
        [this] {
            --m_openMenus;
            holdOrderWhileInUse();
        },
        Qt::SingleShotConnection);
}

void TableView::holdOrderWhileInUse()
{
    m_model->setOrderHeld(m_pointerOverRows || m_openMenus > 0);
}

QString TableView::copiedLine(const QModelIndex &row) const
{
    QStringList cells;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const TableColumn &described = m_model->columns()[column];
        if (isColumnHidden(column)) {
            continue;
        }
        const QModelIndex cell = row.siblingAtColumn(column);
        if (!row.isValid()) {
            cells.append(described.heading);
        } else if (described.kind == TableColumn::Kind::Text) {
            cells.append(
                spreadsheetText(cell.data(column == 0 ? TableModel::FullNameRole : Qt::DisplayRole).toString()));
        } else {
            cells.append(cell.data().toString());
        }
    }
    return cells.join('\t') + '\n';
}

void TableView::copySelectedRow() const
{
    if (selectedRow().isValid()) {
        QGuiApplication::clipboard()->setText(copiedLine(selectedRow()));
    }
}

void TableView::copyAllRows()
{
    QString text = copiedLine({});
    for (QModelIndex row = m_model->index(0, 0); row.isValid(); row = indexBelow(row)) {
        text += copiedLine(row);
    }
    QGuiApplication::clipboard()->setText(text);
}

void TableView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy)) {
        copySelectedRow();
    } else if (event->key() == Qt::Key_Escape) {
        clearSelection();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        activate(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void TableView::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addTableActions(*menu);
    menu->popup(event->globalPos());
}

bool TableView::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave) {
        m_pointerOverRows = event->type() == QEvent::Enter;
        holdOrderWhileInUse();
    }
    return QTreeView::viewportEvent(event);
}

void TableView::resizeEvent(QResizeEvent *event)
{
    QTreeView::resizeEvent(event);
    m_header->fitColumns(viewport()->width());
}

void TableView::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (m_model->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(currentTheme().dimText);
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_model->filter().isEmpty() ? m_placeholder : tr("No name contains that text."));
    }
}

/// The base class is not called, because its styled backgrounds cost more than the contents of the cells.
void TableView::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = currentTheme();
    const QModelIndex first = index.siblingAtColumn(0);
    const QRect whole(0, option.rect.top(), viewport()->width(), option.rect.height());
    if (selectionModel()->isSelected(first)) {
        painter->fillRect(whole, theme.tinted(theme.accent, 0.18));
    } else if (m_pointerOverRows && whole.contains(viewport()->mapFromGlobal(QCursor::pos()))) {
        painter->fillRect(whole, theme.tinted(theme.text, 0.06));
    } else if (m_model->infoAt(first).highlighted) {
        painter->fillRect(whole, theme.tinted(theme.caution, 0.09));
    }
    if (hasFocus() && currentIndex().siblingAtColumn(0) == first) {
        painter->fillRect(whole.left(), whole.top(), 2, whole.height(), theme.accent);
    }
    QStyleOptionViewItem cell = option;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (!isColumnHidden(column)) {
            cell.rect = visualRect(index.siblingAtColumn(column));
            itemDelegate()->paint(painter, cell, index.siblingAtColumn(column));
        }
    }
    if (m_model->hasChildren(first)) {
        const QRect name = visualRect(first);
        themedIcon(isExpanded(first) ? "down" : "right")
            .paint(painter, name.left() - 12, name.center().y() - 7, 16, 16);
    }
}

} // namespace cyclesight
