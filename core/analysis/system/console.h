#pragma once

#include "store/read/session.h"

#include <QString>

namespace cyclesight {

/// Lines by number, from 0 to `session.status().lines`. Reading a screenful is cheap enough for the GUI thread.
std::vector<Line> readLines(const Session &session, std::uint64_t first, std::uint64_t count);

/// The numbers of the lines from `first` on that hold `text`, whatever the letter case.
std::vector<std::uint64_t> findLines(const Session &session, const QString &text, std::uint64_t first = 0);

/// The number of the first line at or after that moment, or the count of lines.
std::uint64_t lineAt(const Session &session, Seconds moment);

} // namespace cyclesight
