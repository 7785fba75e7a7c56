#include "store/attachments/bookmarks.h"

#include "store/file/block_codec.h"
#include "store/file/plain_tables.h"
#include "store/file/session_file.h"
#include "store/read/stored_session.h"

namespace cyclesight {
namespace {

std::vector<Bookmark> bookmarksIn(Database &database, int formatVersion)
{
    const std::optional<Bytes> block = readBlock(database, SessionFile::BookmarksKey);
    std::vector<Bookmark> bookmarks =
        block ? decodeBlock<std::vector<Bookmark>>(*block, formatVersion) : std::vector<Bookmark>();
    requireValid(bookmarks);
    return bookmarks;
}

void replaceBookmark(SessionFile &file, Seconds at, const Bookmark *replacement)
{
    file.writeAside([&](Database &database) {
        std::vector<Bookmark> bookmarks = bookmarksIn(database, file.formatVersion());
        std::erase_if(bookmarks, [at](const Bookmark &bookmark) { return bookmark.at == at; });
        if (replacement != nullptr) {
            bookmarks.insert(std::ranges::upper_bound(bookmarks, at, {}, &Bookmark::at), *replacement);
        }
        writeBlock(database, SessionFile::BookmarksKey, {}, encodeBlock(bookmarks, file.formatVersion()));
        writePlainBookmarks(database, bookmarks);
    });
}

} // namespace

std::vector<Bookmark> readBookmarks(const Session &session)
{
    std::vector<Bookmark> bookmarks;
    if (fileOf(session)) {
        fileOf(session)->read(
            [&](Database &database) { bookmarks = bookmarksIn(database, fileOf(session)->formatVersion()); });
    }
    return bookmarks;
}

void setBookmark(const Session &session, const Bookmark &bookmark)
{
    replaceBookmark(requireFileOf(session), bookmark.at, &bookmark);
}

void removeBookmark(const Session &session, Seconds at)
{
    if (fileOf(session)) {
        replaceBookmark(*fileOf(session), at, nullptr);
    }
}

} // namespace cyclesight
