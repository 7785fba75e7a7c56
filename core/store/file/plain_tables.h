#pragma once

#include "store/file/database.h"
#include "store/types/catalog.h"

/// The tables for other programs. They repeat what the blocks hold, have no checksums, and are never read back.
namespace cyclesight {

void createPlainTables(Database &database);

void writePlainFacts(Database &database, const Catalog &catalog, Seconds length);
void writePlainCounter(Database &database, const Catalog &catalog, CounterId id, const Totals &totals);
void writePlainBookmarks(Database &database, const std::vector<Bookmark> &bookmarks);

} // namespace cyclesight
