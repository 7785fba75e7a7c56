#include "analysis/findings/warnings.h"
#include "capture/firmware_file.h"
#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/output_check.h"
#include "cli/io/terminal.h"
#include "platform/paths.h"
#include "text/figure_text.h"
#include "text/profile_text.h"
#include "text/warning_text.h"

#include <QFileInfo>

namespace cyclesight::cli {
namespace {

struct RecordArguments {
    InputArguments input;
    QString output;
    bool force = false;
    std::optional<std::uint64_t> maxBytes;
};

ExitStatus runRecord(const RecordArguments &arguments)
{
    const auto application = startApplication();
    const InputArguments &input = arguments.input;
    if (!namesSource(input.name) && QFileInfo::exists(input.name)) {
        throw UsageError(QObject::tr("%1 is a file, not a live source. \"cyclesight export\" makes a session of it.")
                             .arg(input.name));
    }
    checkOutput(arguments.output, {input.name, input.dictionary, input.patterns});
    if (QFileInfo::exists(arguments.output) && !arguments.force) {
        throw UsageError(QObject::tr("%1 exists. Use --force to replace it.").arg(arguments.output));
    }

    CaptureOptions options = captureOptionsOf(input);
    options.keep = CaptureOptions::Keep::Named;
    options.file = toPath(arguments.output);
    options.maxBytes = arguments.maxBytes;
    if (isElfFile(input.dictionary)) {
        options.firmware = footprintOf(input.dictionary);
    }
    const CaptureState state = listen(options, input.durationSeconds);
    if (!state.file.empty() && holdsNothing(state.session)) {
        // It would only stand in the way of the next try.
        removeSession(state.file);
    }
    requireSuccess(state);

    const Table table = makeTable(state.session, {}, Detail{});
    for (const Warning &warning : makeWarnings(state.session, table)) {
        printWarning(warningText(warning));
    }
    if (const QString refusal = symbolsRefusalText(state.session); !refusal.isEmpty()) {
        printWarning(refusal);
    }
    const std::uint64_t samples = state.session.status().samples;
    printNote(QObject::tr("Recorded %1 to %2 (calls: %3, counters: %4%5).")
                  .arg(secondsText(state.session.extent().length()), arguments.output, countText({table.calls}),
                       countText({table.rows.size()}),
                       samples != 0 ? QObject::tr(", samples: %1").arg(countText({samples})) : QString()));
    return ExitStatus::Fine;
}

Command describeRecord(RecordArguments &arguments)
{
    return {"record",
            QObject::tr("Write a source to a session file"),
            {"SOURCE -o OUT.cys [OPTIONS]"},
            {{QObject::tr("Arguments"),
              {required(inputOption("SOURCE", QObject::tr("What to record, until Ctrl-C or --duration"),
                                    arguments.input.name)),
               required(outputOption("OUT.cys", QObject::tr("The session file"), arguments.output)),
               flagOption("--force", QObject::tr("Replace OUT if it exists"), arguments.force),
               maxSizeOption(QObject::tr("Keep the file to this size, such as 500MiB, by dropping the oldest spans"),
                             arguments.maxBytes)}},
             sourceOptions(arguments.input)},
            {"/dev/ttyACM0 -o run.cys --duration 10"}};
}

} // namespace

Command recordCommand()
{
    return makeCommand(describeRecord, runRecord);
}

} // namespace cyclesight::cli
