#include "store/bookmarks.h"

#include "model/input_error.h"
#include "store/file/session_file.h"
#include "store/stream.h"

namespace cyclesight {

std::vector<Bookmark> readBookmarks(const Session &session)
{
    const std::shared_ptr<SessionFile> &file = session.streams().spans.file;
    return file ? file->readBookmarks() : std::vector<Bookmark>();
}

void setBookmark(const Session &session, const Bookmark &bookmark)
{
    if (!session.streams().spans.file) {
        throw InputError("Nothing has been recorded yet.");
    }
    session.streams().spans.file->writeBookmark(bookmark);
}

void removeBookmark(const Session &session, Seconds at)
{
    if (const std::shared_ptr<SessionFile> &file = session.streams().spans.file) {
        file->removeBookmark(at);
    }
}

} // namespace cyclesight
