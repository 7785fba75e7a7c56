#include "gui/table/table_model.h"

#include "gui/widgets/plain_text.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace cyclesight {

namespace {

/// Asks for each key once. Items with equal keys keep their order.
template <typename Item, typename KeyOf>
void sortByKey(std::vector<Item *> &items, Qt::SortOrder order, KeyOf keyOf)
{
    using Keyed = std::pair<decltype(keyOf(*items.front())), Item *>;
    std::vector<Keyed> keyed;
    keyed.reserve(items.size());
    for (Item *item : items) {
        keyed.emplace_back(keyOf(*item), item);
    }
    std::stable_sort(keyed.begin(), keyed.end(), [order](const Keyed &one, const Keyed &other) {
        return order == Qt::AscendingOrder ? one.first < other.first : other.first < one.first;
    });
    std::ranges::transform(keyed, items.begin(), &Keyed::second);
}

} // namespace

TableModel::TableModel(std::vector<TableColumn> columns)
{
    setColumns(std::move(columns));
}

void TableModel::setColumns(std::vector<TableColumn> columns)
{
    m_columns = std::move(columns);
    m_columns.front().kind = TableColumn::Kind::Text;
}

void TableModel::setRows(std::shared_ptr<const TableRows> rows)
{
    rearrange(std::move(rows), m_orderHeld);
}

void TableModel::setFilter(const QString &text)
{
    m_filter = text.trimmed();
    rearrange(m_rows, false);
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    rearrange(m_rows, false);
}

void TableModel::setOrderHeld(bool held)
{
    if (std::exchange(m_orderHeld, held) && !held) {
        rearrange(m_rows, false);
    }
}

/// Rows come, go and move in one change of layout, as in QSortFilterProxyModel::invalidate. A signal for each of them
/// would make the view's work quadratic.
void TableModel::rearrange(std::shared_ptr<const TableRows> rows, bool keepsOrder)
{
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    m_rows = std::move(rows);
    Update update{.keepsOrder = keepsOrder};
    updateChildren(*m_root, update);
    m_opened = std::move(update.opened);

    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex &index : before) {
        const Item *ancestor = &itemAt(index);
        while (ancestor->row >= 0) {
            ancestor = ancestor->parent;
        }
        after.append(ancestor == m_root.get() ? indexOfItem(itemAt(index), index.column()) : QModelIndex());
    }
    changePersistentIndexList(before, after);
    emit layoutChanged({}, VerticalSortHint);
}

void TableModel::updateChildren(Item &parent, Update &update) const
{
    matchChildren(parent, update);
    sortChildren(parent, update.keepsOrder);
    parent.loaded = true;
    for (Item *child : parent.sorted) {
        const bool becomesBranch = !child->isBranch && m_rows->hasChildren(child->node);
        const bool opens = becomesBranch && m_rows->info(child->node).startsOpen;
        child->isBranch = child->isBranch || becomesBranch;
        if (opens) {
            update.opened.push_back(child);
        }
        if (opens || child->loaded) {
            updateChildren(*child, update);
        }
    }
}

void TableModel::matchChildren(Item &parent, Update &update) const
{
    std::vector<std::size_t> nodes;
    if (m_rows && (parent.node == TableRows::root || m_rows->hasChildren(parent.node))) {
        nodes = m_rows->children(parent.node);
        std::erase_if(nodes, [this](std::size_t node) { return !passesFilter(node); });
    }
    // Usually rows have only been added at the end, and nothing needs to be looked up.
    std::vector<std::unique_ptr<Item>> &children = parent.children;
    std::size_t same = 0;
    for (; same < std::min(nodes.size(), children.size()) && children[same]->key == m_rows->key(nodes[same]); ++same) {
        children[same]->node = nodes[same];
    }
    std::unordered_multimap<std::uint64_t, std::unique_ptr<Item>> unmatched;
    for (std::size_t place = same; place < children.size(); ++place) {
        const std::uint64_t key = children[place]->key;
        unmatched.emplace(key, std::move(children[place]));
    }
    children.resize(same);
    for (std::size_t place = same; place < nodes.size(); ++place) {
        const std::uint64_t key = m_rows->key(nodes[place]);
        auto known = unmatched.extract(key);
        Item &child = *children.emplace_back(known ? std::move(known.mapped()) : std::make_unique<Item>());
        child.node = nodes[place];
        child.key = key;
        child.parent = &parent;
    }
    for (auto &[key, item] : unmatched) {
        item->row = -1;
        update.removed.push_back(std::move(item));
    }
}

