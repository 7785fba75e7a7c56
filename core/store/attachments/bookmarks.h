#pragma once

#include "store/read/session.h"

/// Moments that the user has named. They live in the session's file, live or saved, and so are the same for all its
/// snapshots. Any thread may call these; they throw InputError, for instance if the file is read-only.
namespace cyclesight {

/// In time order.
std::vector<Bookmark> readBookmarks(const Session &session);

/// Adds the bookmark, or renames the one at its moment.
void setBookmark(const Session &session, const Bookmark &bookmark);

void removeBookmark(const Session &session, Seconds at);

} // namespace cyclesight
