#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/output_check.h"
#include "cli/io/terminal.h"
#include "platform/paths.h"
#include "symbols/logs/log_dictionary.h"
#include "writers/output/output_file.h"

namespace cyclesight::cli {
namespace {

struct DictionaryArguments {
    QString elf;
    QString output;
};

ExitStatus runDictionary(const DictionaryArguments &arguments)
{
    const auto application = startApplication();
    const LogFormats formats = readLogFormats(toPath(arguments.elf));
    if (formats.formats.empty()) {
        printWarning(QObject::tr("%1 has no PERF_LOG lines.").arg(arguments.elf));
    }
    if (arguments.output.isEmpty()) {
        printResult(logFormatsAsJson(formats));
    } else {
        checkOutput(arguments.output, {arguments.elf});
        writeOutputFile(toPath(arguments.output), logFormatsAsJson(formats));
    }
    return ExitStatus::Fine;
}

Command describeDictionary(DictionaryArguments &arguments)
{
    return {"dictionary",
            QObject::tr("Write a firmware's PERF_LOG formats, for --elf"),
            {"ELF [-o OUT.json]"},
            {{QObject::tr("Arguments"),
              {required(fileOption("ELF", {}, QObject::tr("The firmware"), arguments.elf)),
               outputOption("OUT.json", QObject::tr("The file (default: standard output)"), arguments.output)}}},
            {"firmware.elf -o logs.json"}};
}

} // namespace

Command dictionaryCommand()
{
    return makeCommand(describeDictionary, runDictionary);
}

} // namespace cyclesight::cli
