#pragma once

#include "model/swo_settings.h"

#include <QString>

#include <optional>

namespace cyclesight {

struct WindowOptions {
    QString input; ///< A SOURCE or a FILE; empty for the start page.
    std::optional<int> baud;
    QString logDictionary; ///< An ELF or JSON file that restores the text of PERF_LOG; may be empty.
    std::optional<SwoSettings> swo{};
    QString patterns; ///< A file of the user's patterns for console text; may be empty.
    bool sinceBoot = false;
};

} // namespace cyclesight
