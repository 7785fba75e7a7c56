#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "gui/run_window.h"
#include "platform/process.h"

#include <QGuiApplication>

namespace cyclesight::cli {
namespace {

struct WindowArguments {
    InputArguments input;
    bool sinceBoot = false;
};

ExitStatus showWindow(const WindowArguments &arguments)
{
    const InputArguments &input = arguments.input;
    if (!hasDisplay()) {
        throw UsageError(QObject::tr("There is no display for the window. \"cyclesight --help\" lists the commands, "
                                     "which need none."));
    }
    // Wayland takes the window's icon from the desktop entry.
    QGuiApplication::setDesktopFileName("cyclesight");
    auto &[count, words] = qtArguments();
    const WindowOptions options{.input = input.name,
                                .baud = input.baud,
                                .logDictionary = input.dictionary,
                                .swo = input.swo,
                                .patterns = input.patterns,
                                .sinceBoot = arguments.sinceBoot};
    return static_cast<ExitStatus>(runWindow(count, words.data(), options));
}

Command describeWindow(WindowArguments &arguments)
{
    InputArguments &input = arguments.input;
    return {
        {},
        QObject::tr("A live profiler for microcontroller firmware. Without a command, it opens the window"),
        {"[SOURCE | FILE] [--baud N] [--elf FILE]"},
        {{QObject::tr("The window"),
          {inputOption("INPUT", QObject::tr("A SOURCE or a FILE to show"), input.name), baudOption(input.baud),
           elfOption(input.dictionary), swoOption(input.swo), swoClockOption(input.swo), patternsOption(input.patterns),
           flagOption("--since-boot", QObject::tr("Also count the calls from before the host attached"),
                      arguments.sinceBoot)}}},
        {"demo", "/dev/ttyACM0 --baud 921600"}};
}

} // namespace

Command windowCommand()
{
    return makeCommand(describeWindow, showWindow);
}

} // namespace cyclesight::cli
