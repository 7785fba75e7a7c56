#pragma once

#include "store/file/archive.h"
#include "store/file/database.h"
#include "store/types/block_index.h"

#include <map>
#include <optional>

/// The tables that hold a session: `blocks`, their index `extents`, and the `parts` of summaries. SQLite checks nothing
/// of what it reads. So a summary's directory has the checksums of its parts, each row of the index has its block's
/// checksum, and a seal covers all rows of the index. Readers throw DamagedBlock. Writers need an open transaction.
namespace cyclesight {

void createBlockTables(Database &database);

/// Adds or replaces it.
void writeBlock(Database &database, std::int64_t key, const Extent &extent, const Bytes &bytes);
/// With its parts.
void removeBlock(Database &database, std::int64_t key);

/// Unset if neither table has it.
std::optional<Bytes> readBlock(Database &database, std::int64_t key);

/// Returns the checksum for the summary's directory.
std::uint32_t writePart(Database &database, BlockId summary, std::size_t number, const Bytes &bytes);
/// Unset if the whole summary has been removed.
std::optional<Bytes> readPart(Database &database, BlockId summary, std::size_t number, std::uint32_t checksum);

/// Stores the index once more, as one block. A long session's index is read ten times faster from there. It is ignored
/// once any stream has changed.
void writePackedIndex(Database &database);

/// Of all streams, known or not.
std::map<StreamKind, BlockIndex> readIndices(Database &database);

} // namespace cyclesight
