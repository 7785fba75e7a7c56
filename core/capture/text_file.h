#pragma once

#include <QByteArray>
#include <QStringDecoder>

#include <functional>

namespace cyclesight {

/// Gives a file's bytes in pieces, and then an empty one.
using FilePieces = std::function<QByteArray()>;

/// A file that starts with a byte-order mark, as UTF-8 without one. Any other comes as it is.
FilePieces asUtf8(const QByteArray &head, FilePieces rest);

/// Where the JSON of a Chrome trace begins, if the text is one: at its start, or after a terminal program's heading.
std::optional<qsizetype> startOfTrace(const QByteArray &text);

/// The trace alone, without what a terminal program put around and before its lines.
FilePieces traceText(const QByteArray &head, qsizetype start, FilePieces rest);

} // namespace cyclesight
