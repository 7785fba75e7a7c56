#include "store/read/stored_session.h"

#include "model/input_error.h"
#include "model/messages.h"
#include "store/file/block_codec.h"
#include "store/file/database_files.h"
#include "store/file/format_1.h"
#include "store/file/session_file.h"
#include "store/read/stream.h"

namespace cyclesight {
namespace {

template <typename Item>
Stream<Item> storedStream(const std::shared_ptr<SessionFile> &file, std::map<StreamKind, BlockIndex> &indices,
                          StreamKind kind, std::optional<std::uint64_t> items)
{
    BlockIndex index = std::move(indices[kind]);
    index.stream = kind;
    requireValid(index, items);
    return {file, std::make_shared<const BlockIndex>(std::move(index))};
}

/// Reads what is needed before the first query.
Session readLastCommit(const std::shared_ptr<SessionFile> &file)
{
    Session session;
    file->read([&](Database &database) {
        std::map<StreamKind, BlockIndex> indices = readIndices(database);
        const int version = file->formatVersion();
        const auto single = [&](SessionFile::Single key) { return readBlock(database, key).value_or(Bytes()); };
        Catalog catalog = version == 1 ? decodeFormat1Catalog(single(SessionFile::CatalogKey))
                                       : decodeCatalog(single(SessionFile::CatalogKey), single(SessionFile::NamesKey));
        const auto statuses = decodeBlock<std::vector<Status>>(single(SessionFile::StatusKey), version);
        BlockReader::require(!statuses.empty());
        Status status = statuses.front();
        requireValid(catalog, status);
        status.silence = catalog.finalSilence;
        status.ended = true;

        Streams streams{storedStream<Span>(file, indices, StreamKind::Spans, status.spans),
                        storedStream<Interval>(file, indices, StreamKind::Intervals, status.intervals),
                        storedStream<Reading>(file, indices, StreamKind::Readings, status.readings),
                        storedStream<Line>(file, indices, StreamKind::Lines, status.lines),
                        storedStream<Status>(file, indices, StreamKind::Statuses, std::nullopt)};
        streams.samples = storedStream<Sample>(file, indices, StreamKind::Samples, status.samples);
        streams.thinnedSamples = storedStream<Sample>(file, indices, StreamKind::ThinnedSamples, status.thinnedSamples);
        if (const auto &levels = indices[StreamKind::SpanTotals].levels;
            levels.size() > 1 && !levels[1].extents.empty()) {
            streams.spans.whole = {spanTotalsBlock, levels[1].extents.front()};
        }
        streams.kernelEvents = storedStream<KernelEvent>(file, indices, StreamKind::KernelEvents, status.kernelEvents);
        if (const std::optional<Bytes> block = readBlock(database, SessionFile::PinnedSpansKey)) {
            streams.pinnedSpans =
                std::make_shared<const std::vector<Span>>(decodeBlock<std::vector<Span>>(*block, version));
            requireValid(*streams.pinnedSpans, std::nullopt, boundsOf(catalog, status));
        }
        session = {std::make_shared<const Catalog>(std::move(catalog)), status,
                   std::make_shared<const Streams>(std::move(streams))};
    });
    return session;
}

} // namespace

bool looksLikeSession(std::string_view firstBytes)
{
    using namespace std::string_view_literals;
    return firstBytes.starts_with("SQLite format 3\0"sv);
}

Session openSession(const std::filesystem::path &file)
{
    return openSession(SessionFile::open(file));
}

Session openSession(const std::shared_ptr<SessionFile> &file)
{
    Session session = readLastCommit(file);
    file->bounds = boundsOf(session.catalog(), session.status());
    return session;
}

Session backToLastCommit(const Session &session)
{
    requireFileOf(session).rollBack();
    return readLastCommit(fileOf(session));
}

void saveSession(const Session &session, const std::filesystem::path &file)
{
    requireFileOf(session).copyTo(file);
}

void removeSession(const std::filesystem::path &file)
{
    removeDatabase(file);
}

const std::shared_ptr<SessionFile> &fileOf(const Session &session)
{
    return session.streams().spans.file;
}

BlockCache &cacheOf(const Session &session)
{
    return requireFileOf(session).cache();
}

SessionFile &requireFileOf(const Session &session)
{
    if (!fileOf(session)) {
        throw InputError(Messages::tr("Nothing has been recorded yet."));
    }
    return *fileOf(session);
}

} // namespace cyclesight
