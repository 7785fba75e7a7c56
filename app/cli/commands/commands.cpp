#include "cli/commands/commands.h"

#include "cli/grammar/options.h"

namespace cyclesight::cli {

std::vector<Command> allCommands()
{
    return {windowCommand(), portsCommand(), recordCommand(), statsCommand(),   exportCommand(),    compareCommand(),
            checkCommand(),  serveCommand(), sizeCommand(),   consoleCommand(), dictionaryCommand()};
}

// SHIM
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

Command statsCommand()
{
    return makeCommand(describeStats, runStats);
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

Command compareCommand()
{
    return makeCommand(describeCompare, runCompare);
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
           fileOption("--junit", "F.xml", QObject::tr("Also write the result as JUnit XML"), arguments.junit),
           fileOption("--markdown", "F.md", QObject::tr("Also write it as Markdown, for a pull request"),
                      arguments.markdown)}},
         scopeOptions(arguments.scope),
         sourceOptions(arguments.input)},
        {"/dev/ttyACM0 --duration 10 --budgets budgets.toml", "run.cys --baseline main.cys --junit result.xml"}};
}

Command checkCommand()
{
    return makeCommand(describeCheck, runCheck);
}

} // namespace cyclesight::cli
