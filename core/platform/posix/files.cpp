#include "platform/files.h"

namespace cyclesight {

void allowRenamingOfOpenDatabases() {}

std::error_code removeFile(const std::filesystem::path &file)
{
    std::error_code error;
    std::filesystem::remove(file, error);
    return error;
}

std::error_code replaceFile(const std::filesystem::path &file, const std::filesystem::path &target)
{
    std::error_code error;
    std::filesystem::rename(file, target, error);
    return error;
}

bool isHeldOpenElsewhere(const std::filesystem::path & /*file*/)
{
    return false;
}

std::string systemErrorText(std::error_code error)
{
    return error.message();
}

} // namespace cyclesight
