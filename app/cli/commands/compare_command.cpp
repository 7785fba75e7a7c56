#include "cli/commands/commands.h"
#include "cli/commands/compare.h"
#include "cli/io/application.h"
#include "cli/io/output_check.h"

namespace cyclesight::cli {

ExitStatus runCompare(const CompareArguments &arguments)
{
    const bool wantsReport = !arguments.output.isEmpty();
    const auto application = startApplication(wantsReport ? Needs::Painting : Needs::Nothing);
    if (wantsReport) {
        if (endingOf(arguments.output) != "html") {
            throw UsageError(QObject::tr("compare writes an HTML report: end the name after -o in .html."));
        }
        checkOutput(arguments.output,
                    arguments.before.inputs + arguments.after.inputs +
                        QStringList{arguments.input.name, arguments.secondInput, arguments.input.dictionary});
    }
    return arguments.counters.isEmpty() ? compareTwoRuns(arguments) : compareTwoCounters(arguments);
}

} // namespace cyclesight::cli
