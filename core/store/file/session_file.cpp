#include "store/file/session_file.h"

#include "model/input_error.h"
#include "model/messages.h"
#include "store/file/plain_tables.h"
#include "store/file/summary_codec.h"

namespace cyclesight {
namespace {

constexpr std::int64_t applicationId = 0x43595331; // "CYS1"

InputError damageOf(const Database &database)
{
    return InputError(
        withArguments(Messages::tr("%1: the session is damaged or cut short (a part is missing or fails its check)."),
                      {database.name()}));
}

/// A window in another process may be adding a bookmark, which must not end the recording.
void beginPatiently(Database &database)
{
    constexpr int maxAttempts = 50;
    for (int attempt = 1; attempt < maxAttempts; ++attempt) {
        if (database.tryScript("BEGIN IMMEDIATE")) {
            return;
        }
    }
    database.runScript("BEGIN IMMEDIATE");
}

} // namespace

std::shared_ptr<SessionFile> SessionFile::create(const std::filesystem::path &file)
{
    auto result = std::make_shared<SessionFile>(createDatabase(file));
    result->write([](Database &database) {
        database.runScript("PRAGMA application_id = " + std::to_string(applicationId) +
                           "; PRAGMA user_version = " + std::to_string(sessionFormatVersion));
        createBlockTables(database);
        createPlainTables(database);
    });
    return result;
}

std::shared_ptr<SessionFile> SessionFile::open(const std::filesystem::path &file)
{
    Database database(file, false);
    if (database.integer("PRAGMA application_id") != applicationId) {
        throw InputError(
            withArguments(Messages::tr("%1 is an SQLite database, but not a Cyclesight session."), {database.name()}));
    }
    const std::int64_t version = database.integer("PRAGMA user_version");
    if (version > sessionFormatVersion) {
        throw InputError(
            withArguments(Messages::tr("%1 was written by a newer Cyclesight (session format %2; this "
                                       "one reads up to %3). Update Cyclesight to open it."),
                          {database.name(), std::to_string(version), std::to_string(sessionFormatVersion)}));
    }
    if (version < 1) {
        throw damageOf(database);
    }
    return std::make_shared<SessionFile>(std::move(database), static_cast<int>(version));
}

void SessionFile::read(const Work &work)
{
    const std::lock_guard lock(m_mutex);
    // While this statement is open, no recorder can commit.
    auto holder = m_database.query("SELECT 1 FROM extents");
    holder.next();
    attempt(work);
}

std::optional<Bytes> SessionFile::read(std::int64_t key)
{
    const std::lock_guard lock(m_mutex);
    std::optional<Bytes> bytes;
    attempt([&](Database &database) { bytes = readBlock(database, key); });
    return bytes;
}

std::optional<Bytes> SessionFile::readPart(BlockId summary, std::size_t number, std::uint32_t checksum)
{
    const std::lock_guard lock(m_mutex);
    std::optional<Bytes> bytes;
    attempt([&](Database &database) { bytes = cyclesight::readPart(database, summary, number, checksum); });
    return bytes;
}

void SessionFile::throwDamaged()
{
    const std::lock_guard lock(m_mutex);
    throw damageOf(m_database);
}

void SessionFile::write(const Work &work)
{
    const std::lock_guard lock(m_mutex);
    if (m_failure) {
        std::rethrow_exception(m_failure);
    }
    if (!m_writing) {
        beginPatiently(m_database);
        m_writing = true;
    }
    writeOrRollBack(work);
}

void SessionFile::write(std::int64_t key, const Extent &extent, const Bytes &bytes)
{
    write([&](Database &database) { writeBlock(database, key, extent, bytes); });
    m_uncommittedBytes += bytes.size();
}

std::size_t SessionFile::write(BlockId block, const Extent &extent, const Summary &summary)
{
    const std::size_t bytesBefore = m_uncommittedBytes;
    EncodedSummary encoded = encodeSummary(summary);
    for (std::size_t number = 0; number < encoded.parts.size(); ++number) {
        const Bytes part = compress({&encoded.parts[number], 1});
        write([&](Database &database) {
            encoded.directory.parts[number].checksum = writePart(database, block, number, part);
        });
        m_uncommittedBytes += part.size();
    }
    write(block.key(), extent, encodeBlock(encoded.directory));
    // A live table is about to ask for the totals. A recording that nobody watches need not fill the cache.
    if (!m_cache.isEmpty()) {
        m_cache.insert({block.key(), BlockCache::Kind::Sections, Summary::CounterTotals},
                       std::make_shared<const Summary>(Summary{summary.grid, summary.counters}),
                       summary.counters.size() * sizeof(CounterSummary));
    }
    return m_uncommittedBytes - bytesBefore;
}

bool SessionFile::tryCommit()
{
    bool committed = false;
    write([&](Database &database) {
        committed = database.tryScript("COMMIT");
        m_writing = !committed;
    });
    m_uncommittedBytes = committed ? 0 : m_uncommittedBytes;
    return committed;
}

std::uint64_t SessionFile::usedBytes()
{
    const std::lock_guard lock(m_mutex);
    const std::int64_t pages = m_database.integer("PRAGMA page_count") - m_database.integer("PRAGMA freelist_count");
    return static_cast<std::uint64_t>(pages * m_database.integer("PRAGMA page_size"));
}

void SessionFile::moveTo(const std::filesystem::path &target, OldFile old)
{
    const std::lock_guard lock(m_mutex);
    if (std::error_code error; !std::filesystem::equivalent(m_database.file(), target, error)) {
        moveDatabase(m_database, target, old);
    }
}

void SessionFile::rollBack()
{
    const std::lock_guard lock(m_mutex);
    m_database.rollBack();
    m_writing = false;
}

void SessionFile::writeAside(const Work &work)
{
    const std::lock_guard lock(m_mutex);
    if (m_writing) {
        writeOrRollBack(work);
        return;
    }
    writeOrRollBack([&](Database &database) {
        database.runScript("BEGIN IMMEDIATE");
        work(database);
        database.runScript("COMMIT");
    });
}

void SessionFile::copyTo(const std::filesystem::path &target)
{
    const std::lock_guard lock(m_mutex);
    if (std::error_code error; std::filesystem::equivalent(m_database.file(), target, error)) {
        return;
    }
    if (!m_writing) {
        copyDatabase(m_database, target);
    } else if (m_database.file().empty()) {
        throw InputError(Messages::tr("A temporary session can be saved once its recording has stopped."));
    } else {
        // This connection is amid a transaction; another sees the last commit.
        Database committed(m_database.file(), false);
        copyDatabase(committed, target);
    }
}

void SessionFile::attempt(const Work &work)
{
    try {
        work(m_database);
    } catch (const DamagedBlock &) {
        throw damageOf(m_database);
    }
}

void SessionFile::writeOrRollBack(const Work &work)
{
    try {
        attempt(work);
    } catch (...) {
        // SQLite may have undone the statement or the whole transaction. Only the second leaves a known state.
        m_database.rollBack();
        if (std::exchange(m_writing, false)) {
            m_failure = std::current_exception();
        }
        throw;
    }
}

} // namespace cyclesight
