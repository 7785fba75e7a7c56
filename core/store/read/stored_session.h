#pragma once

#include "store/read/session.h"

/// Between a Session and its file. openSession and saveSession, which session.h declares, are defined with these.
namespace cyclesight {

class BlockCache;
class SessionFile;

/// Trusts nothing in the file. It must not be shared yet.
Session openSession(const std::shared_ptr<SessionFile> &file);

/// For a recording whose builder has failed: drops what that had not committed, and returns the rest.
Session backToLastCommit(const Session &session);

/// Null for an empty session.
const std::shared_ptr<SessionFile> &fileOf(const Session &session);

/// Throws InputError for an empty session.
SessionFile &requireFileOf(const Session &session);
/// Likewise. All views of a session share it.
BlockCache &cacheOf(const Session &session);

} // namespace cyclesight
