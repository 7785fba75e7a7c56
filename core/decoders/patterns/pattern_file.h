#pragma once

#include "decoders/patterns/line_patterns.h"

#include <filesystem>

namespace cyclesight {

/// `title` names the text in messages. Throws InputError, which names the line.
std::shared_ptr<const LinePatterns> patternsFromToml(const QString &text, const QString &title);

/// The text of a pattern file, in any encoding that has a byte-order mark, or else UTF-8. Throws InputError.
QString readPatternText(const std::filesystem::path &file);
/// Null for an empty path. Throws InputError.
std::shared_ptr<const LinePatterns> readPatterns(const std::filesystem::path &file);

/// Those of resources/patterns/built_in.toml.
const LinePatterns &builtInPatterns();

} // namespace cyclesight
