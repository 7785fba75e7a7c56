#include "cli/commands.h"
#include "cli/process.h"
#include "gui/run_window.h"

#include <QFileInfo>

namespace cyclesight::cli {

ExitStatus showWindow(const InputArguments &input, char *programName)
{
    const bool bareWord = !input.name.isEmpty() && !input.name.contains('.') && !input.name.contains('/');
    if (bareWord && !namesSource(input.name) && !QFileInfo::exists(input.name)) {
        throw UsageError(
            QObject::tr("There is no command, port or file \"%1\". See \"cyclesight --help\".").arg(input.name));
    }
    if (!hasDisplay()) {
        throw UsageError(QObject::tr("There is no display for the window. \"cyclesight --help\" lists the commands, "
                                     "which need none."));
    }
    int count = 1;
    std::array<char *, 2> words{programName, nullptr};
    const WindowOptions options{.input = input.name, .baud = input.baud, .logDictionary = input.dictionary};
    return static_cast<ExitStatus>(runWindow(count, words.data(), options));
}

} // namespace cyclesight::cli
