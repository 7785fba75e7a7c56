#include "gui/widgets/sort_menu.h"

#include "gui/widgets/plain_text.h"

#include <QHeaderView>

namespace cyclesight {

void addSortMenu(QMenu &menu, QTreeView &table)
{
    QMenu *columns = menu.addMenu(QObject::tr("&Sort by"));
    const QHeaderView &header = *table.header();
    for (int column = 0; column < header.count(); ++column) {
        if (header.isSectionHidden(column)) {
            continue;
        }
        const bool sorted = column == header.sortIndicatorSection();
        const bool ascending = sorted ? header.sortIndicatorOrder() == Qt::DescendingOrder : column == 0;
        QAction *action =
            columns->addAction(plainMenuText(table.model()->headerData(column, Qt::Horizontal).toString()), &table,
                               [&table, column, ascending] {
                                   table.sortByColumn(column, ascending ? Qt::AscendingOrder : Qt::DescendingOrder);
                               });
        action->setCheckable(true);
        action->setChecked(sorted);
    }
}

void offerSortMenu(QTreeView &table)
{
    table.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&table, &QWidget::customContextMenuRequested, &table, [&table](QPoint position) {
        if (table.isSortingEnabled()) {
            auto *menu = new QMenu(&table);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            addSortMenu(*menu, table);
            menu->popup(table.viewport()->mapToGlobal(position));
        }
    });
}

} // namespace cyclesight
