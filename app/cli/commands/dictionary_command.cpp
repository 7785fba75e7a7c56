#include "cli/commands/commands.h"
#include "cli/io/application.h"
#include "cli/io/output_check.h"
#include "cli/io/terminal.h"
#include "platform/paths.h"
#include "symbols/logs/log_dictionary.h"
#include "writers/output/output_file.h"

namespace cyclesight::cli {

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

} // namespace cyclesight::cli
