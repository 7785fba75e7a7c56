#pragma once

#include "store/file/block_cache.h"
#include "store/file/block_codec.h"
#include "store/file/block_tables.h"
#include "store/file/database_files.h"
#include "store/file/validation.h"

#include <exception>

namespace cyclesight {

class SessionSymbols;

/// A .cys file, shared by its writer and all snapshots; each call holds a lock for its SQL alone. Writes gather in
/// memory until a commit, so the file on disk is whole at every moment but during one.
class SessionFile {
public:
    /// Blocks of which a session has one at most. These are their keys; 7 is that of the packed index.
    enum Single : std::uint8_t {
        CatalogKey = 1,
        StatusKey = 2,
        PinnedSpansKey = 3,
        FirmwareKey = 4,
        BookmarksKey = 5,
        NamesKey = 6,
        SymbolsKey = 10,
    };

    using Work = std::function<void(Database &)>;

    static std::shared_ptr<SessionFile> create(const std::filesystem::path &file);
    static std::shared_ptr<SessionFile> open(const std::filesystem::path &file);
    explicit SessionFile(Database database, int formatVersion = sessionFormatVersion)
        : m_database(std::move(database)), m_formatVersion(formatVersion)
    {
    }

    /// A file keeps the version that it was created with.
    int formatVersion() const { return m_formatVersion; }

    /// Here and in the writing calls, a DamagedBlock becomes an InputError. All that `work` reads is of one commit.
    void read(const Work &work);
    /// Unset if there is no such block.
    std::optional<Bytes> read(std::int64_t key);
    /// Unset if there is no such summary.
    std::optional<Bytes> readPart(BlockId summary, std::size_t number, std::uint32_t checksum);
    [[noreturn]] void throwDamaged();
    BlockCache &cache() { return m_cache; }

    /// Set for a file that was opened, before it is shared. What this program has just written needs no such check.
    std::optional<Bounds> bounds;

    /// The symbols in use, which need not be those in the file. See attachments/attached_symbols.h.
    struct {
        std::mutex mutex;
        std::shared_ptr<const SessionSymbols> current;
    } symbols;

    /// For the recorder's thread. After a failure the file is back at its last commit, and takes no more of these.
    void write(const Work &work);
    void write(std::int64_t key, const Extent &extent, const Bytes &bytes);
    /// Returns the bytes that it takes.
    std::size_t write(BlockId block, const Extent &extent, const Summary &summary);
    /// False if another program is reading the file; the next commit then takes these writes along.
    bool tryCommit();
    std::size_t uncommittedBytes() const { return m_uncommittedBytes; }
    std::uint64_t usedBytes();
    /// Needs all writes committed.
    void moveTo(const std::filesystem::path &target, OldFile old);
    /// Drops what was written since the last commit.
    void rollBack();

    /// For any thread: it commits at once, or with the recorder's transaction if one is open.
    void writeAside(const Work &work);
    /// Copies the last commit.
    void copyTo(const std::filesystem::path &target);

private:
    /// These need the lock.
    void attempt(const Work &work);
    void writeOrRollBack(const Work &work);

    std::mutex m_mutex;
    Database m_database;
    int m_formatVersion;
    bool m_writing = false;       ///< The recorder's transaction is open.
    std::exception_ptr m_failure; ///< Why that transaction was lost.
    std::size_t m_uncommittedBytes = 0;
    BlockCache m_cache;
};

} // namespace cyclesight
