#pragma once

#include "decoders/patterns/line_patterns.h"

namespace cyclesight::console {

struct LineMatch {
    const LinePattern *pattern = nullptr; ///< Null if none matches.
    bool isHeading = false;
    std::string_view tag;          ///< From the line's log prefix, if that was skipped.
    std::vector<LineFields> items; ///< One, unless the pattern has `each`. None for a heading or an ignored line.
};

/// Finds the pattern for each undecorated line of one console: the user's before those built in, and with or without a
/// log prefix. It remembers headings, so the lines must come in their order.
class LineMatcher {
public:
    /// `own` may be null, and must outlive the matcher and its matches.
    explicit LineMatcher(const LinePatterns *own = nullptr) : m_own(own) {}

    LineMatch match(std::string_view line);

private:
    LineMatch firstMatch(const LinePatterns &patterns, std::string_view text) const;

    const LinePatterns *m_own;
    const LinePattern *m_belowHeading = nullptr;
    int m_otherLines = 0; ///< Since that heading or its last row.
};

} // namespace cyclesight::console
