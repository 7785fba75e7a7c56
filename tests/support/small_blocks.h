#pragma once

#include "store/read/session.h"

namespace cyclesight::test {

/// Writes a session of one clock rate again with so few items a block, that a short one has summaries in each stream.
/// It commits often, and trims all that it can at `trimAt`.
void copyInSmallBlocks(const Session &session, const std::filesystem::path &file, Seconds trimAt);

} // namespace cyclesight::test
