#include "store/file/block_codec.h"

namespace cyclesight {
namespace {

template <typename Archive>
void layoutWithoutNames(Archive &archive, FieldOf<Archive, Catalog> catalog)
{
    archive(catalog.source, catalog.rate.hz, catalog.rate.cyclesKnown, catalog.rate.secondsKnown, catalog.boots,
            catalog.gaps, catalog.notes, catalog.longestPause, catalog.finalSilence);
    archive.added(1, catalog.crashes);
}

template <typename Archive>
void layoutOfNames(Archive &archive, FieldOf<Archive, Catalog> catalog)
{
    archive(catalog.counters, catalog.lanes, catalog.paths, catalog.totalsBeforeAttach);
}

} // namespace

Bytes finishBlock(BlockWriter &content, int formatVersion)
{
    if (formatVersion == 1) {
        return compress({&content.bytes(), 1});
    }
    BlockWriter block;
    block.nest(content);
    return compress({&block.bytes(), 1});
}

BlockReader beginBlock(const Bytes &decompressed, int formatVersion)
{
    BlockReader block(decompressed, formatVersion);
    return formatVersion == 1 ? block : block.nested();
}

void layout(BlockWriter &writer, const std::vector<Status> &statuses)
{
    writer(statuses.size());
    const Status none;
    const Status *previous = &none;
    for (const Status &status : statuses) {
        layout(writer, status, *previous);
        const bool boardChanged = status.board != previous->board;
        writer(boardChanged);
        if (boardChanged) {
            writer(*status.board);
        }
        previous = &status;
    }
}

void layout(BlockReader &reader, std::vector<Status> &statuses)
{
    Status status;
    for (std::size_t left = reader.length(); left > 0; --left) {
        layout(reader, status, status);
        if (reader.varint() != 0) {
            BoardState board;
            reader(board);
            status.board = std::make_shared<const BoardState>(std::move(board));
        }
        statuses.push_back(status);
    }
}

Bytes encodeCatalog(const Catalog &catalog)
{
    BlockWriter writer;
    writer(std::int64_t{duration_cast<std::chrono::microseconds>(catalog.startedAt.time_since_epoch()).count()});
    layoutWithoutNames(writer, catalog);
    return finishBlock(writer, sessionFormatVersion);
}

Bytes encodeNames(const Catalog &catalog)
{
    BlockWriter writer;
    layoutOfNames(writer, catalog);
    return finishBlock(writer, sessionFormatVersion);
}

Catalog decodeCatalog(std::span<const std::uint8_t> catalogBlock, std::span<const std::uint8_t> namesBlock)
{
    const Bytes catalogBytes = decompress(catalogBlock);
    BlockReader reader = beginBlock(catalogBytes, sessionFormatVersion);
    Catalog catalog{.startedAt = readStartTime(reader)};
    layoutWithoutNames(reader, catalog);

    const Bytes namesBytes = decompress(namesBlock);
    reader = beginBlock(namesBytes, sessionFormatVersion);
    layoutOfNames(reader, catalog);
    return catalog;
}

std::chrono::system_clock::time_point readStartTime(BlockReader &reader)
{
    std::int64_t microseconds = 0;
    reader(microseconds);
    BlockReader::require(microseconds >= 0 && microseconds < std::int64_t{1} << 53);
    return std::chrono::system_clock::time_point(std::chrono::microseconds(microseconds));
}

} // namespace cyclesight
