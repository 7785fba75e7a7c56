#include "cli/command_line.h"

#include "cli/commands/commands.h"
#include "cli/grammar/help_text.h"
#include "cli/grammar/parser.h"
#include "cli/io/application.h"
#include "cli/io/terminal.h"
#include "model/cancellation.h"
#include "platform/error_text.h"
#include "platform/process.h"

#include <QCoreApplication>

#include <cstdio>
#include <cstdlib>
#include <exception>

namespace cyclesight::cli {
namespace {

/// Qt would put U+FFFD for the odd bytes of a name, and so read or write another file.
QStringList wordsIn(const QByteArrayList &arguments)
{
    QStringList words;
    for (const QByteArray &argument : arguments) {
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
    const std::vector<Command> commands = allCommands();
    const Command &command = takeCommand(commands, words);
    const Request request = parseOptions(command, words);
    if (request == Request::Run) {
        return command.run();
    }
    printResult(request == Request::Help ? helpText(command, commands).toStdString()
                                         : "cyclesight " CYCLESIGHT_VERSION "\n");
    return ExitStatus::Fine;
}

ExitStatus runAndExplain(const QByteArrayList &arguments)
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
        printError(errorText(error));
        return ExitStatus::Unusable;
    }
}

/// Memory can also run out where nothing can catch the exception: on another thread, in a destructor, or inside Qt.
[[noreturn]] void explainAndTerminate()
{
    try {
        if (const std::exception_ptr error = std::current_exception()) {
            std::rethrow_exception(error);
        }
    } catch (const std::bad_alloc &) {
        // A translated message would need memory.
        static_cast<void>(std::fputs("cyclesight: There is not enough memory.\n", stderr));
        std::_Exit(static_cast<int>(ExitStatus::Unusable));
    } catch (const std::exception &error) {
        printError(errorText(error));
    }
    std::abort();
}

} // namespace

int runCommandLine(int argc, char **argv)
{
    if (argc > 0) {
        qtArguments().words[0] = argv[0];
    }
    QCoreApplication::setOrganizationName("cyclesight");
    QCoreApplication::setApplicationName("cyclesight");
    QCoreApplication::setApplicationVersion(CYCLESIGHT_VERSION);
    prepareProcess();
    std::set_terminate(explainAndTerminate);
    return static_cast<int>(runAndExplain(programArguments(argc, argv)));
}

} // namespace cyclesight::cli
