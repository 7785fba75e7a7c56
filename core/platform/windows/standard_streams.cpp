#include "platform/standard_streams.h"

#include "platform/windows/handles.h"

#include <QString>

#include <algorithm>
#include <mutex>

namespace cyclesight {
namespace {

bool isConsole(HANDLE stream)
{
    DWORD mode = 0;
    return GetConsoleMode(stream, &mode) != 0;
}

std::wstring wideText(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text)).toStdWString();
}

/// A console would read bytes in its own code page, so it gets UTF-16.
std::error_code writeToStream(HANDLE stream, std::string_view text)
{
    DWORD written = 0;
    if (isConsole(stream)) {
        const std::wstring wide = wideText(text);
        return WriteConsoleW(stream, wide.data(), wide.size(), &written, nullptr) != 0 ? std::error_code()
                                                                                       : lastError();
    }
    for (; !text.empty(); text.remove_prefix(written)) {
        if (WriteFile(stream, text.data(), std::min<std::size_t>(text.size(), 1 << 20), &written, nullptr) == 0) {
            return lastError();
        }
    }
    return {};
}

struct UnseenErrors {
    std::mutex mutex;
    std::string text;

    ~UnseenErrors() { MessageBoxW(nullptr, wideText(text).c_str(), L"Cyclesight", MB_ICONERROR); }
};

} // namespace

std::error_code writeToOutput(std::string_view text)
{
    return writeToStream(GetStdHandle(STD_OUTPUT_HANDLE), text);
}

void writeToErrors(std::string_view text)
{
    if (HANDLE stream = GetStdHandle(STD_ERROR_HANDLE); GetFileType(stream) != FILE_TYPE_UNKNOWN) {
        writeToStream(stream, text);
        return;
    }
    static UnseenErrors unseen;
    const std::lock_guard lock(unseen.mutex);
    unseen.text += text;
}

bool errorsGoToTerminal()
{
    return isConsole(GetStdHandle(STD_ERROR_HANDLE));
}

} // namespace cyclesight
