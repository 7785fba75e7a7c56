#include "platform/file_lock.h"

#include "platform/windows/handles.h"

namespace cyclesight {
namespace {

/// Windows keeps others from reading a locked byte, so this one lies far beyond the end of any file.
bool lockMarkedByte(HANDLE file, DWORD kind)
{
    OVERLAPPED place{};
    place.OffsetHigh = 0x4000'0000;
    return LockFileEx(file, kind | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0;
}

} // namespace

FileLock::FileLock(const std::filesystem::path &file)
{
    OwnedHandle handle = openShared(file, GENERIC_READ);
    if (handle && lockMarkedByte(handle.get(), LOCKFILE_EXCLUSIVE_LOCK)) {
        m_handle = reinterpret_cast<std::intptr_t>(handle.release());
    }
}

FileLock::~FileLock()
{
    if (m_handle != -1) {
        CloseHandle(reinterpret_cast<HANDLE>(m_handle));
    }
}

bool FileLock::isHeld(const std::filesystem::path &file)
{
    const OwnedHandle handle = openShared(file, GENERIC_READ);
    return handle && !lockMarkedByte(handle.get(), 0) && GetLastError() == ERROR_LOCK_VIOLATION;
}

} // namespace cyclesight
