#pragma once

#include "analysis/calls/call_tree.h"
#include "gui/widgets/figure_rows.h"
#include "text/figure_text.h"

namespace cyclesight {

std::vector<FigureColumn> callColumns();

/// A call tree as rows. A search leaves the matches, the way to them, and what lies under them.
FigureTree callRows(std::shared_ptr<const CallTree> tree, const QString &search, TimeUnit unit);

} // namespace cyclesight
