#pragma once

#include <filesystem>
#include <string>
#include <system_error>

/// Removing and renaming files that may be open. Whoever has the old file open goes on reading it, as on POSIX. On
/// Windows that works only if they allowed it when they opened the file, as this program does and most others do not.
namespace cyclesight {

/// Call it before SQLite opens a file.
void allowRenamingOfOpenDatabases();

/// The name is free at once. A missing file is no error.
std::error_code removeFile(const std::filesystem::path &file);

/// Renames `file`, in place of what is at `target`. If that fails, as it does across disks, both stay as they were.
std::error_code replaceFile(const std::filesystem::path &file, const std::filesystem::path &target);

/// Whether the file cannot be replaced because another program has it open.
bool isHeldOpenElsewhere(const std::filesystem::path &file);

/// In UTF-8, without a full stop.
std::string systemErrorText(std::error_code error);

} // namespace cyclesight
