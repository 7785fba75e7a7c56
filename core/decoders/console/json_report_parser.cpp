#include "decoders/console/json_report_parser.h"

#include "decoders/console/console_line.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QObject>
#include <QRegularExpression>

namespace cyclesight::console {
namespace {

QString unescapedName(const QString &quoted)
{
    const QJsonArray parsed = QJsonDocument::fromJson(("[\"" + quoted + "\"]").toUtf8()).array();
    return parsed.size() == 1 ? parsed.first().toString() : quoted;
}

} // namespace

void JsonReportParser::read(const QString &line, ParsedItems &found)
{
    // Without a bound, each name that never ends would be followed to the end of the line.
    static const QRegularExpression token(R"re("name"\s*:\s*"(?<name>.{0,)re" + QString::number(longestRow) +
                                          R"re(}?)"(?=\s*+(?:,\s*+(?:"[a-z_]++"\s*+:|$)|\}\s*+(?:[,\]]|$)|$)))re"
                                          R"re(|"(?<key>[a-z_]+)"\s*:\s*(?<value>[^,{}\[\]\s]*)|[{}])re");
    static const QRegularExpression partOfJson(R"(^\s*(?:["{}\],]|\[\s*(?:\{|$)))");
    if (!line.contains(u"\"performance_report\"") && !(m_inReport && line.contains(partOfJson))) {
        return;
    }
    for (const QRegularExpressionMatch &match : token.globalMatch(line)) {
        const QString key = match.captured("key");
        if (key == u"performance_report") {
            finish(found);
            m_inReport = true;
        } else if (!m_inReport) {
            continue;
        } else if (key == u"cpu_freq_mhz") {
            const double megahertz = match.captured("value").remove(u'"').toDouble();
            m_rate = megahertz > 0 && megahertz < 1e6
                         ? std::optional(PrintedClockRate{static_cast<std::uint64_t>(std::llround(megahertz * 1e6))})
                         : std::nullopt;
        } else if (match.capturedStart("name") >= 0) {
            m_fields["name"] = unescapedName(match.captured("name"));
        } else if (key == u"name") {
            m_fields.remove(key);
        } else if (!key.isEmpty()) {
            m_fields[key] = match.captured("value").remove(u'"');
        } else if (match.capturedView() == u"{") {
            ++m_depth;
            m_fields.clear();
        } else if (--m_depth == 1) {
            endCounter();
        } else if (m_depth <= 0) {
            endReport(found);
        }
    }
}

void JsonReportParser::endCounter()
{
    const auto number = [this](const char *key) { return wholeNumber(m_fields.value(key)); };
    const std::optional<std::uint64_t> calls = number("call_count");
    const std::optional<std::uint64_t> total = number("total_cycles");
    const std::optional<std::uint64_t> mean =
        total && calls > 0U && !m_fields.contains("avg_cycles") ? *total / *calls : number("avg_cycles");
    const std::optional<std::uint64_t> min = number("min_cycles");
    const std::optional<std::uint64_t> max = number("max_cycles");
    const CounterFigures row{m_fields.value("name"), calls.value_or(0), mean.value_or(0),
                             min.value_or(0),        max.value_or(0),   total};
    if (m_fields.value("total_cycles") == u"lu") {
        m_rows.emplace_back(Problem{QObject::tr("newlib-nano printed \"lu\" for the totals, so they are estimated from "
                                                "the means. Link with full newlib, or use Cyclesight's probe.")});
    }
    if (!row.name.isEmpty() && mean && min && max && row.isConsistent()) {
        m_rows.emplace_back(row);
    } else if (calls != 0U) {
        m_rows.emplace_back(
            Problem{QObject::tr("the JSON report's counter \"%1\" is garbled, and is left out.").arg(row.name)});
    }
    m_fields.clear();
}

void JsonReportParser::endReport(ParsedItems &found)
{
    if (m_rate) {
        found.emplace_back(*m_rate);
    }
    found.emplace_back(ReportStart{});
    found.insert(found.end(), m_rows.begin(), m_rows.end());
    *this = {};
}

void JsonReportParser::finish(ParsedItems &found)
{
    if (m_inReport) {
        m_rows.emplace_back(Problem{QObject::tr("a JSON report is cut off; its whole counters were read.")});
        endReport(found);
    }
}

} // namespace cyclesight::console
