#include "store/write/session_builder.h"

#include "model/input_error.h"
#include "model/messages.h"
#include "platform/file_lock.h"
#include "store/file/session_file.h"
#include "store/summary/accumulator.h"
#include "store/write/boot_tracker.h"
#include "store/write/line_splitter.h"
#include "store/write/trimming.h"

namespace cyclesight {
namespace {

/// For the commits that cannot be left to the next second.
void commitSurely(Recording &recording)
{
    constexpr int attempts = 50;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        if (recording.commit()) {
            return;
        }
    }
    throw InputError(
        Messages::tr("Another program keeps the session file locked, so its last part could not be written."));
}

/// With this summary, the figures of a whole session take the same time to read however long it is.
void writeSpanTotals(Recording &recording)
{
    const Stream<Span> spans = recording.streams().spans.snapshot();
    const std::uint64_t count = recording.streams().spans.count();
    constexpr std::size_t levelsOfALongSession = 3;
    if (spans.index->levels.size() < levelsOfALongSession) {
        return;
    }
    Accumulator sum({Summary::CounterTotals | Summary::Histograms | Summary::Paths});
    StreamView(spans, count)
        .walk(
            TimeRange::always(), [](const Extent &) { return true; }, {.sections = 0},
            [&](const Summary &, const BlockIndex::Step &step) {
                sum.add(readSummary(recording.file(), step.block, sum.request()));
            },
            [&](std::span<const Span> items, std::uint64_t) {
                for (const Span &span : items) {
                    sum.add(span);
                }
            });
    recording.file().write(spanTotalsBlock, {0, count}, sum.summary());
}

} // namespace

struct SessionBuilder::Parts {
    Parts(const std::filesystem::path &file, std::string source)
        : recording(file, std::move(source)), lock(std::in_place, file)
    {
    }

    /// Counts what came over the link. False for the records that stand between frames.
    bool count(const Record &record, std::optional<WallTime> arrival)
    {
        LinkCounts &link = recording.link();
        if (const auto *frame = std::get_if<record::Frame>(&record)) {
            ++link.frames;
            link.frameBytes += frame->bytes;
            link.framesMissed += frame->missed;
            return true;
        }
        if (const auto *text = std::get_if<record::Text>(&record)) {
            hostClock.noteBytes(arrival);
            link.textBytes += text->bytes.size();
            lines.add(text->bytes);
        } else if (const auto *noise = std::get_if<record::Noise>(&record)) {
            link.noiseBytes += noise->bytes;
        } else if (const auto *damage = std::get_if<record::Damage>(&record)) {
            ++link.framesDamaged;
            link.frameBytes += damage->bytes;
        } else if (const auto *note = std::get_if<record::Note>(&record)) {
            recording.note(*note);
        } else if (const auto *unknown = std::get_if<record::UnknownVersion>(&record)) {
            ++link.framesOfUnknownVersion;
            link.unknownVersion = unknown->version;
        } else {
            return true;
        }
        return false;
    }

    Recording recording;
    std::optional<FileLock> lock; ///< Until the session is finished.
    HostClock hostClock{recording};
    BootTracker boots{recording, hostClock};
    LineSplitter lines{recording};
    std::optional<std::uint64_t> maxBytes;
    bool framesSinceCommit = false;
};

SessionBuilder::SessionBuilder(const std::filesystem::path &file, std::string source)
    : m_parts(std::make_unique<Parts>(file, std::move(source)))
{
    try {
        m_parts->recording.commit();
    } catch (const InputError &) {
        // An empty file would stand in the way of the next try.
        m_parts.reset();
        removeSession(file);
        throw;
    }
}

SessionBuilder::~SessionBuilder() = default;

void SessionBuilder::limitSize(std::uint64_t maxBytes)
{
    m_parts->maxBytes = std::max(maxBytes, smallestSizeLimit);
}

void SessionBuilder::add(const Records &records, std::optional<WallTime> arrival)
{
    Recording &recording = m_parts->recording;
    const std::uint64_t maxUncommitted = std::min<std::uint64_t>(m_parts->maxBytes.value_or(UINT64_MAX) / 16, 8 << 20);
    for (const Record &record : records) {
        if (std::holds_alternative<record::Span>(record)) {
            m_parts->boots.add(record, arrival);
            continue;
        }
        if (recording.file().uncommittedBytes() > maxUncommitted) {
            write();
        }
        if (m_parts->count(record, arrival)) {
            m_parts->boots.add(record, arrival);
            m_parts->framesSinceCommit = true;
        }
    }
}

bool SessionBuilder::noteListening(WallTime now)
{
    return m_parts->hostClock.noteListening(now);
}

void SessionBuilder::markLinkLost()
{
    m_parts->boots.markLinkLost();
    m_parts->lines.flush();
}

Session SessionBuilder::snapshot()
{
    m_parts->boots.noteRounds();
    return m_parts->recording.snapshot();
}

bool SessionBuilder::commit()
{
    // A silent board's time stands still, so what waits for a later moment would wait for ever.
    if (!std::exchange(m_parts->framesSinceCommit, false)) {
        m_parts->boots.release(true);
    }
    m_parts->lines.flushIfIdle();
    return write();
}

bool SessionBuilder::write()
{
    m_parts->boots.noteRounds();
    if (m_parts->maxBytes) {
        trimToSize(m_parts->recording, *m_parts->maxBytes);
    }
    return m_parts->recording.commit();
}

void SessionBuilder::moveTo(const std::filesystem::path &file, OldFile old)
{
    m_parts->boots.noteRounds();
    commitSurely(m_parts->recording);
    m_parts->recording.file().moveTo(file, old);
    if (m_parts->lock) {
        m_parts->lock.emplace(file);
    }
}

Session SessionBuilder::finish()
{
    m_parts->boots.finish();
    m_parts->hostClock.finish();
    m_parts->lines.flush();
    writeSpanTotals(m_parts->recording);
    write();
    m_parts->recording.file().write(writePackedIndex);
    commitSurely(m_parts->recording);
    m_parts->lock.reset();
    m_parts->recording.markEnd();
    return snapshot();
}

std::vector<CounterAddress> SessionBuilder::addresses() const
{
    return m_parts->boots.addresses();
}

} // namespace cyclesight
