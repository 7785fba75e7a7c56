#include "gui/widgets/figure_table.h"

#include "gui/widgets/figure_row_painting.h"
#include "gui/widgets/plain_text.h"
#include "gui/widgets/sort_menu.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

#include <numeric>

namespace cyclesight {

namespace {

constexpr int figureRowHeight = 26;
constexpr int figureIndent = 16;

class FigureItem : public QTreeWidgetItem {
public:
    FigureRow row;
    std::size_t node = 0;
    std::size_t place = 0; ///< Among its siblings, as they were given.

    QVariant data(int column, int role) const override
    {
        if (role == Qt::SizeHintRole) {
            return QSize(0, figureRowHeight);
        }
        if (column >= std::ssize(row.cells)) {
            return {};
        }
        if (role == Qt::ToolTipRole && column == 0) {
            return plainToolTip(row.cells.front().text);
        }
        return role == Qt::DisplayRole ? row.cells[column].text : QVariant();
    }

    bool operator<(const QTreeWidgetItem &item) const override
    {
        const auto &other = static_cast<const FigureItem &>(item);
        const int column = treeWidget()->sortColumn();
        if (!treeWidget()->isSortingEnabled() || column < 0) {
            return place < other.place;
        }
        if (column == 0) {
            return row.cells.front().text.compare(other.row.cells.front().text, Qt::CaseInsensitive) < 0;
        }
        return row.cells.at(column).order < other.row.cells.at(column).order;
    }
};

FigureItem &figureItem(QTreeWidgetItem *item)
{
    return *static_cast<FigureItem *>(item);
}

} // namespace

FigureTable::FigureTable(ViewState &state, const QString &name, const QString &purpose,
                         std::vector<FigureColumn> columns)
    : m_state(state), m_columns(std::move(columns))
{
    setObjectName(name);
    setAccessibleName(purpose);
    setUniformRowHeights(true);
    setRootIsDecorated(false);
    setIndentation(figureIndent);
    setExpandsOnDoubleClick(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setColumnCount(static_cast<int>(m_columns.size()));
    viewport()->setAttribute(Qt::WA_Hover);
    offerSortMenu(*this);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    for (int column = 0; column < columnCount(); ++column) {
        headerItem()->setText(column, m_columns[column].heading);
        headerItem()->setToolTip(column, m_columns[column].purpose);
        headerItem()->setTextAlignment(column, Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
        headerItem()->setData(column, Qt::InitialSortOrderRole, column == 0 ? Qt::AscendingOrder : Qt::DescendingOrder);
        header()->setSectionResizeMode(column, column == 0 ? QHeaderView::Stretch : QHeaderView::Fixed);
        header()->resizeSection(column, m_columns[column].width);
    }
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem *item) {
        if (!m_updating) {
            const QScopedValueRollback updating(m_updating, true);
            updateChildren(*item, figureItem(item).node);
        }
    });
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (!m_updating) {
            m_state.selectCounter(selectedItems().isEmpty() ? noCounter
                                                            : figureItem(selectedItems().front()).row.counter);
        }
    });
    // The style's own arrow would lie on a right-aligned heading.
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this](int sorted, Qt::SortOrder order) {
        header()->setSortIndicatorShown(false);
        const QString arrow = order == Qt::AscendingOrder ? "↑ " : "↓ ";
        for (int column = 0; column < columnCount() && isSortingEnabled(); ++column) {
            headerItem()->setText(column, (column == sorted ? arrow : QString()) + m_columns[column].heading);
        }
    });
    connect(this, &QTreeWidget::itemDoubleClicked, this, &FigureTable::activate);
    connect(&state, &ViewState::sessionReplaced, this, [this] { setRows({}); });
}

void FigureTable::setRows(std::vector<FigureRow> rows)
{
    std::vector<std::size_t> nodes(rows.size());
    std::iota(nodes.begin(), nodes.end(), 1);
    setTree({[nodes](std::size_t node) { return node == 0 ? nodes : std::vector<std::size_t>(); },
             [rows = std::move(rows)](std::size_t node) { return rows[node - 1]; }});
}

void FigureTable::setTree(FigureTree tree)
{
    const QScopedValueRollback updating(m_updating, true);
    m_tree = std::move(tree);
    updateChildren(*invisibleRootItem(), 0);
    if (!viewport()->underMouse()) {
        const bool sorted = isSortingEnabled();
        model()->sort(sorted ? sortColumn() : 0, sorted ? header()->sortIndicatorOrder() : Qt::AscendingOrder);
    }
    showSelectedCounter();
    viewport()->update();
}

