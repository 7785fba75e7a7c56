#include "capture/firmware_file.h"
#include "cli/commands/commands.h"
#include "cli/commands/counter_lines.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/output_check.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "model/input_error.h"
#include "report/comparison_report.h"
#include "report/html_report.h"
#include "store/attachments/attached_symbols.h"
#include "text/comparison_text.h"
#include "text/profile_text.h"
#include "text/warning_text.h"
#include "writers/figures/figures_csv.h"
#include "writers/figures/figures_json.h"

#include <algorithm>
#include <array>
#include <map>

namespace cyclesight::cli {
namespace {

/// One side of a comparison of runs.
struct SideArguments {
    QStringList inputs;
    std::optional<TimeRange> range;
};

struct CompareArguments {
    InputArguments input;
    QString secondInput;
    SideArguments before;
    SideArguments after;
    std::optional<double> minimumEffect;
    ScopeArguments scope;
    QStringList counters;
    Format format = Format::Table;
    QString output;
};

std::array<SideArguments, 2> sidesOf(const CompareArguments &arguments)
{
    std::array sides{arguments.before, arguments.after};
    const QString &first = arguments.input.name;
    const bool listed = !sides[0].inputs.isEmpty() || !sides[1].inputs.isEmpty();
    if (!listed) {
        const bool twoRanges = arguments.secondInput.isEmpty() && sides[0].range && sides[1].range;
        sides[0].inputs = {first};
        sides[1].inputs = {twoRanges ? first : arguments.secondInput};
    }
    const auto incomplete = [](const SideArguments &side) { return side.inputs.isEmpty() || side.inputs.contains(""); };
    if ((listed && !first.isEmpty()) || std::ranges::any_of(sides, incomplete)) {
        throw UsageError(QObject::tr("compare takes BEFORE AFTER, or --before FILE… --after FILE…, or one INPUT with "
                                     "--counters A B or with --before-range and --after-range."));
    }
    return sides;
}

/// Reads each input once, and the files before any source is listened to.
std::map<QString, Session> sessionsNamed(const QStringList &names, const InputArguments &settings)
{
    std::map<QString, Session> sessions;
    const bool anySource = std::ranges::any_of(names, [](const QString &name) { return namesSource(name); });
    for (const bool sources : {false, true}) {
        for (const QString &name : names) {
            InputArguments input = settings;
            input.name = name;
            if (anySource && !sources) {
                input.durationSeconds.reset();
            }
            if (namesSource(name) == sources && !sessions.contains(name)) {
                sessions[name] = sessionOf(input);
            }
        }
    }
    return sessions;
}

/// Without folders, unless two inputs would then read the same.
QString titleAmong(const QString &name, const QStringList &names)
{
    const QString title = titleOf({.name = name});
    const auto clashes = [&](const QString &other) { return other != name && titleOf({.name = other}) == title; };
    return title.isEmpty() || std::ranges::any_of(names, clashes) ? name : title;
}

std::string changesAsText(const RunComparison &comparison)
{
    std::vector<QStringList> rows{changeHeadings(comparison)};
    for (const CounterChange &change : comparison.counters) {
        rows.push_back(changeCells(change, comparison.rate).first(rows.front().size()));
    }
    std::string text = alignColumns(std::move(rows), 2) + '\n';
    for (const QString &line : QStringList{rangesText(comparison)} + summaryLines(comparison)) {
        text += printable(line).toStdString() + '\n';
    }
    text += verdictCountsText(comparison).toStdString() + '\n';
    if (!comparison.problem) {
        text += printable(conclusionText(comparison)).toStdString() + '\n';
    }
    return text;
}

std::string functionChangesAsText(const std::vector<FunctionChange> &changes)
{
    std::vector<QStringList> rows{functionChangeHeadings()};
    for (const FunctionChange &change : notableChanges(changes)) {
        rows.push_back(functionChangeCells(change));
    }
    return alignColumns(std::move(rows), 2) + '\n' + functionChangesSummary(changes).toStdString() + '\n';
}

/// Warns if the functions cannot be compared.
std::vector<FunctionChange> functionChangesOf(const RunComparison &comparison)
{
    SampledComparison sampled = compareSamples(comparison);
    if (sampled.unnamed) {
        printWarning(QObject::tr("The functions are not compared. %1: %2")
                         .arg(QString::fromStdString(sampled.unnamed->first),
                              profileWarnings(sampled.unnamed->second).value(0)));
    }
    return std::move(sampled.functions);
}

ExitStatus compareTwoRuns(const CompareArguments &arguments)
{
    const std::array<SideArguments, 2> sides = sidesOf(arguments);
    const QStringList names = sides[0].inputs + sides[1].inputs;
    const Scope scope = scopeOf(arguments.scope);

    const QString &elf = arguments.input.dictionary;
    const auto firmware = isElfFile(elf) ? std::make_shared<const Footprint>(footprintOf(elf)) : nullptr;
    const std::map<QString, Session> sessions = sessionsNamed(names, arguments.input);
    const auto runsOf = [&](const SideArguments &side) {
        Runs runs;
        for (const QString &name : side.inputs) {
            runs.push_back(measureRun(titleAmong(name, names).toStdString(), sessions.at(name),
                                      {side.range ? side.range : scope.range, scope.sinceBoot}));
        }
        return runs;
    };
    Runs after = runsOf(sides[1]);
    // One ELF file cannot describe both builds. As in `check`, it belongs to the run that is judged.
    if (firmware) {
        MeasuredRun sized = *after.front();
        sized.firmware = firmware;
        after.front() = std::make_shared<const MeasuredRun>(std::move(sized));
        for (const QString &name : sides[0].inputs) {
            if (!sides[1].inputs.contains(name) && keptSymbolsOf(sessions.at(name))) {
                useSymbols(sessions.at(name), nullptr);
            }
        }
    }
    const RunComparison comparison =
        compareRuns(runsOf(sides[0]), after, arguments.minimumEffect.value_or(defaultMinimumEffect));
    if (comparison.problem && comparison.problem->is<RunProblem::NoCommonUnit>()) {
        throw InputError(problemText(*comparison.problem).toStdString());
    }
    for (const Warning &warning : comparison.warnings) {
        printWarning(warningText(warning));
    }
    const std::vector<FunctionChange> functions = functionChangesOf(comparison);
    const bool onlyFunctions = comparison.counters.empty() && !functions.empty();
    if (arguments.format != Format::Table) {
        printResult(arguments.format == Format::Json ? runComparisonAsJson(comparison, functions)
                                                     : runComparisonAsCsv(comparison));
    } else if (onlyFunctions) {
        printResult(functionChangesAsText(functions));
    } else {
        printResult(changesAsText(comparison) + (functions.empty() ? "" : '\n' + functionChangesAsText(functions)));
    }
    if (!arguments.output.isEmpty()) {
        saveComparisonReport(comparison, TimeUnit::Time, arguments.output, functions);
    }
    if (comparison.problem && !onlyFunctions) {
        printError(problemText(*comparison.problem));
        return ExitStatus::Unusable;
    }
    return comparison.hasRegression() ? ExitStatus::Regressed : ExitStatus::Fine;
}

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
        printResult(counterLines(measurement.session, {comparison.first, comparison.second}, table.rate) + '\n' +
                    printable(counterComparisonText(comparison)).toStdString() + '\n');
        break;
    case Format::Json:
        printResult(comparisonAsJson(comparison, table.rate, warningTexts(measurement.warnings)));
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

ExitStatus runCompare(const CompareArguments &arguments)
{
    const bool wantsReport = !arguments.output.isEmpty();
    const auto application = startApplication(wantsReport ? Needs::Painting : Needs::Nothing);
    if (wantsReport) {
        if (endingOf(arguments.output) != "html") {
            throw UsageError(QObject::tr("compare writes an HTML report: end the name after -o in .html."));
        }
        checkOutput(arguments.output, arguments.before.inputs + arguments.after.inputs +
                                          QStringList{arguments.input.name, arguments.secondInput,
                                                      arguments.input.dictionary, arguments.input.patterns});
    }
    return arguments.counters.isEmpty() ? compareTwoRuns(arguments) : compareTwoCounters(arguments);
}

Command describeCompare(CompareArguments &arguments)
{
    return {
        "compare",
        QObject::tr("Judge two runs, or set two counters side by side"),
        {"BEFORE AFTER [OPTIONS]", "--before FILE... --after FILE... [OPTIONS]",
         "INPUT --before-range FROM:TO --after-range FROM:TO", "INPUT --counters A B [OPTIONS]"},
        {{QObject::tr("Arguments"),
          {inputOption("BEFORE", QObject::tr("The earlier run, or the one INPUT: a FILE, or a SOURCE with --duration"),
                       arguments.input.name),
           inputOption("AFTER", QObject::tr("The run to judge"), arguments.secondInput), formatOption(arguments.format),
           outputOption("OUT.html", QObject::tr("Also write a report"), arguments.output)}},
         {QObject::tr("Two runs"),
          {counted(Option::Count::Many,
                   filesOption("--before", "FILE...", QObject::tr("Several earlier runs"), arguments.before.inputs)),
           counted(Option::Count::Many,
                   filesOption("--after", "FILE...", QObject::tr("Several later runs"), arguments.after.inputs)),
           rangeOption("--before-range", QObject::tr("Only these seconds of the earlier runs"), arguments.before.range),
           rangeOption("--after-range", QObject::tr("Only these seconds of the later runs"), arguments.after.range),
           minimumEffectOption(arguments.minimumEffect)}},
         {QObject::tr("Two counters"),
          {counted(Option::Count::Two, countersOption("A B", QObject::tr("Judge B against A"), arguments.counters))}},
         scopeOptions(arguments.scope),
         sourceOptions(arguments.input)},
        {"old.cys new.cys -o report.html", "run.cys --counters sort/bubble sort/quick"}};
}

} // namespace

Command compareCommand()
{
    return makeCommand(describeCompare, runCompare);
}

} // namespace cyclesight::cli
