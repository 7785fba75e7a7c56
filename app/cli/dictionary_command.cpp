#include "cli/application.h"
#include "cli/commands.h"
#include "cli/output_check.h"
#include "cli/terminal.h"
#include "formats/output_file.h"
#include "logs/log_dictionary.h"
#include "sources/paths.h"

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
