#include "cli/grammar/help_text.h"

#include "platform/devices.h"

#include <QObject>

namespace cyclesight::cli {
namespace {

constexpr qsizetype helpWidth = 80;
constexpr qsizetype optionColumn = 28;

/// Continues `line` with `text`, broken into lines that start at `column`.
QString wrapped(QString line, qsizetype column, const QString &text)
{
    QString result;
    const auto startLine = [&] {
        result += line + '\n';
        line.clear();
    };
    if (!line.isEmpty() && line.size() + 2 > column) {
        startLine();
    }
    for (const QString &word : text.split(' ')) {
        if (line.size() + 1 + word.size() > helpWidth) {
            startLine();
        }
        line = (line.size() <= column ? line.leftJustified(column) : line + ' ') + word;
    }
    return result + line + '\n';
}

QString termSection(const QString &heading, const std::vector<Term> &terms, qsizetype column)
{
    QString text = '\n' + heading + ":\n";
    for (const Term &term : terms) {
        text += wrapped("  " + term.name, column, term.meaning);
    }
    return text;
}

QString invocationLines(const QString &heading, const Command &command, const QStringList &endings)
{
    QString text;
    for (const QString &ending : endings) {
        text += "  " + (command.invocation() + ' ' + ending).trimmed() + '\n';
    }
    return text.isEmpty() ? text : '\n' + heading + ":\n" + text;
}

QString optionSections(const Command &command)
{
    QString text;
    bool takesInput = false;
    for (const OptionGroup &group : command.groups) {
        std::vector<Term> terms;
        for (const Option &option : group.options) {
            terms.push_back({option.form(), option.help});
            takesInput = takesInput || option.value == Option::Value::Input;
        }
        text += termSection(group.heading, terms, optionColumn);
    }
    return takesInput ? text + termSection(QObject::tr("Inputs"), inputTerms(), 10) : text;
}

} // namespace

std::vector<Term> inputTerms()
{
    return {
        {"SOURCE",
         QObject::tr("A serial port (/dev/ttyACM0, COM3), tcp://HOST:PORT, listen://ADDRESS:PORT, "
                     "openocd://HOST[:PORT], gdb://HOST:PORT, systemview://HOST:PORT, demo, or - for standard input")},
        {"FILE", QObject::tr("A session, a raw capture of the wire, a Chrome trace, a SystemView recording, a gmon.out "
                             "or a console log")}};
}

std::vector<Term> exitStatusTerms()
{
    const auto number = [](ExitStatus status) { return QString::number(static_cast<int>(status)); };
    return {{number(ExitStatus::Fine), QObject::tr("Fine")},
            {number(ExitStatus::Regressed), QObject::tr("A budget is broken, or the code got slower")},
            {number(ExitStatus::WrongUsage), QObject::tr("Wrong usage")},
            {number(ExitStatus::Unusable),
             QObject::tr("The input is unreadable or not good enough to judge, or OUT cannot be written")},
            {number(ExitStatus::Interrupted), QObject::tr("Ctrl-C came before there was a result")}};
}

QString helpText(const Command &command, const std::vector<Command> &allCommands)
{
    const QString summary = wrapped({}, 0, command.summary + '.');
    const QString examples =
        invocationLines(QObject::tr("Examples"), command,
                        QStringList(command.examples).replaceInStrings("/dev/ttyACM0", examplePort()));
    if (!command.name.isEmpty()) {
        return summary + invocationLines(QObject::tr("Usage"), command, command.usages) + optionSections(command) +
               examples;
    }
    std::vector<Term> commands;
    for (const Command &other : allCommands) {
        if (!other.name.isEmpty()) {
            commands.push_back({other.name, other.summary});
        }
    }
    const QStringList usages = command.usages + QStringList{"COMMAND ...", "[COMMAND] --help", "--version"};
    return summary + invocationLines(QObject::tr("Usage"), command, usages) +
           termSection(QObject::tr("Commands"), commands, 14) + optionSections(command) +
           termSection(QObject::tr("Exit status"), exitStatusTerms(), 7) + examples;
}

} // namespace cyclesight::cli
