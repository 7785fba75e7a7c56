#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace cyclesight {

/// Replaces `file` whole or, with an InputError, not at all.
void writeOutputFile(const std::filesystem::path &file, std::string_view content);

using OutputPiece = std::function<void(std::string_view piece)>;
/// The same for content too large to hold: `produce` hands it over piece by piece.
void writeOutputFile(const std::filesystem::path &file, const std::function<void(const OutputPiece &)> &produce);

} // namespace cyclesight
