#pragma once

#include "decoders/patterns/line_patterns.h"

namespace cyclesight {

struct PreviewedLine {
    QString line;
    QString pattern; ///< Its title.
    QString reading; ///< The fields as they matched, or why they cannot be used.
    bool usable = true;
};

/// The lines of `text` that a pattern takes figures from. `own` may be null.
std::vector<PreviewedLine> previewPatterns(const LinePatterns *own, const QString &text);

} // namespace cyclesight
