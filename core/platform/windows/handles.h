#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>

namespace cyclesight {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Opens a file that exists, and leaves others free to write, rename and remove it. Null if that fails.
inline OwnedHandle openShared(const std::filesystem::path &file, DWORD access)
{
    HANDLE handle = CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

inline std::error_code lastError()
{
    return {static_cast<int>(GetLastError()), std::system_category()};
}

} // namespace cyclesight
