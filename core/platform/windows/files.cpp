#include "platform/files.h"

#include "platform/windows/handles.h"

#include <sqlite3.h>

#include <array>
#include <atomic>
#include <mutex>

namespace cyclesight {
namespace {

HANDLE WINAPI createRenamableFile(LPCWSTR name, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES security,
                                  DWORD disposition, DWORD flags, HANDLE pattern)
{
    return CreateFileW(name, access, sharing | FILE_SHARE_DELETE, security, disposition, flags, pattern);
}

std::error_code moveToFreeName(const std::filesystem::path &file, const std::filesystem::path &target)
{
    // Virus scanners and the search index open a new file for a moment.
    for (int attempt = 0; MoveFileExW(file.c_str(), target.c_str(), 0) == 0; ++attempt) {
        if (GetLastError() != ERROR_SHARING_VIOLATION || attempt == 10) {
            return lastError();
        }
        Sleep(50);
    }
    return {};
}

/// A removed file can keep its name until its last reader closes it, so it gets another name first.
std::filesystem::path nameForRemoval(std::filesystem::path file)
{
    static std::atomic<unsigned> count = 0;
    return file += '.' + std::to_string(GetCurrentProcessId()) + '-' + std::to_string(++count) + ".removed";
}

/// Moves what is at `target` out of the way, and puts it back unless `takePlace` succeeds.
template <typename TakePlace>
std::error_code displace(const std::filesystem::path &target, TakePlace takePlace)
{
    const DWORD attributes = GetFileAttributesW(target.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return takePlace();
    }
    if ((attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) != 0) {
        return {ERROR_ACCESS_DENIED, std::system_category()};
    }
    const std::filesystem::path aside = nameForRemoval(target);
    if (const std::error_code error = moveToFreeName(target, aside)) {
        return error;
    }
    const std::error_code error = takePlace();
    if (error) {
        moveToFreeName(aside, target);
    } else {
        DeleteFileW(aside.c_str());
    }
    return error;
}

} // namespace

void allowRenamingOfOpenDatabases()
{
    static std::once_flag once;
    std::call_once(once, [] {
        sqlite3_vfs *const files = sqlite3_vfs_find(nullptr);
        files->xSetSystemCall(files, "CreateFileW", reinterpret_cast<sqlite3_syscall_ptr>(createRenamableFile));
    });
}

std::error_code removeFile(const std::filesystem::path &file)
{
    return displace(file, [] { return std::error_code(); });
}

std::error_code replaceFile(const std::filesystem::path &file, const std::filesystem::path &target)
{
    std::error_code ignored;
    // One step leaves no moment without a target. Windows refuses it while the target is open.
    if (std::filesystem::equivalent(file, target, ignored) ||
        MoveFileExW(file.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) {
        return {};
    }
    return displace(target, [&] { return moveToFreeName(file, target); });
}

bool isHeldOpenElsewhere(const std::filesystem::path &file)
{
    return !openShared(file, DELETE) && GetLastError() == ERROR_SHARING_VIOLATION;
}

std::string systemErrorText(std::error_code error)
{
    if (error.category() != std::system_category()) {
        return error.message();
    }
    // The standard library's text would be in the system's code page.
    std::array<wchar_t, 512> buffer{};
    std::wstring text(buffer.data(), FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                                                    error.value(), 0, buffer.data(), buffer.size(), nullptr));
    text.erase(text.find_last_not_of(L". \r\n") + 1);
    const std::u8string utf8 = std::filesystem::path(text).u8string();
    return text.empty() ? "error " + std::to_string(error.value()) : std::string(utf8.begin(), utf8.end());
}

} // namespace cyclesight
