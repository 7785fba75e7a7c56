#include "platform/file_lock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>

// Older macOS kits have these locks, and do not name them.
#if defined(__APPLE__) && !defined(F_OFD_SETLK)
#define F_OFD_SETLK 90
#define F_OFD_GETLK 92
#endif

namespace cyclesight {
namespace {

/// Closing any descriptor of a file ends the locks that SQLite holds on it in this process. So the files that this
/// process has marked are listed here, and are not opened a second time.
struct OwnLocks {
    std::mutex mutex;
    std::set<int> descriptors;
};

OwnLocks &ownLocks()
{
    static OwnLocks locks;
    return locks;
}

/// One byte that SQLite does not lock.
struct flock markedByte()
{
    struct flock range {};
    range.l_type = F_WRLCK;
    range.l_whence = SEEK_SET;
    range.l_start = 0x7FFF'FFFE;
    range.l_len = 1;
    return range;
}

} // namespace

FileLock::FileLock(const std::filesystem::path &file) : m_handle(open(file.c_str(), O_RDWR | O_CLOEXEC))
{
    if (const int descriptor = static_cast<int>(m_handle); descriptor >= 0) {
        struct flock range = markedByte();
        fcntl(descriptor, F_OFD_SETLK, &range);
        const std::lock_guard guard(ownLocks().mutex);
        ownLocks().descriptors.insert(descriptor);
    }
}

FileLock::~FileLock()
{
    if (const int descriptor = static_cast<int>(m_handle); descriptor >= 0) {
        const std::lock_guard guard(ownLocks().mutex);
        ownLocks().descriptors.erase(descriptor);
        close(descriptor);
    }
}

bool FileLock::isHeld(const std::filesystem::path &file)
{
    struct stat wanted {};
    if (stat(file.c_str(), &wanted) != 0 || !S_ISREG(wanted.st_mode)) {
        return false;
    }
    const auto isWanted = [&](int descriptor) {
        struct stat own {};
        return fstat(descriptor, &own) == 0 && own.st_dev == wanted.st_dev && own.st_ino == wanted.st_ino;
    };
    const std::lock_guard guard(ownLocks().mutex);
    if (std::ranges::any_of(ownLocks().descriptors, isWanted)) {
        return true;
    }
    const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    struct flock range = markedByte();
    const bool held = fcntl(descriptor, F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
    close(descriptor);
    return held;
}

} // namespace cyclesight
