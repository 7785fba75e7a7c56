#include "decoders/console/csv_report_parser.h"

#include "decoders/console/console_line.h"

#include <QObject>
#include <QRegularExpression>

namespace cyclesight::console {
namespace {

constexpr qsizetype minSeparators = 3;

/// A quote that is not doubled ends a quoted cell only before a separator, since firmware prints names as they are.
QStringList cellsOf(const QString &line, char separator)
{
    QStringList cells{QString()};
    enum class Place : std::uint8_t { Start, Plain, Quoted, AfterQuote } place = Place::Start;
    for (const QChar character : line) {
        if (character == separator && place != Place::Quoted) {
            cells.append(QString());
            place = Place::Start;
            continue;
        }
        cells.back() += character;
        if (character == '"' && place != Place::Plain) {
            place = place == Place::Quoted ? Place::AfterQuote : Place::Quoted;
        } else if (!character.isSpace()) {
            place = place == Place::Start || place == Place::Plain ? Place::Plain : Place::Quoted;
        }
    }
    for (QString &cell : cells) {
        cell = cell.trimmed();
        if (cell.startsWith('"')) {
            cell = cell.mid(1, cell.size() > 1 && cell.endsWith('"') ? cell.size() - 2 : -1).replace("\"\"", "\"");
        }
    }
    return cells;
}

/// Our probe, like a spreadsheet, guards a name that looks like a formula.
QString withoutFormulaGuard(const QString &name)
{
    static const QRegularExpression guard(R"(^'(?= *[-=+@\t]))");
    return QString(name).remove(guard);
}

} // namespace

bool CsvReportParser::readHeading(const QString &line)
{
    static const QRegularExpression keyword("call.?count", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression notLetters("[^a-z]");
    if (!line.contains(keyword)) {
        return false;
    }
    for (const char separator : {',', ';', '\t', '|'}) {
        const QStringList columns = cellsOf(line.toLower(), separator).replaceInStrings(notLetters, "");
        if (columns.contains("name") && columns.contains("callcount") && columns.contains("mincycles") &&
            columns.contains("maxcycles")) {
            m_separator = separator;
            m_columnCount = columns.size();
            m_columns.clear();
            for (qsizetype place = columns.size() - 1; place >= 0; --place) {
                m_columns[columns[place]] = place;
            }
            return true;
        }
    }
    return false;
}

std::optional<CounterFigures> CsvReportParser::rowOf(const QStringList &cells) const
{
    const auto cell = [&](const char *column) { return cells.value(m_columns.value(column, -1)); };
    const std::optional<std::uint64_t> calls = wholeNumber(cell("callcount"));
    const std::optional<std::uint64_t> total = wholeNumber(cell("totalcycles"));
    const std::optional<std::uint64_t> mean =
        !m_columns.contains("avgcycles") && total && calls > 0U ? *total / *calls : wholeNumber(cell("avgcycles"));
    const std::optional<std::uint64_t> min = wholeNumber(cell("mincycles"));
    const std::optional<std::uint64_t> max = wholeNumber(cell("maxcycles"));
    // A spreadsheet rounds a long total to 1.03E+10; the mean then tells more.
    const bool totalIsUsable =
        total || !m_columns.contains("totalcycles") || cell("totalcycles").contains(u"E+", Qt::CaseInsensitive);
    if (!calls || !mean || !min || !max || !totalIsUsable || cell("name").isEmpty()) {
        return std::nullopt;
    }
    CounterFigures row{withoutFormulaGuard(cell("name")), *calls, *mean, *min, *max, total};
    if (const double microseconds = cell("avgtimeus").replace(u',', u'.').toDouble(); microseconds > 0) {
        row.meanMicroseconds = microseconds;
    }
    return row.calls == 0 || row.isConsistent() ? std::optional(row) : std::nullopt;
}

bool CsvReportParser::mayBeRow(std::string_view line) const
{
    return !m_columns.isEmpty() && std::ranges::count(line, m_separator) >= minSeparators;
}

void CsvReportParser::read(const QString &line, ParsedItems &found)
{
    if (readHeading(line)) {
        found.emplace_back(ReportStart{});
        return;
    }
    if (line.contains(u"CallCount", Qt::CaseInsensitive) && line.contains(u"Cycles", Qt::CaseInsensitive)) {
        m_columns.clear();
        found.emplace_back(
            Problem{QObject::tr("a CSV report needs the columns Name, CallCount, MinCycles and MaxCycles.")});
        return;
    }
    if (m_columns.isEmpty() || line.count(QChar::fromLatin1(m_separator)) < minSeparators) {
        return;
    }
    QStringList cells = cellsOf(line, m_separator);
    if (cells.contains("lu")) {
        found.emplace_back(Problem{QObject::tr("newlib-nano printed \"lu\" for a total, and every CSV column after it "
                                               "is wrong. Print the JSON report instead, or link with full newlib.")});
        return;
    }
    if (line.count(u'"') % 2 != 0 && cells.size() == m_columnCount) {
        found.emplace_back(Problem{QObject::tr("a quoted name runs over several lines, so its CSV row is left out.")});
        return;
    }
    // Firmware does not quote a name with commas, so the name takes in cells until the figures agree with each other.
    const qsizetype nameColumn = m_columns.value("name");
    const auto numbers =
        std::ranges::count_if(cells, [](const QString &cell) { return wholeNumber(cell).has_value(); });
    for (qsizetype joined = 0;; ++joined) {
        if (const std::optional<CounterFigures> row = rowOf(cells)) {
            if (row->calls != 0) {
                found.emplace_back(*row);
            }
            return;
        }
        if (cells.size() <= m_columnCount || joined > 100) {
            break;
        }
        cells.removeAt(nameColumn + 1);
        cells[nameColumn] = line.section(QChar::fromLatin1(m_separator), nameColumn, nameColumn + joined + 1).trimmed();
    }
    if (numbers >= minSeparators && cells.size() + 2 >= m_columnCount && !line.contains(u"\":")) {
        found.emplace_back(Problem{
            QObject::tr("the CSV row of \"%1\" is garbled or its figures contradict each other, so it is left out.")
                .arg(cells.value(nameColumn))});
    }
}

} // namespace cyclesight::console
