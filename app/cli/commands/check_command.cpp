#include "capture/firmware_file.h"
#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/output_check.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "config/budgets_toml.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "text/gate_text.h"
#include "text/warning_text.h"
#include "writers/gate/junit_and_markdown.h"
#include "writers/output/output_file.h"

#include <QFileInfo>

namespace cyclesight::cli {
namespace {

struct CheckArguments {
    InputArguments input;
    ScopeArguments scope;
    QString budgets;
    QStringList baselines;
    std::optional<double> minimumEffect;
    std::optional<double> maxSilenceSeconds;
    bool trustClock = false;
    QString junit;
    QString markdown;
};

void checkGateFiles(const CheckArguments &arguments)
{
    const QStringList inputs = arguments.baselines + QStringList{arguments.input.name, arguments.input.dictionary,
                                                                 arguments.input.patterns, arguments.budgets};
    for (const QString &output : {arguments.junit, arguments.markdown}) {
        if (!output.isEmpty()) {
            checkOutput(output, inputs);
        }
    }
    if (!arguments.junit.isEmpty() && !arguments.markdown.isEmpty() &&
        QFileInfo(arguments.junit).absoluteFilePath() == QFileInfo(arguments.markdown).absoluteFilePath()) {
        throw UsageError(QObject::tr("--junit and --markdown name the same file."));
    }
}

/// An unreadable input is a result too, so that a CI server never shows the reports of an earlier run.
Gate gateFor(const CheckArguments &arguments)
{
    const Scope scope = scopeOf(arguments.scope);
    try {
        // The rules come first: a mistake in them should not cost a recording.
        GateRules rules{.minimumEffect = arguments.minimumEffect.value_or(defaultMinimumEffect),
                        .trustClock = arguments.trustClock};
        if (arguments.maxSilenceSeconds) {
            rules.maxSilence = Seconds(*arguments.maxSilenceSeconds);
        }
        if (!arguments.budgets.isEmpty()) {
            rules.budgets = readBudgets(toPath(arguments.budgets));
        }
        if (isElfFile(arguments.input.dictionary)) {
            rules.firmware = std::make_shared<const Footprint>(footprintOf(arguments.input.dictionary));
        }
        for (const QString &name : arguments.baselines) {
            const Session baseline = readFile({.name = name});
            rules.baseline.push_back(measureRun(QFileInfo(name).fileName().toStdString(), baseline, scope));
        }
        const QString fileName = titleOf(arguments.input);
        const QString title = fileName.isEmpty() ? arguments.input.name : fileName;
        return makeGate(measureRun(title.toStdString(), sessionOf(arguments.input), scope), rules);
    } catch (const InputError &error) {
        return untrustedGate({RunProblem::Unreadable{error.what()}});
    }
}

ExitStatus runCheck(const CheckArguments &arguments)
{
    const auto application = startApplication();
    checkGateFiles(arguments);
    const Gate gate = gateFor(arguments);
    const QStringList linkWarnings = printedWarnings();
    for (const Warning &warning : gate.warnings) {
        printWarning(warningText(warning));
    }
    if (!arguments.junit.isEmpty()) {
        writeOutputFile(toPath(arguments.junit), gateAsJUnit(gate, linkWarnings));
    }
    if (!arguments.markdown.isEmpty()) {
        writeOutputFile(toPath(arguments.markdown), gateAsMarkdown(gate, linkWarnings));
    }

    const std::vector<QStringList> rows = gateRows(gate);
    std::string text = rows.size() > 1 ? alignColumns(rows, 3) + '\n' : "";
    for (const QString &explanation : gateExplanations(gate, Check::Result::Failed)) {
        text += printable(explanation).toStdString() + '\n';
    }
    printResult(text + gateSummary(gate).toStdString() + '\n');
    for (const QString &explanation : gateExplanations(gate, Check::Result::Untrusted)) {
        printError(explanation);
    }
    if (gate.result() == Check::Result::Untrusted) {
        return ExitStatus::Unusable;
    }
    return gate.result() == Check::Result::Failed ? ExitStatus::Regressed : ExitStatus::Fine;
}

Command describeCheck(CheckArguments &arguments)
{
    return {
        "check",
        QObject::tr("Fail if a budget is broken or the code got slower"),
        {"INPUT [--budgets F.toml] [--baseline FILE] [OPTIONS]"},
        {{QObject::tr("Arguments"),
          {measuredInputOption(arguments.input),
           fileOption("--budgets", "F.toml",
                      QObject::tr("Tables such as [counter.pid] with max = \"800 us\". Without budgets or a baseline, "
                                  "those of PERF_SetBudget hold"),
                      arguments.budgets),
           counted(Option::Count::Repeated,
                   filesOption("--baseline", "FILE", QObject::tr("A run to compare with; repeat it for several"),
                               arguments.baselines)),
           minimumEffectOption(arguments.minimumEffect),
           secondsOption(
               "--max-silence",
               QObject::tr(
                   "How long the run may end in silence (default: 3, or three times the board's longest pause)"),
               arguments.maxSilenceSeconds),
           flagOption("--trust-clock",
                      QObject::tr("Take the board's clock as right, even if this computer's disagrees"),
                      arguments.trustClock),
           fileOption("--junit", "F.xml", QObject::tr("Also write the result as JUnit XML"), arguments.junit),
           fileOption("--markdown", "F.md", QObject::tr("Also write it as Markdown, for a pull request"),
                      arguments.markdown)}},
         scopeOptions(arguments.scope),
         sourceOptions(arguments.input)},
        {"/dev/ttyACM0 --duration 10 --budgets budgets.toml", "run.cys --baseline main.cys --junit result.xml"}};
}

} // namespace

Command checkCommand()
{
    return makeCommand(describeCheck, runCheck);
}

} // namespace cyclesight::cli
