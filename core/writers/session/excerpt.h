#pragma once

#include "store/read/session.h"

namespace cyclesight {

/// Writes a time range as a session of its own, whose time starts at 0. Its figures are those of that range, and it
/// keeps the range's spans, values, console and bookmarks. What is at `file` is replaced whole or not at all.
void saveExcerpt(const Session &session, TimeRange range, const std::filesystem::path &file);

} // namespace cyclesight