void FigureTable::updateChildren(QTreeWidgetItem &parent, std::size_t node)
{
    std::unordered_map<std::uint64_t, FigureItem *> unmatched;
    for (int index = 0; index < parent.childCount(); ++index) {
        unmatched[figureItem(parent.child(index)).row.key] = &figureItem(parent.child(index));
    }
    std::vector<FigureItem *> children;
    QList<QTreeWidgetItem *> added;
    for (const std::size_t child : m_tree.children(node)) {
        FigureRow row = m_tree.row(child);
        const auto known = unmatched.extract(row.key);
        FigureItem *item = known ? known.mapped() : new FigureItem;
        item->row = std::move(row);
        item->node = child;
        item->place = children.size();
        children.push_back(item);
        if (!known) {
            added.append(item);
        }
    }
    for (const auto &[key, item] : unmatched) {
        delete item;
    }
    parent.addChildren(added);
    for (QTreeWidgetItem *item : added) {
        item->setExpanded(figureItem(item).row.startsOpen);
    }
    for (FigureItem *item : children) {
        const bool branch = !m_tree.children(item->node).empty();
        item->setChildIndicatorPolicy(branch ? QTreeWidgetItem::ShowIndicator
                                             : QTreeWidgetItem::DontShowIndicatorWhenChildless);
        if (item->isExpanded()) {
            updateChildren(*item, item->node);
        }
    }
}

void FigureTable::showSelectedCounter()
{
    const CounterId wanted = m_state.selectedCounter();
    if (!selectedItems().isEmpty() && figureItem(selectedItems().front()).row.counter == wanted) {
        return;
    }
    clearSelection();
    for (QTreeWidgetItem *item = topLevelItem(0); item != nullptr && wanted != noCounter; item = itemBelow(item)) {
        if (figureItem(item).row.counter == wanted) {
            setCurrentItem(item);
            return;
        }
    }
}

void FigureTable::reveal(const std::vector<std::uint64_t> &keys)
{
    QTreeWidgetItem *item = invisibleRootItem();
    for (const std::uint64_t key : keys) {
        if (item != invisibleRootItem()) {
            item->setExpanded(true);
        }
        int index = 0;
        while (index < item->childCount() && figureItem(item->child(index)).row.key != key) {
            ++index;
        }
        item = item->child(index);
        if (item == nullptr) {
            return;
        }
    }
    const QScopedValueRollback updating(m_updating, true);
    setCurrentItem(keys.empty() ? nullptr : item);
}

void FigureTable::activate(QTreeWidgetItem *item)
{
    const FigureRow row = figureItem(item).row;
    if (row.moment) {
        m_state.showMoment(*row.moment, row.counter);
    } else {
        emit rowActivated(row.key);
    }
}

void FigureTable::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    viewport()->update();
}

void FigureTable::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape) {
        clearSelection();
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentItem() != nullptr) {
        activate(currentItem());
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

void FigureTable::resizeEvent(QResizeEvent *event)
{
    QTreeWidget::resizeEvent(event);
    int needed = m_columns.front().width;
    for (int column = 1; column < columnCount(); ++column) {
        needed += m_columns[column].width;
        setColumnHidden(column, column > 1 && needed > viewport()->width());
    }
}

void FigureTable::paintEvent(QPaintEvent *event)
{
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(currentTheme().dimText);
        painter.setFont(interfaceFont(12));
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
    }
}

void FigureTable::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = currentTheme();
    const FigureItem &item = figureItem(itemFromIndex(index));
    const QRect whole(0, option.rect.top(), viewport()->width(), option.rect.height());
    paintRowGround(*painter, whole,
                   {item.isSelected(),
                    viewport()->underMouse() && whole.contains(viewport()->mapFromGlobal(QCursor::pos())),
                    hasFocus() && currentItem() == &item});
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const QRect name = visualRect(index.siblingAtColumn(0));
    if (item.childIndicatorPolicy() == QTreeWidgetItem::ShowIndicator) {
        paintBranchArrow(*painter, name, item.isExpanded());
    }
    const FigureRow &row = item.row;
    painter->setFont(interfaceFont());
    painter->setPen(theme.*row.cells.front().ink);
    paintNameCell(*painter, name.adjusted(figureCellPadding, 0, 0, 0),
                  {row.cells.front().text, row.counter != noCounter ? std::optional(row.counter) : std::nullopt,
                   row.tag, row.tagInk});
    for (int column = 1; column < std::ssize(item.row.cells); ++column) {
        if (!isColumnHidden(column)) {
            paintFigureCell(*painter, visualRect(index.siblingAtColumn(column)), item.row.cells[column],
                            item.row.counter);
        }
    }
    painter->restore();
}

} // namespace cyclesight
