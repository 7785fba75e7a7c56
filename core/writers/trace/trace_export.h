#pragma once

#include "analysis/stats/table.h"

#include <QString>

#include <filesystem>

namespace cyclesight {

/// Writes the spans that end in the scope as Chrome trace JSON, with memory that does not grow with the session. A core
/// is a process, and a lane is a thread. A span is an `X` event, or a `b` and `e` pair if it would not nest in its
/// thread. Values are counters; console lines, lost spans and reboots are instants. Replaces `file` whole or, with an
/// InputError or Cancelled, not at all. Reports its progress. Returns a warning if calls have no span in it.
QString saveChromeTrace(const Session &session, const Scope &scope, const std::filesystem::path &file);

} // namespace cyclesight
