#pragma once

#include <filesystem>

namespace cyclesight::test {

/// A few seconds of the real probe, in a small file with every kind of block and of item: two cores, tasks, lost spans,
/// a reboot that is joined late, two levels of summaries, a trimmed past, a bookmark and attached sizes.
void writeVariedSession(const std::filesystem::path &file);

} // namespace cyclesight::test
