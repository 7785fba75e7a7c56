#pragma once

#include <cstdint>
#include <filesystem>

namespace cyclesight {

/// Marks a file as in use, for this process and for others. It does not keep anybody from reading or writing the file.
/// The mark follows the file through a rename, and ends with this object or with its process.
class FileLock {
public:
    /// Marks nothing if the file is missing, or if its file system has no locks.
    explicit FileLock(const std::filesystem::path &file);
    ~FileLock();
    FileLock(const FileLock &) = delete;
    FileLock &operator=(const FileLock &) = delete;

    static bool isHeld(const std::filesystem::path &file);

private:
    std::intptr_t m_handle = -1;
};

} // namespace cyclesight
