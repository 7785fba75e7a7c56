#pragma once

#include <QMenu>
#include <QTreeView>

namespace cyclesight {

/// A submenu that does what clicks on the table's titles do, for the keyboard.
void addSortMenu(QMenu &menu, QTreeView &table);

/// Makes that the context menu of a table that has no other.
void offerSortMenu(QTreeView &table);

} // namespace cyclesight
