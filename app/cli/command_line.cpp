#include "cli/command_line.h"

#include "cli/grammar/help_text.h"
#include "cli/grammar/parser.h"
#include "cli/io/terminal.h"
#include "model/cancellation.h"
#include "platform/process.h"

#include <QCoreApplication>

#include <span>

namespace cyclesight::cli {
namespace {

/// Qt would put U+FFFD for the odd bytes of a name, and so read or write another file.
QStringList wordsIn(std::span<char *> arguments)
{
    QStringList words;
    for (const char *argument : arguments) {
        words.append(QString::fromUtf8(argument));
        if (words.back().toUtf8() != argument) {
            throw UsageError(QObject::tr("\"%1\" is not UTF-8. Rename the file, or give - and redirect it to "
                                         "standard input.")
                                 .arg(words.back()));
        }
    }
    return words;
}

ExitStatus runWords(QStringList words)
{
    const Command command = takeCommand(words);
    const Request request = parseOptions(command, words);
    if (request == Request::Run) {
        return command.run();
    }
    printResult(request == Request::Help ? helpText(command).toStdString() : "cyclesight " CYCLESIGHT_VERSION "\n");
    return ExitStatus::Fine;
}

ExitStatus runAndExplain(std::span<char *> arguments)
{
    try {
        return runWords(wordsIn(arguments));
    } catch (const UsageError &error) {
        printError(QString::fromUtf8(error.what()));
        return ExitStatus::WrongUsage;
    } catch (const Cancelled &) {
        printError(QObject::tr("Interrupted."));
        return ExitStatus::Interrupted;
    } catch (const std::exception &error) {
        printError(QString::fromUtf8(error.what()));
        return ExitStatus::Unusable;
    }
}

} // namespace

int runCommandLine(int argc, char **argv)
{
    QCoreApplication::setOrganizationName("cyclesight");
    QCoreApplication::setApplicationName("cyclesight");
    QCoreApplication::setApplicationVersion(CYCLESIGHT_VERSION);
    prepareProcess();
    return static_cast<int>(runAndExplain({argv + std::min(argc, 1), argv + argc}));
}

} // namespace cyclesight::cli
