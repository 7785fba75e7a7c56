#pragma once

#include "model/log_formats.h"
#include "model/records.h"

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace cyclesight {

class ElfFile;

/// The ELF section where PERF_LOG puts its formats. Its size is the build mark.
constexpr std::string_view logFormatsSection = "perf_log_formats";

/// Firmware without PERF_LOG has no formats. Throws InputError if the file is damaged.
LogFormats logFormatsIn(const ElfFile &elf);

/// From the firmware's ELF file or from the JSON below; the content decides. Throws InputError or Cancelled.
LogFormats readLogFormats(const std::filesystem::path &path);

/// A dictionary that can be handed on without the firmware.
std::string logFormatsAsJson(const LogFormats &formats);

/// Tells the user why log lines have no text.
std::string otherBuildMessage();

/// Turns the log records of one build of a firmware into text.
class LogDictionary {
public:
    explicit LogDictionary(const LogFormats &formats);

    /// `buildMark` is the one that the board sent with the line, if it is known. A line of another build has no text.
    /// Any number of threads may call this at once.
    std::optional<std::string> textOf(std::optional<std::uint64_t> buildMark, std::uint32_t format,
                                      std::span<const std::uint32_t> arguments) const;

    /// Fills in the text of one stream's PERF_LOG lines, and remembers its build mark. For one thread.
    /// Lines of another build stay empty, and the result is then `otherBuildMessage`.
    [[nodiscard]] std::optional<std::string> restore(Records &records);

private:
    std::uint64_t m_buildMark = 0;
    std::map<std::uint32_t, std::string> m_formats; ///< By hash.
    std::optional<std::uint64_t> m_streamMark;
};

} // namespace cyclesight
