#include "cli/commands/commands.h"
#include "cli/commands/counter_lines.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "text/figure_text.h"
#include "text/kernel_text.h"
#include "text/warning_text.h"
#include "writers/figures/figures_csv.h"
#include "writers/figures/figures_json.h"

namespace cyclesight::cli {
namespace {

struct StatsArguments {
    InputArguments input;
    ScopeArguments scope;
    Format format = Format::Table;
};

std::string taskLines(const Table &table)
{
    std::vector<QStringList> lines = {
        {QObject::tr("Task"), QObject::tr("Share"), QObject::tr("Run time"), QObject::tr("Free stack bytes")}};
    for (const TaskRow &task : table.tasks) {
        lines.push_back({QString::fromStdString(task.name), shareText(task.share),
                         task.run.value
                             ? durationText(task.run, table.rate)
                             : QObject::tr("%1 ticks").arg(countText({task.runTicks.value, task.runTicks.estimated})),
                         countText({task.stackFreeBytes})});
    }
    return alignColumns(std::move(lines));
}

/// With an empty line after it. Empty if the table has no rows.
std::string figureTableLines(const FigureTable &table)
{
    std::vector<QStringList> lines(1);
    std::ranges::transform(table.columns, std::back_inserter(lines.front()), &FigureTable::Column::heading);
    for (const FigureTable::Row &row : table.rows) {
        std::ranges::transform(row.cells, std::back_inserter(lines.emplace_back()), &FigureTable::Cell::text);
    }
    return table.rows.empty() ? "" : alignColumns(std::move(lines)) + '\n';
}

std::string summaryLine(const Measurement &measurement)
{
    const Table &table = measurement.table;
    QStringList parts;
    if (table.observed > Seconds{}) {
        parts.append(QObject::tr("%1 observed").arg(secondsText(table.observed)));
    }
    if (table.rate.cyclesKnown && table.rate.secondsKnown) {
        parts.append(QObject::tr("clock %1 MHz").arg(table.rate.hz / 1e6));
    }
    if (const std::uint64_t boots = measurement.session.status().boots; boots > 1) {
        parts.append(QObject::tr("%1 boots").arg(boots));
    }
    if (table.measuredShare.value) {
        parts.append(QObject::tr("%1 measured").arg(shareText(table.measuredShare)));
    }
    parts.append(QObject::tr("~ marks an estimate"));
    return parts.join(", ").toStdString() + '\n';
}

std::string statsAsText(const Measurement &measurement)
{
    const Table &table = measurement.table;
    std::vector<CounterRow> rows = table.rows;
    std::stable_sort(rows.begin(), rows.end(), [](const CounterRow &first, const CounterRow &second) {
        return first.share.value > second.share.value;
    });
    std::string text =
        rows.empty() && !table.tasks.empty() ? "" : counterLines(measurement.session, rows, table.rate) + '\n';
    text += figureTableLines(periodTable(table));
    if (hasTaskStates(table)) {
        text += figureTableLines(taskStateTable(table));
    } else if (!table.tasks.empty()) {
        text += taskLines(table) + '\n';
    }
    return text + figureTableLines(lockTable(table)) + figureTableLines(queueTable(table)) + summaryLine(measurement);
}

ExitStatus runStats(const StatsArguments &arguments)
{
    const auto application = startApplication();
    const Measurement measurement = measure(arguments.input, arguments.scope);
    if (measurement.table.rows.empty() && measurement.session.status().samples != 0) {
        printNote(QObject::tr("The input has samples and no counters. \"cyclesight profile\" prints them."));
    }
    if (!isLive(arguments.input) && measurement.session.status().board->crashes != 0) {
        announceCrash();
    }
    switch (arguments.format) {
    case Format::Table:
        printResult(statsAsText(measurement));
        break;
    case Format::Json:
        printResult(statsAsJson(measurement.session, measurement.table, warningTexts(measurement.warnings)));
        break;
    case Format::Csv:
        printResult(countersAsCsv(measurement.table.rows, measurement.table.rate));
        break;
    }
    return ExitStatus::Fine;
}

Command describeStats(StatsArguments &arguments)
{
    return {"stats",
            QObject::tr("Print each counter's figures"),
            {"INPUT [OPTIONS]"},
            {{QObject::tr("Arguments"), {measuredInputOption(arguments.input), formatOption(arguments.format)}},
             scopeOptions(arguments.scope),
             sourceOptions(arguments.input)},
            {"demo --duration 2", "run.cys --from 1 --format json"}};
}

} // namespace

Command statsCommand()
{
    return makeCommand(describeStats, runStats);
}

} // namespace cyclesight::cli
