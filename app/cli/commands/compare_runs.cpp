#include "cli/commands/compare.h"
#include "cli/io/input.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "report/comparison_report.h"
#include "text/change_text.h"
#include "writers/figures/run_changes.h"

namespace cyclesight::cli {
namespace {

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
    std::vector<QStringList> rows{changeHeadings()};
    for (const CounterChange &change : comparison.counters) {
        rows.push_back(changeCells(change, comparison.rate));
    }
    std::string text = alignColumns(std::move(rows), 2) + '\n' + verdictCountsText(comparison).toStdString() + '\n';
    if (comparison.obstacle.isEmpty()) {
        text += printable(conclusionText(comparison)).toStdString() + '\n';
    }
    return text;
}

} // namespace

ExitStatus compareTwoRuns(const CompareArguments &arguments)
{
    const std::array<SideArguments, 2> sides = sidesOf(arguments);
    const QStringList names = sides[0].inputs + sides[1].inputs;
    const Scope scope = scopeOf(arguments.scope);

    const std::map<QString, Session> sessions = sessionsNamed(names, arguments.input);
    const auto runsOf = [&](const SideArguments &side) {
        Runs runs;
        for (const QString &name : side.inputs) {
            runs.push_back(measureRun(titleAmong(name, names), sessions.at(name),
                                      {side.range ? side.range : scope.range, scope.sinceBoot}));
        }
        return runs;
    };
    const RunComparison comparison =
        compareRuns(runsOf(sides[0]), runsOf(sides[1]), arguments.minimumEffect.value_or(defaultMinimumEffect));
    for (const Warning &warning : comparison.warnings) {
        printWarning(warning.text);
    }
    printResult(arguments.format == Format::Json  ? runComparisonAsJson(comparison)
                : arguments.format == Format::Csv ? runComparisonAsCsv(comparison)
                                                  : changesAsText(comparison));
    if (!arguments.output.isEmpty()) {
        saveComparisonReport(comparison, TimeUnit::Time, arguments.output);
    }
    if (!comparison.obstacle.isEmpty()) {
        printError(comparison.obstacle);
        return ExitStatus::Unusable;
    }
    return comparison.count(Verdict::Slower) != 0 ? ExitStatus::Regressed : ExitStatus::Fine;
}

} // namespace cyclesight::cli
