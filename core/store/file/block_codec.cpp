#include "store/file/block_codec.h"

#include "store/file/compression.h"
#include "store/file/layouts.h"

namespace cyclesight {
namespace {

template <typename Content>
void writeContent(BlockWriter &writer, const Content &content)
{
    writer(content);
}

template <typename Content>
void readContent(BlockReader &reader, Content &content)
{
    reader(content);
}

void writeContent(BlockWriter &writer, const Catalog &catalog)
{
    using std::chrono::microseconds;
    writer(std::int64_t{duration_cast<microseconds>(catalog.startedAt.time_since_epoch()).count()}, catalog);
}

void readContent(BlockReader &reader, Catalog &catalog)
{
    std::int64_t startedAt = 0;
    reader(startedAt, catalog);
    BlockReader::require(startedAt >= 0 && startedAt < std::int64_t{1} << 53);
    catalog.startedAt += std::chrono::microseconds(startedAt);
}

void writeContent(BlockWriter &writer, const std::vector<Status> &statuses)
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

void readContent(BlockReader &reader, std::vector<Status> &statuses)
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

} // namespace

template <typename Content>
Bytes encodeBlock(const Content &content)
{
    BlockWriter writer;
    writeContent(writer, content);
    return compress({&writer.bytes(), 1});
}

template <typename Content>
Content decodeBlock(std::span<const std::uint8_t> block)
{
    const Bytes bytes = decompress(block);
    BlockReader reader(bytes);
    Content content;
    readContent(reader, content);
    return content;
}

template Bytes encodeBlock(const Catalog &);
template Catalog decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const Footprint &);
template Footprint decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const Summary &);
template Summary decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const std::vector<Bookmark> &);
template std::vector<Bookmark> decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const std::vector<Span> &);
template std::vector<Span> decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const std::vector<Interval> &);
template std::vector<Interval> decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const std::vector<Reading> &);
template std::vector<Reading> decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const std::vector<Line> &);
template std::vector<Line> decodeBlock(std::span<const std::uint8_t>);
template Bytes encodeBlock(const std::vector<Status> &);
template std::vector<Status> decodeBlock(std::span<const std::uint8_t>);

} // namespace cyclesight
