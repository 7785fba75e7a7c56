#include "store/file/block_tables.h"

#include "store/file/block_codec.h"

#include <zlib.h>

namespace cyclesight {

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, Extent> extent)
{
    archive(extent.firstItem, extent.items, extent.firstStart, extent.firstEnd, extent.lastEnd);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, BlockIndex::Level> level)
{
    archive(level.first, level.extents);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, BlockIndex> index)
{
    archive(index.levels);
}

namespace {

constexpr const char *blockSchema = R"(
CREATE TABLE blocks (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE extents (id INTEGER PRIMARY KEY, first_item INTEGER, items INTEGER,
    first_start_s REAL, first_end_s REAL, last_end_s REAL, checksum INTEGER);
CREATE TABLE parts (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
INSERT INTO extents (id, checksum) VALUES (0, 0);
)";

/// The row of `extents` whose `checksum` is the sum of all other rows' parts.
constexpr std::int64_t sealKey = 0;

/// The ids below this one are single blocks.
constexpr std::int64_t firstStreamKey = std::int64_t{1} << 48;
constexpr std::int64_t packedIndexKey = 7;

constexpr int partNumberBits = 20;

std::int64_t partKey(BlockId summary, std::size_t number)
{
    return static_cast<std::int64_t>(std::uint64_t{static_cast<std::uint8_t>(summary.stream)} << 56 |
                                     std::uint64_t{summary.level} << 52 | summary.number << partNumberBits | number);
}

struct IndexRow {
    std::int64_t key = 0;
    Extent extent;
    std::int64_t checksum = 0;
};

IndexRow indexRowAt(const Database::Statement &row)
{
    return {row.integer(0),
            {static_cast<std::uint64_t>(row.integer(1)), static_cast<std::uint64_t>(row.integer(2)),
             Seconds(row.real(3)), Seconds(row.real(4)), Seconds(row.real(5))},
            row.integer(6)};
}

std::int64_t checksumOf(std::span<const std::uint8_t> bytes)
{
    return static_cast<std::int64_t>(crc32_z(0, bytes.data(), bytes.size()));
}

std::int64_t partOfSeal(const IndexRow &row)
{
    // SQLite turns -0 into 0, as the addition does.
    const auto bits = [](Seconds moment) { return std::bit_cast<std::uint64_t>(moment.count() + 0.0); };
    std::array<std::uint8_t, 56> bytes{};
    std::size_t next = 0;
    for (const std::uint64_t field :
         {static_cast<std::uint64_t>(row.key), row.extent.firstItem, row.extent.items, bits(row.extent.firstStart),
          bits(row.extent.firstEnd), bits(row.extent.lastEnd), static_cast<std::uint64_t>(row.checksum)}) {
        for (int shift = 0; shift < 64; shift += 8) {
            bytes[next++] = static_cast<std::uint8_t>(field >> shift);
        }
    }
    return checksumOf(bytes);
}

std::int64_t storedPartOfSeal(Database &database, std::int64_t key)
{
    auto row = database.query("SELECT * FROM extents WHERE id = ?", key);
    return row.next() ? partOfSeal(indexRowAt(row)) : 0;
}

void addToSeal(Database &database, std::int64_t change)
{
    database.run("UPDATE extents SET checksum = checksum + ? WHERE id = ?", change, sealKey);
}

void addToIndex(std::map<StreamKind, BlockIndex> &indices, BlockId block, const Extent &extent)
{
    BlockIndex &index = indices[block.stream];
    index.levels.resize(std::max<std::size_t>(index.levels.size(), block.level + 1U));
    BlockIndex::Level &level = index.levels[block.level];
    if (level.extents.empty()) {
        level.first = block.number;
    }
    BlockReader::require(block.number == level.end());
    level.extents.push_back(extent);
}

/// The index of all streams, and its part of the seal.
struct StreamIndices {
    std::int64_t seal = 0;
    std::map<StreamKind, BlockIndex> indices;
};

StreamIndices readIndexRows(Database &database)
{
    StreamIndices read;
    for (auto rows = database.query("SELECT * FROM extents WHERE id >= ? ORDER BY id", firstStreamKey); rows.next();) {
        const IndexRow row = indexRowAt(rows);
        read.seal += partOfSeal(row);
        addToIndex(read.indices, BlockId::fromKey(row.key), row.extent);
    }
    return read;
}

/// Unset if it is missing or damaged. It is only a copy.
std::optional<StreamIndices> readPackedIndex(Database &database)
{
    try {
        auto [seal, indices] = decodeBlock<std::pair<std::int64_t, std::map<StreamKind, BlockIndex>>>(
            readBlock(database, packedIndexKey).value_or(Bytes()), sessionFormatVersion);
        return StreamIndices{seal, std::move(indices)};
    } catch (const DamagedBlock &) {
        return std::nullopt;
    }
}

} // namespace

void createBlockTables(Database &database)
{
    database.runScript(blockSchema);
}

void writeBlock(Database &database, std::int64_t key, const Extent &extent, const Bytes &bytes)
{
    const IndexRow row{key, extent, checksumOf(bytes)};
    addToSeal(database, partOfSeal(row) - storedPartOfSeal(database, key));
    database.run("REPLACE INTO blocks VALUES (?, ?)", key, std::span<const std::uint8_t>(bytes));
    database.run("REPLACE INTO extents VALUES (?, ?, ?, ?, ?, ?, ?)", key, static_cast<std::int64_t>(extent.firstItem),
                 static_cast<std::int64_t>(extent.items), extent.firstStart.count(), extent.firstEnd.count(),
                 extent.lastEnd.count(), row.checksum);
}

void removeBlock(Database &database, std::int64_t key)
{
    addToSeal(database, -storedPartOfSeal(database, key));
    database.run("DELETE FROM blocks WHERE id = ?", key);
    database.run("DELETE FROM extents WHERE id = ?", key);
    if (const BlockId block = BlockId::fromKey(key); block.level > 0) {
        database.run("DELETE FROM parts WHERE id BETWEEN ? AND ?", partKey(block, 0),
                     partKey(block, (1U << partNumberBits) - 1));
    }
}

std::uint32_t writePart(Database &database, BlockId summary, std::size_t number, const Bytes &bytes)
{
    database.run("REPLACE INTO parts VALUES (?, ?)", partKey(summary, number), std::span<const std::uint8_t>(bytes));
    return static_cast<std::uint32_t>(checksumOf(bytes));
}

std::optional<Bytes> readPart(Database &database, BlockId summary, std::size_t number, std::uint32_t checksum)
{
    auto row = database.query("SELECT data FROM parts WHERE id = ?", partKey(summary, number));
    if (!row.next()) {
        BlockReader::require(!readBlock(database, summary.key()));
        return std::nullopt;
    }
    const std::span<const std::uint8_t> bytes = row.blob(0);
    BlockReader::require(checksumOf(bytes) == checksum);
    return Bytes(bytes.begin(), bytes.end());
}

std::optional<Bytes> readBlock(Database &database, std::int64_t key)
{
    // One statement, so that no recorder can commit between the two.
    auto row = database.query("SELECT (SELECT data FROM blocks WHERE id = ?1), "
                              "coalesce((SELECT checksum FROM extents WHERE id = ?1), -1)",
                              key);
    BlockReader::require(row.next());
    const std::span<const std::uint8_t> bytes = row.blob(0);
    if (bytes.empty() && row.integer(1) == -1) {
        return std::nullopt;
    }
    BlockReader::require(!bytes.empty() && checksumOf(bytes) == row.integer(1));
    return Bytes(bytes.begin(), bytes.end());
}

void writePackedIndex(Database &database)
{
    const StreamIndices read = readIndexRows(database);
    writeBlock(database, packedIndexKey, {}, encodeBlock(std::pair(read.seal, read.indices)));
}

std::map<StreamKind, BlockIndex> readIndices(Database &database)
{
    auto singles = database.query("SELECT * FROM extents WHERE id < ? ORDER BY id", firstStreamKey);
    BlockReader::require(singles.next() && singles.integer(0) == sealKey);
    auto seal = static_cast<std::uint64_t>(indexRowAt(singles).checksum);
    while (singles.next()) {
        seal -= static_cast<std::uint64_t>(partOfSeal(indexRowAt(singles)));
    }
    if (std::optional<StreamIndices> packed = readPackedIndex(database);
        packed && static_cast<std::uint64_t>(packed->seal) == seal) {
        return std::move(packed->indices);
    }
    StreamIndices read = readIndexRows(database);
    BlockReader::require(static_cast<std::uint64_t>(read.seal) == seal);
    return std::move(read.indices);
}

} // namespace cyclesight
