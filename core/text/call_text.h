#pragma once

#include "analysis/calls/call_tree.h"

#include <QString>

namespace cyclesight {

/// The counter's or task's name, or a heading such as "interrupts".
QString callName(const CallNode &node);

/// What the tree lacks: spans that did not arrive, or calls that were nested too deep. Empty if it is complete.
QString callTreeNote(const CallTree &tree);

/// Finds the nodes whose callName contains `text`, ignoring case. An empty text finds nothing. Any thread may call it.
/// May throw Cancelled.
CallSearch searchCalls(const CallTree &tree, const QString &text);

} // namespace cyclesight
