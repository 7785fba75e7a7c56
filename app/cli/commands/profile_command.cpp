#include "analysis/budgets/nearest_name.h"
#include "analysis/profile/profiler.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/shares.h"
#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "model/input_error.h"
#include "text/figure_text.h"
#include "text/profile_text.h"
#include "text/warning_text.h"
#include "writers/figures/folded_stacks.h"
#include "writers/figures/profile_formats.h"

#include <QObject>

#include <algorithm>

namespace cyclesight::cli {
namespace {

struct ProfileArguments {
    enum class Output : std::uint8_t { Table, Json, Csv, Folded };

    InputArguments input;
    ScopeArguments scope;
    ProfileGrouping grouping = ProfileGrouping::Function;
    Output output = Output::Table;
    QString context;
    QString counter;
    QString function;
};

/// The first of the candidates that has that name. Throws a UsageError that suggests the nearest.
std::uint32_t functionNamed(const Profile &profile, const std::vector<std::uint32_t> &candidates, const QString &name)
{
    std::vector<std::string> names;
    for (const std::uint32_t candidate : candidates) {
        const QString own = functionName(profile.functions[candidate]);
        if (own == name || own.startsWith(name + '(') || own.startsWith(name + '<') ||
            fullFunctionName(profile.functions[candidate]) == name) {
            return candidate;
        }
        names.push_back(own.toStdString());
    }
    if (name.startsWith("perf_", Qt::CaseInsensitive) &&
        std::ranges::any_of(profile.functions, &ProfileFunction::isProbe)) {
        throw UsageError(
            QObject::tr(
                "\"%1\" has no row. The probe's own functions are summed in \"[polling the probe]\" and \"[probe]\".")
                .arg(name));
    }
    const std::optional<std::string> nearest = nearestName(name.toStdString(), names);
    throw UsageError(
        nearest
            ? QObject::tr("No sample is in \"%1\". Did you mean \"%2\"?").arg(name, QString::fromStdString(*nearest))
            : QObject::tr("No sample is in \"%1\".").arg(name));
}

std::string profileRowLines(const Profile &profile, ProfileGrouping grouping)
{
    constexpr std::size_t maxRows = 40;
    const QStringList headings{QObject::tr("Function"), QObject::tr("Line"), QObject::tr("File")};
    const QStringList beside{QObject::tr("Defined at"), QObject::tr("Function"), QObject::tr("Folder")};
    const auto column = static_cast<qsizetype>(grouping);
    std::vector<QStringList> lines{
        {headings[column], beside[column], QObject::tr("Self"), "", QObject::tr("Total"), "", QObject::tr("Samples")}};
    const std::vector<ProfileRow> rows = profileRows(profile, grouping);
    for (const ProfileRow &row : std::span(rows).first(std::min(rows.size(), maxRows))) {
        const std::optional<SampledShare> total = profile.totalShare(row.total);
        lines.push_back({profileRowName(profile, row, grouping), profileRowPlace(profile, row, grouping),
                         sampledShareText(profile.share(row.self)), marginText(profile.share(row.self)),
                         sampledShareText(total), marginText(total), countText({row.self.samples})});
    }
    const QString more = QObject::tr("%1 more rows are in --format csv.\n").arg(countText({rows.size() - maxRows}));
    return alignColumns(std::move(lines), 2) + (rows.size() > maxRows ? more.toStdString() : "");
}

/// The lines, callers and callees of one function.
std::string functionDetailLines(const Profile &profile, const QString &name)
{
    std::vector<std::uint32_t> functions;
    for (const ProfileRow &row : profileRows(profile, ProfileGrouping::Function)) {
        functions.push_back(row.function);
    }
    const std::uint32_t function = functionNamed(profile, functions, name);
    std::vector<QStringList> lines{{QObject::tr("Line"), QObject::tr("Self"), QObject::tr("Total")}};
    std::vector<ProfileRow> rows = profileRows(profile, ProfileGrouping::Line);
    std::ranges::stable_sort(rows, std::greater(), [](const ProfileRow &row) { return row.total.weight; });
    for (const ProfileRow &row : rows) {
        if (row.function == function) {
            lines.push_back({profileRowName(profile, row, ProfileGrouping::Line),
                             sampledShareText(profile.share(row.self)),
                             sampledShareText(profile.totalShare(row.total))});
        }
    }
    for (const CallDirection direction : {CallDirection::Callers, CallDirection::Callees}) {
        const std::vector<ProfileRow> neighbours = neighboursOf(profile, function, direction);
        if (neighbours.empty()) {
            continue;
        }
        lines.push_back({"", "", ""});
        lines.push_back(
            {direction == CallDirection::Callers ? QObject::tr("Called by") : QObject::tr("Calls"), "", ""});
        for (const ProfileRow &row : neighbours) {
            lines.push_back(
                {functionName(profile.functions[row.function]), "", sampledShareText(profile.share(row.total))});
        }
    }
    return alignColumns(std::move(lines));
}

std::string profileAsText(const Profile &profile, const ProfileArguments &arguments)
{
    if (!arguments.function.isEmpty()) {
        return functionDetailLines(profile, arguments.function);
    }
    std::string text = profileRowLines(profile, arguments.grouping) + '\n';
    if (std::vector<std::uint32_t> contexts = profile.nodes.front().children; contexts.size() > 1) {
        std::ranges::stable_sort(contexts, std::greater(),
                                 [&](std::uint32_t context) { return profile.nodes[context].total.weight; });
        std::vector<QStringList> lines{{QObject::tr("Task or interrupt"), QObject::tr("Share"), ""}};
        for (const std::uint32_t context : contexts) {
            const ProfileNode &node = profile.nodes[context];
            lines.push_back({functionName(profile.functions[node.function]),
                             sampledShareText(profile.share(node.total)), marginText(profile.share(node.total))});
        }
        text += alignColumns(std::move(lines)) + '\n';
    }
    for (const ProfileFinding &finding : makeProfileFindings(profile, defaultBottleneckShare)) {
        const FindingText words = profileFindingText(profile, finding);
        text += printable(words.title).toStdString() + "\n  " + printable(words.detail).toStdString() + "\n\n";
    }
    return text + QObject::tr("%1, ± is the 95 % margin in percentage points\n")
                      .arg(profileSummaryText(profile))
                      .toStdString();
}

ExitStatus runProfile(const ProfileArguments &arguments)
{
    const auto application = startApplication();
    if (!arguments.function.isEmpty() && arguments.output != ProfileArguments::Output::Table) {
        throw UsageError(QObject::tr("--function is only for the table."));
    }
    const Measurement measurement = measure(arguments.input, arguments.scope, Detail{});
    const Session &session = measurement.session;
    if (session.status().samples == 0) {
        throw InputError(
            QObject::tr("%1 holds no samples. %2").arg(arguments.input.name, howToSampleText()).toStdString());
    }
    ProfileFilter filter{.range = selectionOf(session, measurement.scope)};
    if (!arguments.counter.isEmpty()) {
        filter.counter = counterNamed(measurement.table, arguments.counter);
    }
    Profile profile = makeProfile(session, filter);
    if (!arguments.context.isEmpty()) {
        filter.context = profile.functions[functionNamed(profile, profile.contexts, arguments.context)].context;
        profile = makeProfile(session, filter);
    }
    if (const QString refusal = symbolsRefusalText(profile); !refusal.isEmpty()) {
        throw InputError(refusal.toStdString());
    }
    QStringList warnings = profileWarnings(profile);
    if (profile.all.samples == 0) {
        warnings.append(QObject::tr("No sample passes the filter."));
    }
    for (const QString &warning : warnings) {
        printWarning(warning);
    }
    switch (arguments.output) {
    case ProfileArguments::Output::Table:
        printResult(profileAsText(profile, arguments));
        break;
    case ProfileArguments::Output::Json:
        printResult(profileAsJson(profile, arguments.grouping, warningTexts(measurement.warnings) + warnings));
        break;
    case ProfileArguments::Output::Csv:
        printResult(profileAsCsv(profile, arguments.grouping));
        break;
    case ProfileArguments::Output::Folded:
        printResult(foldedStacks(profile));
        break;
    }
    return ExitStatus::Fine;
}

Command describeProfile(ProfileArguments &arguments)
{
    return {
        "profile",
        QObject::tr("Print where the samples fell: hot functions, lines and files"),
        {"INPUT [OPTIONS]"},
        {{QObject::tr("Arguments"),
          {measuredInputOption(arguments.input),
           choiceOption("--by", {"function", "line", "file"}, QObject::tr("What the rows are"),
                        [&](qsizetype word) { arguments.grouping = static_cast<ProfileGrouping>(word); }),
           choiceOption("--format", {"table", "json", "csv", "folded"}, QObject::tr("How to print them"),
                        [&](qsizetype word) { arguments.output = static_cast<ProfileArguments::Output>(word); }),
           wordOption("--function", "NAME", QObject::tr("Print the lines, callers and callees of this function"),
                      arguments.function)}},
         {QObject::tr("Which samples count"),
          {secondsOption("--from", QObject::tr("Those from this time of the session on"), arguments.scope.fromSeconds),
           secondsOption("--to", QObject::tr("Those before this time"), arguments.scope.toSeconds),
           wordOption("--task", "NAME", QObject::tr("Those in this task or interrupt"), arguments.context),
           wordOption("--counter", "NAME", QObject::tr("Those inside the spans of this counter"), arguments.counter)}},
         sourceOptions(arguments.input)},
        {"/dev/ttyACM0 --duration 10 --elf firmware.elf", "run.cys --by line"}};
}

} // namespace

Command profileCommand()
{
    return makeCommand(describeProfile, runProfile);
}

} // namespace cyclesight::cli
