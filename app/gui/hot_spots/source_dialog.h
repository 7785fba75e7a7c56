#pragma once

#include "gui/hot_spots/source_search.h"

#include <functional>

class QWidget;

namespace cyclesight {

class ViewState;

/// Searches the source files that the session's ELF file names, and shows the best match in a window of its own.
/// `find` gets the text of each, on another thread. `what` is the window's title.
void showInSource(QWidget *parent, ViewState &state, const QString &what,
                  std::function<SourceMatch(const QString &source)> find);

} // namespace cyclesight
