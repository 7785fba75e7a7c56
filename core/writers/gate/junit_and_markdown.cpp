#include "writers/gate/junit_and_markdown.h"

#include "text/gate_text.h"
#include "text/warning_text.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace cyclesight {
namespace {

/// XML 1.0 cannot hold most control characters even when escaped, and a line end would break a Markdown table.
QString withoutControls(QString text)
{
    static const QRegularExpression controls(R"([\p{Cc}\p{Zl}\p{Zp}\x{FFFE}\x{FFFF}])");
    return text.replace(controls, QString(QChar::ReplacementCharacter));
}

void writeCounts(QXmlStreamWriter &xml, const Gate &gate)
{
    xml.writeAttribute("name", "cyclesight");
    xml.writeAttribute("tests", QString::number(gate.checks.size()));
    xml.writeAttribute("failures", QString::number(gate.count(Check::Result::Failed)));
    xml.writeAttribute("errors", QString::number(gate.count(Check::Result::Untrusted)));
}

void writeTestCase(QXmlStreamWriter &xml, const Check &check)
{
    const CheckText text = checkText(check);
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", "cyclesight." + text.group);
    xml.writeAttribute("name", withoutControls(text.subject + u' ' + text.aspect));
    if (check.result != Check::Result::Passed) {
        const bool undecided = check.result == Check::Result::Undecided;
        xml.writeStartElement(undecided ? "skipped" : check.result == Check::Result::Failed ? "failure" : "error");
        xml.writeAttribute("message", withoutControls(text.explanation));
        xml.writeCharacters(withoutControls(text.explanation));
        xml.writeEndElement();
    }
    if (!text.measured.isEmpty()) {
        xml.writeTextElement("system-out", QObject::tr("measured %1, allowed %2").arg(text.measured, text.allowed));
    }
    xml.writeEndElement();
}

/// An underscore within a word is no markup, and is left so that the raw text stays readable and searchable.
QString markdownText(const QString &text)
{
    static const QRegularExpression markup(R"(([\\`*\[\]<>|~&$!]|(?<![\p{L}\d])_|_(?![\p{L}\d])))");
    // A backslash does not stop mentions, references, emoji or links; a zero-width space does.
    static const QRegularExpression triggers(R"(([@#]|:(?=/|[\w+-]+:)|www(?=\.)))");
    return withoutControls(text).replace(markup, R"(\\1)").replace(triggers, "\\1&#8203;");
}

QString markdownTable(const std::vector<QStringList> &rows)
{
    QString text;
    for (const QStringList &row : rows) {
        for (const QString &cell : row) {
            text += "| " + markdownText(cell) + u' ';
        }
        text += &row == &rows.front() ? "|\n|---|---|---|--:|--:|\n" : "|\n";
    }
    return text + u'\n';
}

} // namespace

std::string gateAsJUnit(const Gate &gate, const QStringList &linkWarnings)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    writeCounts(xml, gate);
    xml.writeStartElement("testsuite");
    writeCounts(xml, gate);
    xml.writeAttribute("skipped", QString::number(gate.count(Check::Result::Undecided)));
    for (const Check &check : gate.checks) {
        writeTestCase(xml, check);
    }
    QStringList warnings;
    for (const QString &warning : linkWarnings + warningTexts(gate.warnings)) {
        warnings.append(withoutControls(warning));
    }
    xml.writeTextElement("system-err", warnings.join(u'\n'));
    xml.writeEndDocument();
    return bytes.toStdString();
}

std::string gateAsMarkdown(const Gate &gate, const QStringList &linkWarnings)
{
    QString text = "### Cyclesight\n\n**" + markdownText(gateSummary(gate)) + "**\n\n";
    Gate notable;
    Gate passed;
    for (const Check &check : gate.checks) {
        (check.result == Check::Result::Passed ? passed : notable).checks.push_back(check);
    }
    if (!notable.checks.empty()) {
        text += markdownTable(gateRows(notable));
    }
    QStringList notes =
        gateExplanations(gate, Check::Result::Untrusted) + gateExplanations(gate, Check::Result::Failed);
    for (const QString &warning : linkWarnings + warningTexts(gate.warnings)) {
        notes.append(QObject::tr("Warning: %1").arg(warning));
    }
    for (const QString &note : notes) {
        // At a line's start, a name could be taken for a list or a heading.
        text += (note.front().isLetter() ? "- " : "- &#8203;") + markdownText(note) + u'\n';
    }
    text += notes.isEmpty() ? "" : "\n";
    if (const std::vector<QStringList> rows = gateRows(passed); rows.size() > 1) {
        text += "<details><summary>" + QObject::tr("%1 passed").arg(rows.size() - 1) + "</summary>\n\n" +
                markdownTable(rows) + "</details>\n";
    }
    return text.toStdString();
}

} // namespace cyclesight
