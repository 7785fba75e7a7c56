#include "analysis/system/console.h"

#include "store/read/stream.h"

#include <QRegularExpression>

namespace cyclesight {
namespace {

std::string withoutColourCodes(const std::string &text)
{
    static const QRegularExpression escape(QStringLiteral("\\x1b\\[[0-9;?]*[ -/]*[@-~]"));
    return text.find('\x1b') == std::string::npos ? text : QString::fromStdString(text).remove(escape).toStdString();
}

} // namespace

std::vector<Line> readLines(const Session &session, std::uint64_t first, std::uint64_t count)
{
    const std::uint64_t all = session.status().lines;
    // Lines that were trimmed stay empty, so that the others keep their numbers.
    std::vector<Line> lines(std::min(count, all - std::min(first, all)));
    linesOf(session).forEachNumbered(first, first + lines.size(), [&](const Line &line, std::uint64_t number) {
        lines[number - first] = {line.at, withoutColourCodes(line.text), line.logged};
    });
    return lines;
}

std::vector<std::uint64_t> findLines(const Session &session, const QString &text, std::uint64_t first)
{
    std::vector<std::uint64_t> numbers;
    linesOf(session).forEachNumbered(first, UINT64_MAX, [&](const Line &line, std::uint64_t number) {
        if (QString::fromStdString(withoutColourCodes(line.text)).contains(text, Qt::CaseInsensitive)) {
            numbers.push_back(number);
        }
    });
    return numbers;
}

std::uint64_t lineAt(const Session &session, Seconds moment)
{
    return linesOf(session).firstAtOrAfter(moment);
}

} // namespace cyclesight
