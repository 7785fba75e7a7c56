#include "capture/firmware_file.h"
#include "charts/describe/named_charts.h"
#include "charts/plots/chart_export.h"
#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/output_check.h"
#include "cli/io/terminal.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "report/html_report.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/attached_symbols.h"
#include "text/profile_text.h"
#include "writers/figures/figures_csv.h"
#include "writers/figures/folded_stacks.h"
#include "writers/output/output_file.h"
#include "writers/session/excerpt.h"
#include "writers/trace/trace_export.h"

namespace cyclesight::cli {
namespace {

struct ExportArguments {
    InputArguments input;
    ScopeArguments scope;
    QString output;
    QString chart;
    QStringList counters;
    std::optional<QSize> size;
    bool dark = false;
};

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
              (arguments.dark ? darkTheme() : lightTheme()).with(CounterColours().forSession(measurement.session)),
              size, arguments.output);
}

void exportTable(const Measurement &measurement, const ExportArguments &arguments)
{
    writeOutputFile(toPath(arguments.output), countersAsCsv(measurement.table.rows, measurement.table.rate));
}

void exportSession(const Measurement &measurement, const ExportArguments &arguments)
{
    const QString &elf = arguments.input.dictionary;
    const std::optional<Footprint> firmware = isElfFile(elf) ? std::optional(footprintOf(elf)) : std::nullopt;
    if (const QString refusal = firmware ? symbolsRefusalText(measurement.session) : QString(); !refusal.isEmpty()) {
        throw InputError(refusal.toStdString());
    }
    if (measurement.scope.range) {
        saveExcerpt(measurement.session, *measurement.scope.range, toPath(arguments.output));
    } else {
        saveSession(measurement.session, toPath(arguments.output));
    }
    // The sizes and symbols go to the copy, because the input may be a session that must stay as it is.
    if (firmware) {
        const Session copy = openSession(toPath(arguments.output));
        attachFirmware(copy, *firmware);
        keepSymbols(copy, symbolsOf(measurement.session));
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

ExitStatus runExport(const ExportArguments &arguments)
{
    const Exporter &exporter = exporterFor(arguments.output);
    checkOptions(exporter, arguments);
    const auto application = startApplication(exporter.needs);
    checkOutput(arguments.output, {arguments.input.name, arguments.input.dictionary, arguments.input.patterns});
    Measurement measurement = measure(arguments.input, arguments.scope,
                                      exporter.write == exportTable ? std::nullopt : std::optional(Detail{}));
    if (exporter.write == exportReport) {
        // A report makes its own table. With very many counters, keeping both would add much to its peak memory.
        measurement.table = {};
    }
    exporter.write(measurement, arguments);
    return ExitStatus::Fine;
}

Command describeExport(ExportArguments &arguments)
{
    const QString endings =
        QObject::tr("Its ending picks the format: .html (report), .png or .svg (chart), .csv (table), "
                    ".json (Chrome trace), .folded (stacks) or .cys (session)");
    return {
        "export",
        QObject::tr("Write a report, chart, table, trace or session"),
        {"INPUT -o OUT [OPTIONS]"},
        {{QObject::tr("Arguments"),
          {measuredInputOption(arguments.input), required(outputOption("OUT", endings, arguments.output))}},
         {QObject::tr("A chart"),
          {choiceOption("--chart", chartNames(), QObject::tr("What it shows (default: history)"),
                        [&arguments](qsizetype index) { arguments.chart = chartNames().at(index); }),
           counted(Option::Count::Many,
                   countersOption("NAME...",
                                  QObject::tr("The counters of a history or a histogram, or the sequence of stages"),
                                  arguments.counters)),
           pictureSizeOption(arguments.size), flagOption("--dark", QObject::tr("In the dark theme"), arguments.dark)}},
         scopeOptions(arguments.scope),
         sourceOptions(arguments.input)},
        {"run.cys -o report.html", "run.cys -o pie.svg --chart pie",
         "night.cys -o bad.cys --from 3:15:00 --to 3:15:30"}};
}

} // namespace

Command exportCommand()
{
    return makeCommand(describeExport, runExport);
}

} // namespace cyclesight::cli
