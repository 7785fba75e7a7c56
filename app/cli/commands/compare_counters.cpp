#include "cli/commands/compare.h"
#include "cli/commands/counter_lines.h"
#include "cli/io/input.h"
#include "cli/io/terminal.h"
#include "report/html_report.h"
#include "writers/figures/table_csv.h"
#include "writers/figures/table_json.h"

namespace cyclesight::cli {

ExitStatus compareTwoCounters(const CompareArguments &arguments)
{
    const bool namesRuns = !arguments.secondInput.isEmpty() || !arguments.before.inputs.isEmpty() ||
                           !arguments.after.inputs.isEmpty() || arguments.before.range || arguments.after.range ||
                           arguments.minimumEffect;
    if (arguments.input.name.isEmpty() || namesRuns) {
        throw UsageError(QObject::tr("--counters takes one INPUT, and none of the options for comparing runs."));
    }

    const Measurement measurement = measure(arguments.input, arguments.scope);
    const Table &table = measurement.table;
    const CounterId first = counterNamed(table, arguments.counters.at(0));
    const CounterId second = counterNamed(table, arguments.counters.at(1));
    const CounterComparison comparison = compareCounters(table, first, second);
    switch (arguments.format) {
    case Format::Table:
        printResult(counterLines({comparison.first, comparison.second}, table.rate) + '\n' +
                    printable(comparison.sentence).toStdString() + '\n');
        break;
    case Format::Json:
        printResult(comparisonAsJson(comparison, table.rate, measurement.warnings));
        break;
    case Format::Csv:
        printResult(comparisonAsCsv(comparison, table.rate));
        break;
    }
    if (!arguments.output.isEmpty()) {
        saveHtmlReport(measurement.session,
                       {.title = titleOf(arguments.input), .scope = measurement.scope, .compared = {{first, second}}},
                       arguments.output);
    }
    if (!comparison.ratio.value) {
        printError(QObject::tr("The two cannot be compared: one has no measured time."));
        return ExitStatus::Unusable;
    }
    return ExitStatus::Fine;
}

} // namespace cyclesight::cli
