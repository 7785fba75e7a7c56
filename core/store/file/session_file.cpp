#include "store/file/session_file.h"

#include "model/input_error.h"

#include <zlib.h>

namespace cyclesight {
namespace {

constexpr std::int64_t applicationId = 0x43595331; // "CYS1"

constexpr const char *schema = R"(
CREATE TABLE blocks (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE extents (id INTEGER PRIMARY KEY, first_item INTEGER, items INTEGER,
    first_start_s REAL, first_end_s REAL, last_end_s REAL, checksum INTEGER);
CREATE TABLE session (id INTEGER PRIMARY KEY, source TEXT, started_unix_s REAL, length_s REAL, clock_hz REAL,
    boots INTEGER);
CREATE TABLE counters (id INTEGER PRIMARY KEY, name TEXT, kind INTEGER);
CREATE TABLE totals (counter INTEGER PRIMARY KEY REFERENCES counters, calls INTEGER, budget_misses INTEGER,
    total_us REAL, net_us REAL, self_us REAL, mean_us REAL, min_us REAL, max_us REAL);
CREATE TABLE bookmarks (at_s REAL PRIMARY KEY, name TEXT NOT NULL);
)";

constexpr const char *writerSettings =
    "PRAGMA cache_spill = OFF; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF;";

std::int64_t checksumOf(std::int64_t key, const Extent &extent)
{
    const auto bits = [](Seconds moment) { return std::bit_cast<std::uint64_t>(moment.count() + 0.0); };
    std::array<std::uint8_t, 48> bytes{};
    std::size_t next = 0;
    for (const std::uint64_t field : {static_cast<std::uint64_t>(key), extent.firstItem, extent.items,
                                      bits(extent.firstStart), bits(extent.firstEnd), bits(extent.lastEnd)}) {
        for (int shift = 0; shift < 64; shift += 8) {
            bytes[next++] = static_cast<std::uint8_t>(field >> shift);
        }
    }
    return static_cast<std::int64_t>(crc32_z(0, bytes.data(), bytes.size()));
}

/// A journal left by an older file of this name would be played into the new one.
void removeJournalOf(std::filesystem::path file)
{
    std::error_code ignored;
    std::filesystem::remove(file += "-journal", ignored);
}

Database createDatabase(const std::filesystem::path &file)
{
    if (std::error_code error; !file.empty() && std::filesystem::is_regular_file(file, error)) {
        if (!std::filesystem::remove(file, error)) {
            throw InputError(file.string() + ": cannot be replaced (" + error.message() + ").");
        }
    }
    if (!file.empty()) {
        removeJournalOf(file);
    }
    Database database(file, true);
    database.runScript(writerSettings);
    if (file.empty()) {
        // A commit does not write a temporary file's pages, so without spilling they would all stay in memory.
        database.runScript("PRAGMA cache_spill = ON");
    }
    return database;
}

/// Copies to a name beside the target first, so that a failure leaves the target as it was.
void copyWhole(Database &source, const std::filesystem::path &target)
{
    const std::filesystem::path partial = std::filesystem::path(target) += ".partial";
    std::error_code error;
    try {
        {
            Database copy = createDatabase(partial);
            source.copyTo(copy);
        }
        removeJournalOf(target);
        std::filesystem::rename(partial, target, error);
        if (error) {
            throw InputError(target.string() + ": cannot be written (" + error.message() + ").");
        }
    } catch (const InputError &) {
        SessionFile::removeFiles(partial);
        throw;
    }
}

} // namespace

std::shared_ptr<SessionFile> SessionFile::create(const std::filesystem::path &file)
{
    auto result = std::make_shared<SessionFile>(createDatabase(file));
    result->m_path = file;
    const auto lock = result->lockForWriting();
    result->m_database.runScript("PRAGMA application_id = " + std::to_string(applicationId) +
                                 "; PRAGMA user_version = " + std::to_string(formatVersion) + ";" + schema);
    return result;
}

std::shared_ptr<SessionFile> SessionFile::open(const std::filesystem::path &file)
{
    Database database(file, false);
    if (database.integer("PRAGMA application_id") != applicationId) {
        throw InputError(database.name() + " is an SQLite database, but not a Cyclesight session.");
    }
    if (const std::int64_t version = database.integer("PRAGMA user_version"); version > formatVersion) {
        throw InputError(database.name() + " was written by a newer Cyclesight (session format " +
                         std::to_string(version) + "; this one reads up to " + std::to_string(formatVersion) +
                         "). Update Cyclesight to open it.");
    }
    auto result = std::make_shared<SessionFile>(std::move(database));
    result->m_path = file;
    return result;
}

SessionFile::Contents SessionFile::readContents()
{
    Contents contents;
    std::unique_lock lock(m_mutex);
    // While this statement is open, no recorder can commit.
    auto rows = m_database.query("SELECT * FROM extents ORDER BY id");
    bool more = rows.next();
    contents.catalog = readData(static_cast<std::int64_t>(Single::Catalog));
    contents.status = readData(static_cast<std::int64_t>(Single::Status));
    contents.keepsakes = readData(static_cast<std::int64_t>(Single::Keepsakes));
    bool sound = true;
    for (; sound && more; more = rows.next()) {
        const BlockId block = BlockId::fromKey(rows.integer(0));
        const Extent extent{static_cast<std::uint64_t>(rows.integer(1)), static_cast<std::uint64_t>(rows.integer(2)),
                            Seconds(rows.real(3)), Seconds(rows.real(4)), Seconds(rows.real(5))};
        BlockIndex &index = contents.indices[block.stream];
        index.levels.resize(std::max<std::size_t>(index.levels.size(), block.level + 1U));
        BlockIndex::Level &level = index.levels[block.level];
        if (level.extents.empty()) {
            level.first = block.number;
        }
        sound = rows.integer(6) == checksumOf(rows.integer(0), extent) && block.number == level.end();
        level.extents.push_back(extent);
    }
    if (!sound) {
        lock.unlock();
        throwDamaged();
    }
    return contents;
}

Bytes SessionFile::read(std::int64_t key)
{
    const std::lock_guard lock(m_mutex);
    return readData(key);
}

Bytes SessionFile::readData(std::int64_t key)
{
    auto row = m_database.query("SELECT data FROM blocks WHERE id = ?", key);
    const auto bytes = row.next() ? row.blob(0) : std::span<const std::uint8_t>();
    return {bytes.begin(), bytes.end()};
}

bool SessionFile::lists(BlockId block)
{
    const std::lock_guard lock(m_mutex);
    return m_database.query("SELECT 1 FROM extents WHERE id = ?", block.key()).next();
}

void SessionFile::throwDamaged()
{
    const std::lock_guard lock(m_mutex);
    throw InputError(m_database.name() + ": the session is damaged (a block is missing or fails its check).");
}

void SessionFile::write(BlockId block, const Extent &extent, const Bytes &bytes)
{
    const auto lock = lockForWriting();
    writeData(block.key(), bytes);
    m_database.run("REPLACE INTO extents VALUES (?, ?, ?, ?, ?, ?, ?)", block.key(),
                   static_cast<std::int64_t>(extent.firstItem), static_cast<std::int64_t>(extent.items),
                   extent.firstStart.count(), extent.firstEnd.count(), extent.lastEnd.count(),
                   checksumOf(block.key(), extent));
}

void SessionFile::write(Single block, const Bytes &bytes)
{
    const auto lock = lockForWriting();
    writeData(static_cast<std::int64_t>(block), bytes);
}

void SessionFile::writeAside(Single block, const Bytes &bytes)
{
    const std::lock_guard lock(m_mutex);
    m_database.run("REPLACE INTO blocks VALUES (?, ?)", static_cast<std::int64_t>(block),
                   std::span<const std::uint8_t>(bytes));
}

void SessionFile::remove(BlockId first, std::uint64_t count)
{
    const auto lock = lockForWriting();
    const std::int64_t end = first.key() + static_cast<std::int64_t>(count);
    m_database.run("DELETE FROM blocks WHERE id >= ? AND id < ?", first.key(), end);
    m_database.run("DELETE FROM extents WHERE id >= ? AND id < ?", first.key(), end);
}

void SessionFile::writePlainRow(CounterId id, const Catalog &catalog, const Totals &totals)
{
    const auto lock = lockForWriting();
    const auto key = static_cast<std::int64_t>(id);
    const Counter &counter = catalog.counters[indexOf(id)];
    m_database.run("REPLACE INTO counters VALUES (?, ?, ?)", key, counter.name,
                   static_cast<std::int64_t>(counter.kind));
    if (totals.calls == 0) {
        return;
    }
    // SQLite stores a NaN as NULL.
    const auto time = [&](Cycles cycles) {
        return catalog.rate.secondsKnown ? catalog.rate.microseconds(cycles) : NAN;
    };
    m_database.run("REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", key,
                   static_cast<std::int64_t>(totals.calls), static_cast<std::int64_t>(totals.misses),
                   time(totals.total), time(totals.net), time(totals.self),
                   time(totals.sum / static_cast<double>(totals.calls)), time(totals.min), time(totals.max));
}

void SessionFile::writePlainFacts(const Catalog &catalog, Seconds length)
{
    const auto lock = lockForWriting();
    const double started = Seconds(catalog.startedAt.time_since_epoch()).count();
    m_database.run("REPLACE INTO session VALUES (1, ?, ?, ?, ?, ?)", catalog.source, started != 0 ? started : NAN,
                   length.count(), catalog.rate.cyclesKnown && catalog.rate.secondsKnown ? catalog.rate.hz : NAN,
                   static_cast<std::int64_t>(catalog.boots.size()));
}

std::vector<Bookmark> SessionFile::readBookmarks()
{
    const std::lock_guard lock(m_mutex);
    std::vector<Bookmark> bookmarks;
    for (auto rows = m_database.query("SELECT at_s, name FROM bookmarks ORDER BY at_s"); rows.next();) {
        const std::span<const std::uint8_t> name = rows.blob(1);
        bookmarks.push_back({Seconds(rows.real(0)), {name.begin(), name.end()}});
    }
    return bookmarks;
}

void SessionFile::writeBookmark(const Bookmark &bookmark)
{
    const std::lock_guard lock(m_mutex);
    m_database.run("REPLACE INTO bookmarks VALUES (?, ?)", bookmark.at.count(), bookmark.name);
}

void SessionFile::removeBookmark(Seconds at)
{
    const std::lock_guard lock(m_mutex);
    m_database.run("DELETE FROM bookmarks WHERE at_s = ?", at.count());
}

bool SessionFile::tryCommit()
{
    const std::lock_guard lock(m_mutex);
    if (m_writing && m_database.tryScript("COMMIT")) {
        m_writing = false;
        m_uncommittedBytes = 0;
    }
    return !m_writing;
}

std::uint64_t SessionFile::usedBytes()
{
    const std::lock_guard lock(m_mutex);
    const std::int64_t pages = m_database.integer("PRAGMA page_count") - m_database.integer("PRAGMA freelist_count");
    return static_cast<std::uint64_t>(pages * m_database.integer("PRAGMA page_size"));
}

void SessionFile::moveTo(const std::filesystem::path &target)
{
    namespace fs = std::filesystem;
    const std::lock_guard lock(m_mutex);
    std::error_code error;
    if (fs::equivalent(m_path, target, error)) {
        return;
    }
    removeJournalOf(target);
    fs::rename(m_path, target, error);
    if (error) {
        // Another disk, or a temporary file.
        copyWhole(m_database, target);
    }
    m_database = Database(target, true);
    m_database.runScript(writerSettings);
    fs::remove(std::exchange(m_path, target), error);
}

void SessionFile::copyTo(const std::filesystem::path &target)
{
    const std::lock_guard lock(m_mutex);
    if (std::error_code error; std::filesystem::equivalent(m_path, target, error)) {
        return;
    }
    if (m_writing) {
        // This connection is amid a transaction; another sees the last commit.
        Database committed(m_path, false);
        copyWhole(committed, target);
    } else {
        copyWhole(m_database, target);
    }
}

void SessionFile::removeFiles(const std::filesystem::path &file)
{
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
    removeJournalOf(file);
}

std::unique_lock<std::mutex> SessionFile::lockForWriting()
{
    std::unique_lock lock(m_mutex);
    // A window in another process may be adding a bookmark, which must not end the recording.
    constexpr int mostAttempts = 50;
    for (int attempt = 0; !m_writing; ++attempt) {
        if (attempt == mostAttempts) {
            throw InputError(m_database.name() + ": another program keeps the file locked.");
        }
        m_writing = m_database.tryScript("BEGIN IMMEDIATE");
    }
    return lock;
}

void SessionFile::writeData(std::int64_t key, const Bytes &bytes)
{
    m_database.run("REPLACE INTO blocks VALUES (?, ?)", key, std::span<const std::uint8_t>(bytes));
    m_uncommittedBytes += bytes.size();
}

} // namespace cyclesight
