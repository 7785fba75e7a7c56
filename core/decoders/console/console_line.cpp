#include "decoders/console/console_line.h"

#include <QRegularExpression>

namespace cyclesight::console {

QString undecorated(QString line)
{
    static const QRegularExpression colour(R"(\x1b(?:\[[0-9;?]*[ -/]*[@-~]|[()][A-Z0-9])|\x{FEFF})");
    static const QRegularExpression stamp(
        R"(^(?:(?:)"
        R"(\[(?:[A-Z][a-z]{2} ){0,2} *\d[-\d/:., T+Z]*(?:[AP]M| \d{4})?\]:?)" // [12:00:01.5], [  3.20]
        R"(|\(?(?:\d{2,4}[-/.]\d\d[-/.]\d{2,4}[ T])?\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?:Z|[+-]\d\d:?\d\d)?\)?(?: ?(?:->|[>:|]))?)"
        R"(|\d\d>)" // RTT Viewer's channel
        R"()(?:[ \t]|$|(?<=\]))){1,2})");
    if (line.contains(u'\x1b') || line.contains(u'\uFEFF')) {
        line.remove(colour);
    }
    // Text that went through a web page or a chat has these for spaces.
    line.replace(QChar::Nbsp, u' ');
    if (!line.isEmpty() && (line.front().isDigit() || line.front() == u'[' || line.front() == u'(')) {
        line.remove(stamp);
    }
    while (!line.isEmpty() && line.back().isSpace()) {
        line.chop(1);
    }
    return line;
}

std::optional<std::uint64_t> wholeNumber(const QString &text)
{
    static const QRegularExpression form(
        R"(^(\d{1,3}(?:([.,' \x{A0}\x{202F}\x{2019}])\d{3})(?:\2\d{3})*|\d+)(?:[.,]0+)?$)");
    const QRegularExpressionMatch match = form.match(text.trimmed());
    bool fits = false;
    const qulonglong number = match.captured(1).remove(match.captured(2)).toULongLong(&fits);
    return fits && number < std::uint64_t{1} << 62 ? std::optional<std::uint64_t>(number) : std::nullopt;
}

} // namespace cyclesight::console
