#include "gui/table/table_header.h"

#include "gui/table/table_delegate.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QSettings>

#include <algorithm>
#include <numeric>

namespace cyclesight {

TableHeader::TableHeader(const TableModel &model) : QHeaderView(Qt::Horizontal), m_model(model)
{
    setSectionResizeMode(Fixed);
    setSortIndicator(-1, Qt::AscendingOrder);
}

void TableHeader::paintSection(QPainter *painter, const QRect &rect, int column) const
{
    const Theme &theme = currentTheme();
    const bool sorted = column == sortIndicatorSection();
    const int alignment = model()->headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
    QString title = model()->headerData(column, Qt::Horizontal).toString();
    if (sorted) {
        const QString arrow = sortIndicatorOrder() == Qt::AscendingOrder ? "↑" : "↓";
        title = (alignment & Qt::AlignRight) != 0 ? arrow + ' ' + title : title + ' ' + arrow;
    }
    painter->fillRect(rect, theme.panel);
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.border);
    painter->setFont(interfaceFont(12, sorted ? QFont::Medium : QFont::Normal));
    painter->setPen(sorted ? theme.text : theme.dimText);
    const int padding = TableDelegate::cellPadding;
    painter->drawText(rect.adjusted(padding, 0, -padding, 0), alignment | Qt::TextDontClip, title);
}

void TableHeader::fitColumns(int tableWidth)
{
    constexpr int narrowestName = 130;
    m_tableWidth = tableWidth;
    const std::vector<TableColumn> &columns = m_model.columns();
    std::vector<int> byRank(columns.size() - 1);
    std::iota(byRank.begin(), byRank.end(), 1);
    std::ranges::stable_sort(byRank, {}, [&columns](int column) { return columns[column].rank; });

    int room = tableWidth - columns.front().width;
    bool full = false;
    for (const int column : byRank) {
        const TableColumn &described = columns[column];
        full = full || (!described.empty && described.width > room && column != byRank.front());
        const bool shown = m_chosenColumns.isEmpty() ? !described.empty && !full : m_chosenColumns.contains(column);
        setSectionHidden(column, !shown);
        room -= shown ? described.width : 0;
    }
    for (const int column : byRank) {
        if (!isSectionHidden(column)) {
            const int extra = std::clamp(room, 0, columns[column].extraWidth);
            resizeSection(column, columns[column].width + extra);
            room -= extra;
        }
    }
    resizeSection(0, std::max(columns.front().width + room, narrowestName));
}

void TableHeader::addMenus(QMenu &menu)
{
    fillSortMenu(*menu.addMenu(tr("&Sort by")));
    fillColumnMenu(*menu.addMenu(tr("C&olumns")));
}

void TableHeader::fillSortMenu(QMenu &menu)
{
    const auto add = [&](const QString &text, int column, bool ascending) {
        QAction *action = menu.addAction(text, this, [this, column, ascending] {
            setSortIndicator(column, ascending ? Qt::AscendingOrder : Qt::DescendingOrder);
        });
        action->setCheckable(true);
        action->setChecked(column == sortIndicatorSection());
    };
    for (int column = 0; column < count(); ++column) {
        const TableColumn &described = m_model.columns()[column];
        if (!isSectionHidden(column)) {
            add(described.heading, column,
                column == sortIndicatorSection() ? sortIndicatorOrder() == Qt::DescendingOrder
                                                 : described.kind == TableColumn::Kind::Text);
        }
    }
    menu.addSeparator();
    add(tr("Original order"), -1, true);
}

void TableHeader::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillColumnMenu(*menu);
    menu->popup(event->globalPos());
}

void TableHeader::fillColumnMenu(QMenu &menu)
{
    QAction *fit = menu.addAction(tr("As many as fit"), this, [this] {
        m_chosenColumns.clear();
        fitColumns(m_tableWidth);
    });
    fit->setCheckable(true);
    fit->setChecked(m_chosenColumns.isEmpty());
    menu.addSeparator();
    for (int column = 1; column < count(); ++column) {
        QAction *toggle = menu.addAction(m_model.columns()[column].heading, this, [this, column] {
            m_chosenColumns.clear();
            for (int other = 0; other < count(); ++other) {
                if (isSectionHidden(other) == (other == column)) {
                    m_chosenColumns.append(other);
                }
            }
            fitColumns(m_tableWidth);
        });
        toggle->setCheckable(true);
        toggle->setChecked(!isSectionHidden(column));
    }
}

void TableHeader::saveSettings(QSettings &settings) const
{
    settings.setValue("sortColumn", sortIndicatorSection());
    settings.setValue("sortAscending", sortIndicatorOrder() == Qt::AscendingOrder);
    settings.setValue("columns", QVariantList(m_chosenColumns.begin(), m_chosenColumns.end()));
}

void TableHeader::restoreSettings(const QSettings &settings)
{
    const int column = std::clamp(settings.value("sortColumn", sortIndicatorSection()).toInt(), -1, count() - 1);
    setSortIndicator(column, settings.value("sortAscending").toBool() ? Qt::AscendingOrder : Qt::DescendingOrder);
    m_chosenColumns.clear();
    for (const QString &chosen : settings.value("columns").toStringList()) {
        m_chosenColumns.append(chosen.toInt());
    }
}

} // namespace cyclesight
