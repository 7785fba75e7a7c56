#pragma once

#include "store/file/database.h"

/// A database as files in a folder: itself, and the journal that lies beside it during a commit or after a crash.
namespace cyclesight {

/// Throws InputError if a SessionBuilder, in any process, is writing the file, or if the system will not let
/// it be replaced while another program has it open. Call it before you replace a file.
void requireReplaceable(const std::filesystem::path &file);

/// Opens a database whose writes stay in memory until their commit.
Database openForRecording(const std::filesystem::path &file);

/// The same for a new one, in place of what is there. An empty path makes a temporary file.
Database createDatabase(const std::filesystem::path &file);

/// Replaces `target` whole or not at all. Needs all of the source's transactions ended.
void copyDatabase(Database &source, const std::filesystem::path &target);

enum class OldFile : std::uint8_t { Remove, Keep };

/// The same, and the connection then uses `target`.
void moveDatabase(Database &source, const std::filesystem::path &target, OldFile old);

void removeDatabase(const std::filesystem::path &file);

} // namespace cyclesight
