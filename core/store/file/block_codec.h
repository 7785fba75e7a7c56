#pragma once

#include "store/file/layouts.h"

/// Between a block's bytes and what it holds. The decoders throw DamagedBlock.
namespace cyclesight {

inline constexpr int sessionFormatVersion = 2;

/// Compresses what was written. Format 1 has no room for the fields of later revisions.
Bytes finishBlock(BlockWriter &content, int formatVersion);
/// `decompressed` must outlive the reader.
BlockReader beginBlock(const Bytes &decompressed, int formatVersion);

void layout(BlockWriter &writer, const std::vector<Status> &statuses);
void layout(BlockReader &reader, std::vector<Status> &statuses);

/// For anything that has a layout, or a vector of such. Spans have a tighter encoding in span_codec.h.
template <typename Content>
Bytes encodeBlock(const Content &content, int formatVersion = sessionFormatVersion)
{
    BlockWriter writer;
    if constexpr (std::is_same_v<Content, std::vector<Status>>) {
        layout(writer, content);
    } else {
        writer(content);
    }
    return finishBlock(writer, formatVersion);
}

template <typename Content>
Content decodeBlock(std::span<const std::uint8_t> block, int formatVersion)
{
    const Bytes bytes = decompress(block);
    BlockReader reader = beginBlock(bytes, formatVersion);
    Content content;
    if constexpr (std::is_same_v<Content, std::vector<Status>>) {
        layout(reader, content);
    } else {
        reader(content);
    }
    return content;
}

/// A catalog takes two blocks. That of its names is large, and changes seldom.
Bytes encodeCatalog(const Catalog &catalog);
Bytes encodeNames(const Catalog &catalog);
Catalog decodeCatalog(std::span<const std::uint8_t> catalogBlock, std::span<const std::uint8_t> namesBlock);

/// Reads the wall clock at a session's start, which both formats store first in the catalog.
std::chrono::system_clock::time_point readStartTime(BlockReader &reader);

} // namespace cyclesight
