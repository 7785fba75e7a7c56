#pragma once

#include "model/swo_settings.h"
#include "store/read/session.h"

#include <functional>
#include <stop_token>

namespace cyclesight {

class LinePatterns;

struct OpenOptions {
    std::stop_token stop;
    /// Called on the reading thread, for each block. A pipe has no total.
    std::function<void(std::uint64_t bytesRead, std::optional<std::uint64_t> bytesTotal)> progress;
    /// An ELF or JSON file with the text of PERF_LOG, for a raw capture. A session has the text it was recorded with.
    std::filesystem::path dictionary;
    /// Called if the file is a session. An ELF file then still names its samples, if it has any.
    std::function<void(bool namesSamples)> openedSession;
    std::optional<SwoSettings> swo{};               ///< Set if the bytes are SWO. A session opens as it is.
    std::shared_ptr<const LinePatterns> patterns{}; ///< The user's own for console text. A session has no use for them.
};

/// Opens a FILE by its content: a session as it is, and any other format into a temporary session. "-" is standard
/// input. It can take long, so a window calls it on another thread. Throws InputError, or Cancelled after a stop.
Session openFile(const std::filesystem::path &file, const OpenOptions &options = {});

} // namespace cyclesight
