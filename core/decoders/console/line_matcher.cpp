#include "decoders/console/line_matcher.h"

#include "decoders/console/console_line.h"
#include "decoders/console/parsed_items.h"
#include "decoders/patterns/pattern_file.h"

#include <array>

namespace cyclesight::console {

LineMatch LineMatcher::firstMatch(const LinePatterns &patterns, std::string_view text) const
{
    for (const auto &[pattern, isHeading] : patterns.find(text)) {
        if (isHeading || pattern->kind == LinePattern::Kind::Ignored) {
            return {pattern, isHeading};
        }
        if (!pattern->heading || pattern == m_belowHeading) {
            LineMatch match{pattern};
            if (pattern->each) {
                match.items = pattern->each->fieldsOfEach(text);
            } else {
                match.items.push_back(pattern->line.fieldsOf(text));
            }
            return match;
        }
    }
    return {};
}

LineMatch LineMatcher::match(std::string_view line)
{
    line = withoutIndent(line);
    if (line.empty()) {
        return {};
    }
    LineMatch found;
    if (std::ssize(line) <= longestRow) {
        const LoggedLine logged = splitLogPrefix(line);
        const std::array texts{logged.message, logged.fromTag, line};
        for (const LinePatterns *patterns : {m_own, &builtInPatterns()}) {
            // Only a user's pattern can describe the whole prefix.
            const std::size_t tries = patterns == nullptr ? 0 : patterns == m_own ? texts.size() : texts.size() - 1;
            for (std::size_t index = 0; index < tries && found.pattern == nullptr; ++index) {
                if (index == 0 || texts[index].size() != texts[index - 1].size()) {
                    found = firstMatch(*patterns, texts[index]);
                    found.tag = index == 0 ? logged.tag : "";
                }
            }
        }
    }
    if (found.isHeading) {
        m_belowHeading = found.pattern;
    }
    const bool inTable = found.pattern != nullptr && found.pattern->heading;
    m_otherLines = inTable ? 0 : std::min(m_otherLines + (found.pattern == nullptr ? 1 : 0), maxLinesInsideTable + 1);
    if (m_otherLines > maxLinesInsideTable) {
        m_belowHeading = nullptr;
    }
    return found;
}

} // namespace cyclesight::console
