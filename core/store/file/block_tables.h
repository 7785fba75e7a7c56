#pragma once

#include "store/file/archive.h"
#include "store/file/block_index.h"
#include "store/file/database.h"

#include <optional>

/// The two tables that hold a session: `blocks`, and their index `extents`. SQLite checks nothing of what it reads, so
/// each row of the index has its block's checksum, and a seal covers all rows of the index. Readers throw DamagedBlock.
/// Writers need an open transaction.
namespace cyclesight {

void createBlockTables(Database &database);

/// Adds or replaces it.
void writeBlock(Database &database, std::int64_t key, const Extent &extent, const Bytes &bytes);
void removeBlock(Database &database, std::int64_t key);

/// Unset if neither table has it.
std::optional<Bytes> readBlock(Database &database, std::int64_t key);

/// Of all streams, known or not.
std::map<StreamKind, BlockIndex> readIndices(Database &database);

} // namespace cyclesight
