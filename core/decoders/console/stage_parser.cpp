#include "decoders/console/stage_parser.h"

#include <QObject>
#include <QRegularExpression>

namespace cyclesight::console {
namespace {

// µ has two code points, and the single byte that Latin-1 has for it reads as U+FFFD.
const QString unitPattern = QStringLiteral(R"((?:[nmuµμ\x{FFFD}]|Âµ)?s(?:ec)?)");

double secondsIn(const QString &unit)
{
    const QChar prefix = unit.front().toLower();
    return prefix == u's' ? 1 : prefix == u'm' ? 1e-3 : prefix == u'n' ? 1e-9 : 1e-6;
}

} // namespace

void StageParser::readHeading(const QString &line)
{
    static const QRegularExpression delta("delta|Δ|duration|diff", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression sinceStart("stamp|total|since|elapsed|abs",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression unit("[(\\[,_ ] ?(" + unitPattern + ")(?![a-zA-Z])");
    if (!line.contains(delta) && !line.contains(sinceStart)) {
        return;
    }
    m_deltaFirst = line.contains(delta) && line.indexOf(delta) < line.indexOf(sinceStart);
    QStringList units;
    for (const QRegularExpressionMatch &match : unit.globalMatch(line)) {
        units << match.captured(1);
    }
    m_headingUnits = {units.value(0), units.value(units.size() - 1)};
}

bool StageParser::read(const QString &line, ParsedItems &found)
{
    static const QRegularExpression title(R"re(Profiling "(.*)" sequence:?$)re",
                                          QRegularExpression::CaseInsensitiveOption);
    // Runs of spaces are taken whole. Trying each way to share them out would take a long line's length cubed.
    static const QString time = R"((\d++(?:[.,]\d++)?)(?: *+()" + unitPattern + "))?";
    static const QString cycleColumns = R"((?:\s*+[:|│]?\s*+(?:\+\s*+)?\d++ *+(?:cycles|ticks|cyc|clk))*+)";
    static const QRegularExpression row(R"(^[|│]? *+(.*?\S)(?:\s*+[:|│]\s*+|\s++)\+?\s*+)" + time +
                                        R"((?:\s*+[:|│(]\s*+|\s++)(?:\+\s*+)?)" + time + cycleColumns +
                                        R"(\s*+[|│)]?$)");
    static const QRegularExpression barAndNumber(R"([|│][ +]*+\d)");
    if (line.size() > longestRow) {
        return false;
    }
    if (const QRegularExpressionMatch named = line.contains(u'"') ? title.match(line) : QRegularExpressionMatch();
        named.hasMatch()) {
        finish(found);
        *this = {};
        // The name of each stage repeats it.
        constexpr qsizetype longestSequenceName = 200;
        if (named.capturedLength(1) > longestSequenceName) {
            found.emplace_back(
                Problem{QObject::tr("a sequence's name is longer than 200 characters, so its table is left out.")});
        } else {
            m_run = StageRun{named.captured(1)};
        }
        return false;
    }
    if (!m_run) {
        return false;
    }
    const QRegularExpressionMatch match = row.match(line);
    const int own = m_deltaFirst ? 2 : 4;
    const QString unit =
        match.captured(own + 1).isEmpty() ? m_headingUnits.at(m_deltaFirst ? 0 : 1) : match.captured(own + 1);
    static const QRegularExpression groupOrFraction(R"(^\d{1,3},\d{3}$)");
    // With more columns than are understood, the first would pass for a part of the name. Task tables have shares.
    if ((match.hasMatch() ? match.captured(1) : line).contains(barAndNumber) && !line.contains(u'%')) {
        found.emplace_back(Problem{QObject::tr("a row of a stage table cannot be read, so that stage is left out.")});
    } else if (match.hasMatch() && match.captured(own).contains(groupOrFraction)) {
        found.emplace_back(
            Problem{QObject::tr("the comma in \"%1\" could mark thousands or decimals, so that stage is left out.")
                        .arg(match.captured(own))});
    } else if (match.hasMatch() && !unit.isEmpty()) {
        m_run->stages.emplace_back(match.captured(1),
                                   match.captured(own).replace(u',', u'.').toDouble() * secondsIn(unit));
        m_otherLines = 0;
    } else if (match.hasMatch() && m_run->stages.empty()) {
        found.emplace_back(
            Problem{QObject::tr("the stage table of \"%1\" gives no unit of time.").arg(m_run->sequence)});
    } else if (m_run->stages.empty()) {
        readHeading(line);
    }
    // Some terminals put an empty line after each.
    if (!match.hasMatch() && !line.isEmpty() && ++m_otherLines > maxLinesInsideTable) {
        finish(found);
        m_run.reset();
    }
    return match.hasMatch();
}

void StageParser::finish(ParsedItems &found)
{
    if (m_run && !m_run->stages.empty()) {
        found.emplace_back(StageRun{m_run->sequence, std::exchange(m_run->stages, {})});
    }
}

} // namespace cyclesight::console
