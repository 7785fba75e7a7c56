#include "gui/overview/counter_model.h"

#include "gui/overview/counter_cells.h"
#include "gui/widgets/plain_text.h"

namespace cyclesight {

namespace {

/// A child's internal id is its module's row plus one.
constexpr quintptr topLevelId = 0;

bool extendsRows(const Table &before, const Table &after)
{
    const auto sameCounter = [](const CounterRow &one, const CounterRow &other) {
        return one.id == other.id && one.name == other.name;
    };
    return !before.rows.empty() && after.rows.size() >= before.rows.size() &&
           std::equal(before.rows.begin(), before.rows.end(), after.rows.begin(), sameCounter);
}

} // namespace

void CounterModel::setFigures(std::shared_ptr<const Figures> figures, TimeUnit unit, double bottleneckShare)
{
    m_unit = unit;
    m_bottleneckShare = bottleneckShare;
    if (!extendsRows(m_figures->table, figures->table)) {
        rebuild(std::move(figures));
        return;
    }
    const std::size_t known = m_figures->table.rows.size();
    m_figures = std::move(figures);
    for (std::size_t row = known; row < m_figures->table.rows.size(); ++row) {
        place(row, true);
    }
    const auto announceChildrenOf = [this](const QModelIndex &parent) {
        emit dataChanged(index(0, 0, parent), index(rowCount(parent) - 1, columns - 1, parent));
    };
    announceChildrenOf({});
    for (const auto &[name, node] : m_moduleNodes) {
        announceChildrenOf(index(node, 0));
    }
}

void CounterModel::setGrouped(bool grouped)
{
    if (m_grouped != grouped) {
        m_grouped = grouped;
        rebuild(m_figures);
    }
}

void CounterModel::rebuild(std::shared_ptr<const Figures> figures)
{
    beginResetModel();
    m_figures = std::move(figures);
    m_nodes.clear();
    m_moduleNodes.clear();
    for (std::size_t row = 0; row < m_figures->table.rows.size(); ++row) {
        place(row, false);
    }
    endResetModel();
}

void CounterModel::place(std::size_t row, bool announce)
{
    const std::string module = m_grouped ? moduleOf(m_figures->table.rows[row].name) : std::string();
    const auto found = m_moduleNodes.find(module);
    const QModelIndex parent = found == m_moduleNodes.end() ? QModelIndex() : index(found->second, 0);
    const int position = rowCount(parent);
    if (announce) {
        beginInsertRows(parent, position, position);
    }
    if (parent.isValid()) {
        m_nodes[parent.row()].rows.push_back(row);
    } else if (module.empty()) {
        m_nodes.push_back({.source = row});
    } else {
        const auto source = std::ranges::find(m_figures->modules, module, &ModuleRow::name);
        m_nodes.push_back({.source = static_cast<std::size_t>(source - m_figures->modules.begin()), .rows = {row}});
        m_moduleNodes[module] = position;
    }
    if (announce) {
        endInsertRows();
    }
}

const CounterRow *CounterModel::counterAt(const QModelIndex &index) const
{
    if (!index.isValid() || moduleAt(index) != nullptr) {
        return nullptr;
    }
    const bool topLevel = index.internalId() == topLevelId;
    return &m_figures->table
                .rows[topLevel ? m_nodes[index.row()].source : m_nodes[index.internalId() - 1].rows[index.row()]];
}

const ModuleRow *CounterModel::moduleAt(const QModelIndex &index) const
{
    if (!index.isValid() || index.internalId() != topLevelId || m_nodes[index.row()].rows.empty()) {
        return nullptr;
    }
    return &m_figures->modules[m_nodes[index.row()].source];
}

bool CounterModel::isBottleneckAt(const QModelIndex &index) const
{
    const CounterRow *row = counterAt(index);
    return row != nullptr && isBottleneck(*row, m_bottleneckShare);
}

QModelIndex CounterModel::indexOfCounter(CounterId counter) const
{
    const auto isIt = [this, counter](std::size_t row) { return m_figures->table.rows[row].id == counter; };
    for (int position = 0; position < std::ssize(m_nodes); ++position) {
        const Node &node = m_nodes[position];
        if (node.rows.empty() && isIt(node.source)) {
            return index(position, 0);
        }
        if (const auto child = std::ranges::find_if(node.rows, isIt); child != node.rows.end()) {
            return index(static_cast<int>(child - node.rows.begin()), 0, index(position, 0));
        }
    }
    return {};
}

QModelIndex CounterModel::index(int row, int column, const QModelIndex &parent) const
{
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column, parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : topLevelId);
}

QModelIndex CounterModel::parent(const QModelIndex &child) const
{
    if (!child.isValid() || child.internalId() == topLevelId) {
        return {};
    }
    return createIndex(static_cast<int>(child.internalId() - 1), 0, topLevelId);
}

int CounterModel::rowCount(const QModelIndex &parent) const
{
    if (!parent.isValid()) {
        return static_cast<int>(m_nodes.size());
    }
    const bool mayHaveChildren = parent.internalId() == topLevelId && parent.column() == 0;
    return mayHaveChildren ? static_cast<int>(m_nodes[parent.row()].rows.size()) : 0;
}

int CounterModel::columnCount(const QModelIndex &) const
{
    return columns;
}

QVariant CounterModel::data(const QModelIndex &index, int role) const
{
    const ClockRate &rate = m_figures->table.rate;
    const CounterRow *row = counterAt(index);
    const ModuleRow *module = moduleAt(index);
    if (row == nullptr && module == nullptr) {
        return {};
    }
    const int column = index.column();
    if (role == SortRole) {
        return row != nullptr ? cellSortKey(*row, column) : cellSortKey(*module, column);
    }
    if (role == Qt::DisplayRole && column == Name && index.internalId() != topLevelId) {
        const std::size_t prefix = moduleAt(index.parent())->name.size() + 1;
        return QString::fromStdString(row->name.substr(prefix));
    }
    if (role == Qt::DisplayRole) {
        return row != nullptr ? cellText(*row, column, rate, m_unit) : cellText(*module, column, rate, m_unit);
    }
    if (role == Qt::ToolTipRole && row != nullptr) {
        return plainToolTip(cellExplanation(*row, column, rate, m_unit));
    }
    if (role == Qt::AccessibleDescriptionRole && isBottleneckAt(index)) {
        return tr("Bottleneck");
    }
    return {};
}

QVariant CounterModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columns) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return columnHeading(section).title;
    }
    if (role == Qt::ToolTipRole) {
        return columnHeading(section).meaning;
    }
    if (role == Qt::InitialSortOrderRole) {
        return section == Name ? Qt::AscendingOrder : Qt::DescendingOrder;
    }
    if (role == Qt::TextAlignmentRole) {
        const bool words = section == Name || section == Steadiness || section == Recent;
        return static_cast<int>((words ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }
    return {};
}

} // namespace cyclesight
