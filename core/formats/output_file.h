#pragma once

#include <filesystem>
#include <string_view>

namespace cyclesight {

/// Replaces `file` whole or, with an InputError, not at all.
void writeOutputFile(const std::filesystem::path &file, std::string_view content);

} // namespace cyclesight
