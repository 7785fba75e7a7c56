#include "capture/text_file.h"

#include "decoders/console/console_line.h"

#include <QRegularExpression>

namespace cyclesight {
namespace {

FilePieces startingWith(QByteArray head, FilePieces rest)
{
    return [head = std::move(head), rest = std::move(rest)]() mutable {
        return head.isEmpty() ? rest() : std::exchange(head, {});
    };
}

/// Frames end in zeros. So does the text of a file that a crash left, but nothing follows those.
bool holdsFrames(const QByteArray &bytes)
{
    const qsizetype zero = bytes.indexOf('\0');
    return zero >= 0 && bytes.count('\0') != bytes.size() - zero;
}

QByteArray undecoratedLines(const QByteArray &lines)
{
    QStringList plain = QString::fromUtf8(lines).split(u'\n');
    std::ranges::transform(plain, plain.begin(), console::undecorated);
    return plain.join(u'\n').toUtf8();
}

} // namespace

FilePieces asUtf8(const QByteArray &head, FilePieces rest)
{
    const std::optional<QStringConverter::Encoding> encoding = QStringConverter::encodingForData(head);
    if (!encoding || encoding == QStringConverter::Utf8) {
        return startingWith(head.mid(encoding ? 3 : 0), std::move(rest));
    }
    return [decoder = std::make_shared<QStringDecoder>(*encoding),
            encoder = std::make_shared<QStringEncoder>(QStringConverter::Utf8),
            bytes = startingWith(head, std::move(rest))] {
        QByteArray text;
        for (QByteArray piece; text.isEmpty() && !(piece = bytes()).isEmpty();) {
            text = encoder->encode(QString(decoder->decode(piece)));
        }
        return text;
    };
}

std::optional<qsizetype> startOfTrace(const QByteArray &text)
{
    static const QRegularExpression opening(R"(^\s*(?:\[\s*(?:\{|\]\s*$|$)|\{\s*(?:"|$)))");
    static const QRegularExpression clue(R"re("(?:traceEvents|ph)"\s*:)re");
    const QString all = QString::fromUtf8(text);
    if (all.contains(u"\"performance_report\"") || holdsFrames(text)) {
        return std::nullopt;
    }
    // What precedes the list of events can be long, so a file that is JSON from its first byte needs no further clue.
    static const QRegularExpression wholeJson(R"(^\s*(?:\[\s*(?:\{|\]\s*$)|\{\s*"))");
    static const QRegularExpression report("call.?count|Profiling \"|Performance report|│",
                                           QRegularExpression::CaseInsensitiveOption);
    if (!all.contains(clue) && (!all.contains(wholeJson) || all.contains(report))) {
        return std::nullopt;
    }
    for (qsizetype start = 0; start < text.size();) {
        const qsizetype end = text.indexOf('\n', start) < 0 ? text.size() : text.indexOf('\n', start) + 1;
        if (console::undecorated(QString::fromUtf8(text.mid(start, end - start))).contains(opening)) {
            return start;
        }
        start = end;
    }
    return std::nullopt;
}

FilePieces traceText(const QByteArray &head, qsizetype start, FilePieces rest)
{
    // Blank lines stand in for the heading, so that an error names the right line.
    const QByteArray text = QByteArray(head.left(start).count('\n'), '\n') + head.mid(start);
    const QString firstLine = QString::fromUtf8(head.mid(start, 200)).section(u'\n', 0, 0);
    FilePieces pieces = startingWith(text, std::move(rest));
    if (firstLine.startsWith(console::undecorated(firstLine)) && !head.contains('\x1b')) {
        return pieces;
    }
    return [pieces, unfinished = QByteArray()]() mutable {
        for (QByteArray piece; !(piece = pieces()).isEmpty();) {
            unfinished += piece;
            if (const qsizetype end = unfinished.lastIndexOf('\n') + 1; end != 0) {
                return undecoratedLines(std::exchange(unfinished, unfinished.mid(end)).left(end));
            }
        }
        return undecoratedLines(std::exchange(unfinished, {}));
    };
}

} // namespace cyclesight
