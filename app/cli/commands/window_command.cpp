#include "cli/commands/commands.h"
#include "gui/run_window.h"
#include "platform/process.h"

#include <QGuiApplication>

#include <array>

namespace cyclesight::cli {

ExitStatus showWindow(const InputArguments &input)
{
    if (!hasDisplay()) {
        throw UsageError(QObject::tr("There is no display for the window. \"cyclesight --help\" lists the commands, "
                                     "which need none."));
    }
    // Wayland takes the window's icon from the desktop entry.
    QGuiApplication::setDesktopFileName("cyclesight");
    std::string name = "cyclesight";
    int count = 1;
    std::array<char *, 2> words{name.data(), nullptr};
    const WindowOptions options{.input = input.name, .baud = input.baud, .logDictionary = input.dictionary};
    return static_cast<ExitStatus>(runWindow(count, words.data(), options));
}

} // namespace cyclesight::cli
