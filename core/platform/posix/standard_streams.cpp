#include "platform/standard_streams.h"

#include <cerrno>
#include <cstdio>
#include <unistd.h>

namespace cyclesight {

std::error_code writeToOutput(std::string_view text)
{
    const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    return {written ? 0 : errno, std::generic_category()};
}

void writeToErrors(std::string_view text)
{
    std::fwrite(text.data(), 1, text.size(), stderr);
}

bool errorsGoToTerminal()
{
    return ::isatty(STDERR_FILENO) == 1;
}

} // namespace cyclesight
