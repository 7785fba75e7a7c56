#include "gui/size/size_model.h"

#include "gui/widgets/look.h"
#include "gui/widgets/plain_text.h"
#include "text/figure_text.h"

namespace cyclesight {
namespace {

QVariant alignmentOfSizeColumn(int column)
{
    return QVariant::fromValue(Qt::AlignVCenter | (column <= SizeModel::Place ? Qt::AlignLeft : Qt::AlignRight));
}

} // namespace

void SizeModel::setRows(std::vector<SizeRow> rows)
{
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
}

void SizeModel::markSortedColumn(int column, Qt::SortOrder order)
{
    m_sortedColumn = column;
    m_order = order;
    emit headerDataChanged(Qt::Horizontal, 0, ColumnCount - 1);
}

int SizeModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int SizeModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant SizeModel::data(const QModelIndex &index, int role) const
{
    const SizeRow &row = m_rows.at(static_cast<std::size_t>(index.row()));
    const int column = index.column();
    if (role == Qt::TextAlignmentRole) {
        return alignmentOfSizeColumn(column);
    }
    if (role == Qt::SizeHintRole) {
        return QSize(0, 24);
    }
    if (column <= Place) {
        const QString text = QString::fromStdString(column == Name ? row.name : row.place);
        if (role == Qt::ForegroundRole && (column == Place || row.isRemainder())) {
            return currentTheme().dimText;
        }
        return role == Qt::DisplayRole || role == Qt::UserRole ? text
               : role == Qt::ToolTipRole                       ? plainToolTip(text)
                                                               : QVariant();
    }

    const bool isChange = column == FlashChange || column == RamChange;
    const std::int64_t bytes =
        (isChange ? row.change() : row.usage).of(column <= FlashChange ? Memory::Flash : Memory::Ram);
    if (role == Qt::UserRole) {
        return static_cast<qlonglong>(std::abs(bytes));
    }
    if (role == Qt::ForegroundRole && isChange) {
        return bytes > 0 ? currentTheme().caution : currentTheme().good;
    }
    if (role == Qt::DisplayRole && bytes != 0) {
        return isChange ? sizeChangeText(bytes) : countText({static_cast<std::uint64_t>(bytes)});
    }
    return {};
}

QVariant SizeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        const QString arrow = section != m_sortedColumn ? "" : m_order == Qt::DescendingOrder ? "↓ " : "↑ ";
        return arrow +
               QStringList{tr("Name"), tr("In"), tr("Flash"), tr("Change"), tr("RAM"), tr("Change")}.value(section);
    }
    return role == Qt::TextAlignmentRole ? alignmentOfSizeColumn(section) : QVariant();
}

} // namespace cyclesight
