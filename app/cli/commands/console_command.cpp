#include "analysis/system/console.h"
#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/terminal.h"
#include "text/figure_text.h"
#include "text/note_text.h"

namespace cyclesight::cli {
namespace {

ExitStatus runConsole(const InputArguments &input)
{
    const auto application = startApplication();
    std::uint64_t printed = 0;
    const auto printNewLines = [&printed](const Session &session) {
        while (printed < session.status().lines) {
            const std::uint64_t count = std::min<std::uint64_t>(session.status().lines - printed, 1024);
            QString text;
            for (const Line &line : readLines(session, printed, count)) {
                text += momentText(line.at) + "  " + printable(QString::fromStdString(line.text)) + '\n';
            }
            printResult(text.toStdString());
            printed += count;
        }
    };
    const CaptureState state = isLive(input) ? listen(captureOptionsOf(input), input.durationSeconds, printNewLines)
                                             : CaptureState{.session = readFile(input)};
    printNewLines(state.session);
    for (const record::Note &note : state.session.catalog().notes) {
        printWarning(noteText(note));
    }
    if (!state.diagnosis || state.diagnosis->kind != Diagnosis::Kind::OnlyText) {
        requireSuccess(state);
    }
    return ExitStatus::Fine;
}

Command describeConsole(InputArguments &input)
{
    return {"console",
            QObject::tr("Print the board's text and log lines"),
            {"INPUT [OPTIONS]"},
            {{QObject::tr("Arguments"), {followedInputOption(input)}}, sourceOptions(input)},
            {"/dev/ttyACM0 --elf firmware.elf"}};
}

} // namespace

Command consoleCommand()
{
    return makeCommand(describeConsole, runConsole);
}

} // namespace cyclesight::cli
