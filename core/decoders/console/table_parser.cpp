#include "decoders/console/table_parser.h"

#include "decoders/console/console_line.h"

#include <QObject>
#include <QRegularExpression>

namespace cyclesight::console {
namespace {

/// The match has the name, calls, mean, min and max as its first five groups.
ParsedItem counterRowOf(const QRegularExpressionMatch &match)
{
    bool allFit = true;
    const auto number = [&](auto group) {
        const std::optional<std::uint64_t> whole = wholeNumber(match.captured(group));
        allFit = allFit && (whole || match.capturedLength(group) == 0);
        return whole.value_or(0);
    };
    CounterFigures row{match.captured(1).trimmed(), number(2), number(3), number(4), number(5)};
    if (const double microseconds = match.captured("us").toDouble(); microseconds > 0) {
        row.meanMicroseconds = microseconds;
    }
    if (!match.captured("share").isEmpty()) {
        row.share = match.captured("share").toDouble() / 100;
    }
    row.misses = number("misses");
    if (!allFit || !row.isConsistent()) {
        return Problem{
            QObject::tr("the figures of \"%1\" contradict each other, so that row is left out.").arg(row.name)};
    }
    return row;
}

} // namespace

bool TableParser::readHeading(const QString &line, ParsedItems &found)
{
    static const QRegularExpression banner(R"(^\s*(?:║|\[PERF\]).*CPU\D{0,12}(\d{1,6}(?:\.\d+)?) ?MHz)");
    static const QRegularExpression restart(R"(^\s*\[PERF\].*(?:已初始化|所有.*重置))");
    static const QRegularExpression boxHeading(R"(^\s*│\s*名称\s*│\s*调用[^│]*│\s*平均[^│]*│\s*最小[^│]*│\s*最大)");
    static const QRegularExpression ownTitle(R"(^Performance report: (\d{1,18}(?:\.\d+)?) us at (\d{1,12}) Hz$)");
    if (line.contains(restart)) {
        found.emplace_back(Restart{});
    }
    if (const QRegularExpressionMatch rate = banner.match(line); rate.hasMatch()) {
        found.emplace_back(
            PrintedClockRate{static_cast<std::uint64_t>(std::llround(rate.captured(1).toDouble() * 1e6))});
    } else if (line.contains(boxHeading)) {
        m_table = Table::Box;
        found.emplace_back(ReportStart{});
    } else if (const QRegularExpressionMatch title = ownTitle.match(line); title.hasMatch()) {
        m_table = Table::OwnCounters;
        found.emplace_back(PrintedClockRate{title.captured(2).toULongLong()});
        found.emplace_back(ReportStart{title.captured(1).toDouble() / 1e6});
    } else {
        return false;
    }
    return true;
}

bool TableParser::mayBeRow(std::string_view line) const
{
    const bool endsInMisses = !line.empty() && (line.back() == '-' || (line.back() >= '0' && line.back() <= '9'));
    return m_table == Table::Box || (m_table == Table::OwnCounters && endsInMisses);
}

bool TableParser::read(const QString &line, ParsedItems &found)
{
    static const QRegularExpression boxRow(
        R"(^\s*│(.+?)│\s*(\d+)\s*│\s*(\d+)\s*│\s*(\d+)\s*│\s*(\d+)\s*│\s*(?<us>[\d.]*))");
    static const QRegularExpression ownRow(
        R"(^(.*?\S) +(\d+) +(\d+) +(\d+) +(\d+) +(?<us>\d+\.\d\d) +(?:(?<share>\d+\.\d)|-) +(?:(?<misses>\d+)|-)$)");
    if (line.isEmpty() || line.size() > longestRow || readHeading(line, found)) {
        return false;
    }
    const QRegularExpression *counterRow = m_table == Table::Box           ? &boxRow
                                           : m_table == Table::OwnCounters ? &ownRow
                                                                           : nullptr;
    if (const QRegularExpressionMatch row = counterRow != nullptr ? counterRow->match(line) : QRegularExpressionMatch();
        row.hasMatch()) {
        found.push_back(counterRowOf(row));
        return true;
    }
    if (m_table == Table::Box && line.count(u'│') >= 3) {
        found.emplace_back(Problem{QObject::tr("a row of the table is garbled, and is left out.")});
    } else if (line.contains(u'└')) {
        m_table = Table::None;
    }
    return false;
}

} // namespace cyclesight::console
