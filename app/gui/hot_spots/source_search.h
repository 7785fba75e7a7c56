#pragma once

#include <QString>

/// Where a marker or a log line is in a source file. The board sends no address with them, so they are found by their
/// text.
namespace cyclesight {

struct SourceMatch {
    int line = 0;
    qsizetype certainty = 0; ///< 0 if nothing was found. Of several files, the one with the highest is meant.
};

/// A call of the probe that starts the counter. Failing that, a function marker in a function of that name, and then
/// any string with the name.
SourceMatch findMarker(const QString &source, const QString &counter);
/// The format of a log or print call that can give that text. The one with the most fixed characters wins.
SourceMatch findLogCall(const QString &source, const QString &text);

} // namespace cyclesight
