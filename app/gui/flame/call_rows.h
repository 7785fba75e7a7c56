#pragma once

#include "analysis/call_tree.h"
#include "analysis/figure_text.h"
#include "gui/widgets/figure_rows.h"

namespace cyclesight {

std::vector<FigureColumn> callColumns();

/// A call tree as rows. A search leaves the matches, the way to them, and what lies under them.
FigureTree callRows(std::shared_ptr<const CallTree> tree, const QString &search, TimeUnit unit);

} // namespace cyclesight
