#pragma once

#include "store/bookmarks.h"
#include "store/catalog.h"
#include "store/file/archive.h"
#include "store/file/block_cache.h"
#include "store/file/block_index.h"
#include "store/file/database.h"

namespace cyclesight {

/// The tables of a .cys file. The writer and all snapshots share one; each call holds a lock for its SQL alone.
/// Writes gather in memory until a commit, so the file on disk is whole at every moment but during one.
class SessionFile {
public:
    static constexpr int formatVersion = 1;

    /// Blocks of which a session has one.
    enum class Single : std::uint8_t { Catalog = 1, Status = 2, Keepsakes = 3, Firmware = 4 };

    /// What a reader needs before its first query, all from the same commit.
    struct Contents {
        Bytes catalog;
        Bytes status;
        Bytes keepsakes;
        std::map<StreamKind, BlockIndex> indices;
    };

    static std::shared_ptr<SessionFile> create(const std::filesystem::path &file);
    static std::shared_ptr<SessionFile> open(const std::filesystem::path &file);
    explicit SessionFile(Database database) : m_database(std::move(database)) {}

    Contents readContents();
    /// Empty if there is no such block.
    Bytes read(std::int64_t key);
    /// Whether the file's index has the block now. If not, it was trimmed, and its absence is no damage.
    bool lists(BlockId block);
    BlockCache &cache() { return m_cache; }
    [[noreturn]] void throwDamaged();

    void write(BlockId block, const Extent &extent, const Bytes &bytes);
    void write(Single block, const Bytes &bytes);
    /// For any thread: it commits at once, or with the recorder's transaction if one is open.
    void writeAside(Single block, const Bytes &bytes);
    void remove(BlockId first, std::uint64_t count);
    /// For other programs; Cyclesight never reads these tables.
    void writePlainRow(CounterId id, const Catalog &catalog, const Totals &totals);
    void writePlainFacts(const Catalog &catalog, Seconds length);

    std::vector<Bookmark> readBookmarks();
    /// These two commit at once, or with the recorder's transaction if one is open.
    void writeBookmark(const Bookmark &bookmark);
    void removeBookmark(Seconds at);

    /// False if another program is reading the file; the next commit then takes these writes along.
    bool tryCommit();
    std::size_t uncommittedBytes() const { return m_uncommittedBytes; }
    std::uint64_t usedBytes();
    /// Needs all writes committed.
    void moveTo(const std::filesystem::path &target);
    /// Copies the last commit.
    void copyTo(const std::filesystem::path &target);
    static void removeFiles(const std::filesystem::path &file);

private:
    /// Takes the lock, and begins a transaction if none is open.
    std::unique_lock<std::mutex> lockForWriting();
    Bytes readData(std::int64_t key);
    void writeData(std::int64_t key, const Bytes &bytes);

    std::mutex m_mutex;
    Database m_database;
    std::filesystem::path m_path;
    bool m_writing = false;
    std::size_t m_uncommittedBytes = 0;
    BlockCache m_cache;
};

} // namespace cyclesight
