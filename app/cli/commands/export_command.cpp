#include "charts/plots/chart_export.h"
#include "cli/commands/commands.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/output_check.h"
#include "cli/io/terminal.h"
#include "platform/paths.h"
#include "report/html_report.h"
#include "writers/figures/folded_stacks.h"
#include "writers/figures/table_csv.h"
#include "writers/output/output_file.h"
#include "writers/session/excerpt.h"
#include "writers/trace/trace_export.h"

namespace cyclesight::cli {
namespace {

ChartKind chartOf(const ExportArguments &arguments)
{
    return chartNamed(arguments.chart).value_or(ChartKind::History);
}

void exportReport(const Measurement &measurement, const ExportArguments &arguments)
{
    saveHtmlReport(measurement.session, {.title = titleOf(arguments.input), .scope = measurement.scope},
                   arguments.output);
}

void exportPicture(const Measurement &measurement, const ExportArguments &arguments)
{
    std::vector<CounterId> counters;
    for (const QString &name : arguments.counters) {
        counters.push_back(counterNamed(measurement.table, name));
    }
    if (chartOf(arguments) == ChartKind::Stages && !counters.empty() &&
        (counters.size() > 1 || measurement.session.counter(counters.front()).kind != CounterKind::Sequence)) {
        throw UsageError(QObject::tr("For the chart stages, --counters takes the name of one sequence."));
    }
    const QSize size = arguments.size.value_or(defaultChartSize);
    saveChart(describeChart(chartOf(arguments), measurement.session, measurement.scope, size.width(), {}, counters),
              arguments.dark ? darkTheme() : lightTheme(), size, arguments.output);
}

void exportTable(const Measurement &measurement, const ExportArguments &arguments)
{
    writeOutputFile(toPath(arguments.output), countersAsCsv(measurement.table.rows, measurement.table.rate));
}

void exportSession(const Measurement &measurement, const ExportArguments &arguments)
{
    if (measurement.scope.range) {
        saveExcerpt(measurement.session, *measurement.scope.range, toPath(arguments.output));
    } else {
        saveSession(measurement.session, toPath(arguments.output));
    }
}

/// `save` returns a warning, or nothing.
template <auto save>
void exportSpans(const Measurement &measurement, const ExportArguments &arguments)
{
    if (const QString warning = save(measurement.session, measurement.scope, toPath(arguments.output));
        !warning.isEmpty()) {
        printWarning(warning);
    }
}

struct Exporter {
    const char *ending;
    Needs needs;
    void (*write)(const Measurement &, const ExportArguments &);
};

constexpr std::array exporters = {
    Exporter{"html", Needs::Painting, exportReport},
    Exporter{"png", Needs::Painting, exportPicture},
    Exporter{"svg", Needs::Painting, exportPicture},
    Exporter{"csv", Needs::Nothing, exportTable},
    Exporter{"json", Needs::Nothing, exportSpans<saveChromeTrace>},
    Exporter{"folded", Needs::Nothing, exportSpans<saveFoldedStacks>},
    Exporter{"cys", Needs::Nothing, exportSession},
};

const Exporter &exporterFor(const QString &output)
{
    QStringList endings;
    for (const Exporter &exporter : exporters) {
        if (endingOf(output) == exporter.ending) {
            return exporter;
        }
        endings.append(QString(".") + exporter.ending);
    }
    throw UsageError(
        QObject::tr("The name %1 does not tell the format. End it in one of %2.").arg(output, endings.join(", ")));
}

/// An option without effect would let the user believe that it had one.
void checkOptions(const Exporter &exporter, const ExportArguments &arguments)
{
    const bool drawingOptions =
        !arguments.chart.isEmpty() || !arguments.counters.isEmpty() || arguments.size || arguments.dark;
    if (exporter.write != exportPicture && drawingOptions) {
        throw UsageError(QObject::tr("--chart, --counters, --size and --dark are for .png and .svg."));
    }
    const ChartKind chart = chartOf(arguments);
    if (!arguments.counters.isEmpty() && chart != ChartKind::History && chart != ChartKind::Distribution &&
        chart != ChartKind::Stages) {
        throw UsageError(QObject::tr("--counters is for the charts history, histogram and stages."));
    }
    const QSize size = arguments.size.value_or(defaultChartSize);
    if (size.expandedTo(smallestChartSize).boundedTo(largestChartSize) != size) {
        throw UsageError(QObject::tr("--size must lie between %1x%2 and %3x%4.")
                             .arg(smallestChartSize.width())
                             .arg(smallestChartSize.height())
                             .arg(largestChartSize.width())
                             .arg(largestChartSize.height()));
    }
    if (exporter.write == exportSession && arguments.scope.sinceBoot) {
        throw UsageError(QObject::tr("--since-boot is for figures, not for a .cys file."));
    }
}

} // namespace

ExitStatus runExport(const ExportArguments &arguments)
{
    const Exporter &exporter = exporterFor(arguments.output);
    checkOptions(exporter, arguments);
    const auto application = startApplication(exporter.needs);
    checkOutput(arguments.output, {arguments.input.name, arguments.input.dictionary});
    exporter.write(measure(arguments.input, arguments.scope), arguments);
    return ExitStatus::Fine;
}

} // namespace cyclesight::cli