void TableModel::sortChildren(Item &parent, bool keepsOrder) const
{
    std::vector<Item *> &items = parent.sorted;
    items.resize(parent.children.size());
    std::ranges::transform(parent.children, items.begin(), [](const auto &child) { return child.get(); });
    if (m_sortColumn >= 0 && m_columns.at(m_sortColumn).kind == TableColumn::Kind::Text) {
        sortByKey(items, m_sortOrder,
                  [this](const Item &item) { return m_rows->text(item.node, m_sortColumn).toCaseFolded(); });
    } else if (m_sortColumn >= 0) {
        sortByKey(items, m_sortOrder, [this](const Item &item) { return m_rows->number(item.node, m_sortColumn); });
    }
    if (keepsOrder) {
        sortByKey(items, Qt::AscendingOrder,
                  [](const Item &item) { return item.row >= 0 ? item.row : std::numeric_limits<int>::max(); });
    }
    for (int row = 0; row < std::ssize(items); ++row) {
        items[row]->row = row;
    }
}

bool TableModel::passesFilter(std::size_t node) const
{
    if (m_filter.isEmpty()) {
        return true;
    }
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        if (m_columns[column].kind == TableColumn::Kind::Text &&
            m_rows->text(node, column).contains(m_filter, Qt::CaseInsensitive)) {
            return true;
        }
    }
    return m_rows->hasChildren(node) &&
           std::ranges::any_of(m_rows->children(node), [this](std::size_t child) { return passesFilter(child); });
}

TableModel::Item &TableModel::itemAt(const QModelIndex &index) const
{
    return index.isValid() ? *static_cast<Item *>(index.internalPointer()) : *m_root;
}

TableModel::Item &TableModel::loadedItemAt(const QModelIndex &index) const
{
    Item &item = itemAt(index);
    if (!item.loaded) {
        Update update;
        updateChildren(item, update);
    }
    return item;
}

QModelIndex TableModel::indexOfItem(const Item &item, int column) const
{
    return &item == m_root.get() ? QModelIndex() : createIndex(item.row, column, &item);
}

TableRowInfo TableModel::infoAt(const QModelIndex &index) const
{
    return index.isValid() ? m_rows->info(nodeAt(index)) : TableRowInfo();
}

const TableModel::Item *TableModel::findCounter(const Item &parent, CounterId counter) const
{
    for (const Item *child : parent.sorted) {
        if (const Item *found = m_rows->info(child->node).counter == counter ? child : findCounter(*child, counter)) {
            return found;
        }
    }
    return nullptr;
}

QModelIndex TableModel::indexOfCounter(CounterId counter) const
{
    const Item *found = counter != noCounter ? findCounter(*m_root, counter) : nullptr;
    return found != nullptr ? indexOfItem(*found) : QModelIndex();
}

QModelIndex TableModel::indexOfKey(std::uint64_t key, const QModelIndex &parent) const
{
    const std::vector<Item *> &children = loadedItemAt(parent).sorted;
    const auto found = std::ranges::find(children, key, &Item::key);
    return found != children.end() ? indexOfItem(**found) : QModelIndex();
}

QModelIndexList TableModel::newOpenBranches() const
{
    QModelIndexList branches;
    for (const Item *item : m_opened) {
        branches.append(indexOfItem(*item));
    }
    return branches;
}

QModelIndex TableModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? indexOfItem(*itemAt(parent).sorted[row], column) : QModelIndex();
}

QModelIndex TableModel::parent(const QModelIndex &child) const
{
    return child.isValid() ? indexOfItem(*itemAt(child).parent) : QModelIndex();
}

int TableModel::rowCount(const QModelIndex &parent) const
{
    return hasChildren(parent) ? static_cast<int>(loadedItemAt(parent).sorted.size()) : 0;
}

int TableModel::columnCount(const QModelIndex &) const
{
    return static_cast<int>(m_columns.size());
}

bool TableModel::hasChildren(const QModelIndex &parent) const
{
    const Item &item = itemAt(parent);
    if (parent.column() > 0 || !m_rows) {
        return false;
    }
    return item.loaded ? !item.sorted.empty() : m_rows->hasChildren(item.node);
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return cellAt(index).text;
    case Qt::ToolTipRole:
        return plainToolTip(m_rows->toolTip(nodeAt(index), index.column()));
    case Qt::AccessibleDescriptionRole:
        return m_rows->description(nodeAt(index));
    case FullNameRole:
        return m_rows->text(nodeAt(index), 0);
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const TableColumn &column = m_columns[section];
    switch (role) {
    case Qt::DisplayRole:
        return column.heading;
    case Qt::ToolTipRole:
        return column.purpose;
    case Qt::InitialSortOrderRole:
        return column.kind == TableColumn::Kind::Text ? Qt::AscendingOrder : Qt::DescendingOrder;
    case Qt::TextAlignmentRole:
        return static_cast<int>((column.kind == TableColumn::Kind::Figure ? Qt::AlignRight : Qt::AlignLeft) |
                                Qt::AlignVCenter);
    default:
        return {};
    }
}

} // namespace cyclesight
