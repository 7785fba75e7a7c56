#include "platform/input_stream.h"

#include "platform/devices.h"
#include "platform/paths.h"
#include "platform/windows/handles.h"

#include <array>
#include <atomic>

namespace cyclesight {

InputStream::InputStream(const std::filesystem::path &file) : m_file(file)
{
    HANDLE handle = nullptr;
    if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
        // Windows would only say that access is denied.
        fail(std::make_error_code(std::errc::is_a_directory));
    } else if (file == "-") {
        DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &handle, 0, FALSE,
                        DUPLICATE_SAME_ACCESS);
    } else {
        handle = openShared(file, GENERIC_READ).release();
    }
    if (handle == nullptr) {
        fail(lastError());
    }
    m_handle = reinterpret_cast<std::intptr_t>(handle);
    if (LARGE_INTEGER size; GetFileType(handle) == FILE_TYPE_DISK && GetFileSizeEx(handle, &size) != 0) {
        m_size = size.QuadPart;
    }
}

InputStream::~InputStream()
{
    CloseHandle(reinterpret_cast<HANDLE>(m_handle));
}

QByteArray InputStream::read(const std::stop_token &stop)
{
    auto *const handle = reinterpret_cast<HANDLE>(m_handle);
    std::atomic<bool> reading = false;
    // Again and again, because the first time may come just before the read begins.
    const std::stop_callback cancel(stop, [&] {
        for (; reading; Sleep(1)) {
            CancelIoEx(handle, nullptr);
        }
    });
    std::array<char, 32 * 1024> block{};
    DWORD count = 0;
    reading = true;
    bool succeeded = true;
    // A pipe passes on a write of no bytes. That is not its end while it still has a writer.
    while (!stop.stop_requested()) {
        succeeded = ReadFile(handle, block.data(), block.size(), &count, nullptr) != 0;
        if (!succeeded || count != 0 || PeekNamedPipe(handle, nullptr, 0, nullptr, nullptr, nullptr) == 0) {
            break;
        }
    }
    const std::error_code error = lastError();
    reading = false;
    if (!succeeded && error.value() != ERROR_BROKEN_PIPE && error.value() != ERROR_OPERATION_ABORTED) {
        fail(error);
    }
    return {block.data(), static_cast<qsizetype>(count)};
}

bool InputStream::ready() const
{
    auto *const handle = reinterpret_cast<HANDLE>(m_handle);
    if (GetFileType(handle) != FILE_TYPE_PIPE) {
        return m_size.has_value();
    }
    DWORD waiting = 0;
    return PeekNamedPipe(handle, nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting != 0;
}

bool isSameFile(const std::filesystem::path &input, const std::filesystem::path &file)
{
    // Opening a port resets some boards.
    if (namesPort(fromPath(input))) {
        return false;
    }
    std::filesystem::path name = input;
    if (input == "-") {
        std::wstring found(32'768, L'\0');
        found.resize(GetFinalPathNameByHandleW(GetStdHandle(STD_INPUT_HANDLE), found.data(), found.size(), 0));
        name = found;
    }
    const OwnedHandle first = openShared(name, 0);
    const OwnedHandle second = openShared(file, 0);
    BY_HANDLE_FILE_INFORMATION one{};
    BY_HANDLE_FILE_INFORMATION other{};
    return first && second && GetFileInformationByHandle(first.get(), &one) != 0 &&
           GetFileInformationByHandle(second.get(), &other) != 0 &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber && one.nFileIndexHigh == other.nFileIndexHigh &&
           one.nFileIndexLow == other.nFileIndexLow;
}

} // namespace cyclesight
