#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "text/crash_text.h"
#include "text/finding_text.h"
#include "text/moment_text.h"
#include "text/warning_text.h"
#include "writers/figures/moments_json.h"

namespace cyclesight::cli {
namespace {

struct ExplainArguments {
    enum class Output : std::uint8_t { Table, Json };

    InputArguments input;
    ScopeArguments scope;
    Output output = Output::Table;
};

std::string momentLines(const Session &session, const WorstMoment &moment)
{
    QStringList facts{causeText(moment.explanation), moment.missed ? QObject::tr("over budget") : QString(),
                      repeatsText(moment)};
    facts.removeAll(QString());
    const QString at = (moment.span || moment.explanation.crash ? "" : "~") + momentText(moment.at(), 6);
    QString text =
        at + "  " + facts.join(", ") + "\n  " + printable(explanationText(session, moment.explanation)) + u'\n';
    if (moment.explanation.crash) {
        for (const auto &[before, what] : lastMomentsText(moment.explanation.crash->crash)) {
            text += before.rightJustified(14) + "  " + printable(what) + u'\n';
        }
    }
    return text.toStdString();
}

ExitStatus runExplain(const ExplainArguments &arguments)
{
    const auto application = startApplication();
    const Measurement measurement = measure(arguments.input, arguments.scope, Detail{});
    const std::vector<WorstMoment> moments = findWorstMoments(measurement.session, measurement.scope);
    if (arguments.output == ExplainArguments::Output::Json) {
        printResult(momentsAsJson(measurement.session, moments, warningTexts(measurement.warnings)));
        return ExitStatus::Fine;
    }
    std::string text;
    for (const WorstMoment &moment : moments) {
        text += (text.empty() ? "" : "\n") + momentLines(measurement.session, moment);
    }
    if (moments.empty()) {
        const QString claim = QObject::tr("No budget was missed, and no call stands out.");
        text = (measurement.table.calls == 0 ? QObject::tr("No call was measured, so there is nothing to explain.")
                                             : allClearText(measurement.table, claim))
                   .toStdString() +
               '\n';
    }
    printResult(text);
    return ExitStatus::Fine;
}

Command describeExplain(ExplainArguments &arguments)
{
    return {"explain",
            QObject::tr("Print the worst moments, with their causes"),
            {"INPUT [OPTIONS]"},
            {{QObject::tr("Arguments"),
              {measuredInputOption(arguments.input),
               choiceOption("--format", {"table", "json"}, QObject::tr("How to print them"),
                            [&](qsizetype word) { arguments.output = static_cast<ExplainArguments::Output>(word); })}},
             scopeOptions(arguments.scope),
             sourceOptions(arguments.input)},
            {"demo --duration 5", "run.cys --elf firmware.elf --format json"}};
}

} // namespace

Command explainCommand()
{
    return makeCommand(describeExplain, runExplain);
}

} // namespace cyclesight::cli
