#pragma once

#include "model/records.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cyclesight {

/// The PERF_LOG formats of one build of a firmware.
struct LogFormats {
    std::uint64_t buildMark = 0;
    std::vector<std::string> formats;
};

/// From the firmware's ELF file or from the JSON below; the content decides. Firmware without PERF_LOG has no formats.
/// Throws InputError.
LogFormats readLogFormats(const std::filesystem::path &path);

/// A dictionary that can be handed on without the firmware.
std::string logFormatsAsJson(const LogFormats &formats);

/// Restores the text of one stream's log lines. For one thread.
class LogDictionary {
public:
    explicit LogDictionary(const LogFormats &formats);

    /// Fills in Log::text. Lines of another build keep an empty text, and the result then says so, for the user.
    [[nodiscard]] std::optional<std::string> restore(Records &records);

private:
    std::uint64_t m_buildMark = 0;
    std::map<std::uint32_t, std::string> m_formats; ///< By hash.
    bool m_otherBuild = false;
};

} // namespace cyclesight
