#include "cli/grammar/grammar.h"

#include "charts/model/describe.h"
#include "cli/commands/commands.h"
#include "cli/grammar/options.h"

#include <QCoreApplication>

#include <memory>

namespace cyclesight::cli {
namespace {

using Count = Option::Count;

struct Grammar {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::Grammar)

public:
    /// `describe` binds its options to the arguments that `run` then gets.
    template <typename Arguments>
    static Command bound(Command (*describe)(Arguments &), ExitStatus (*run)(const Arguments &))
    {
        const auto arguments = std::make_shared<Arguments>();
        Command command = describe(*arguments);
        command.run = [arguments, run] { return run(*arguments); };
        return command;
    }

    static Option measured(InputArguments &input)
    {
        return required(inputOption("INPUT", tr("A FILE, or a SOURCE with --duration"), input.name));
    }

    static Option followed(InputArguments &input)
    {
        return required(inputOption("INPUT", tr("A FILE, or a SOURCE to follow until Ctrl-C"), input.name));
    }

    static Command window(InputArguments &input)
    {
        return {{},
                tr("A live profiler for microcontroller firmware. Without a command, it opens the window"),
                {"[SOURCE | FILE] [--baud N] [--elf FILE]"},
                {{tr("The window"),
                  {inputOption("INPUT", tr("A SOURCE or a FILE to show"), input.name), baudOption(input.baud),
                   elfOption(input.dictionary)}}},
                {"demo", "/dev/ttyACM0 --baud 921600"}};
    }

    static Command ports()
    {
        return {.name = "ports", .summary = tr("List the serial ports"), .usages = {""}, .run = runPorts};
    }

    static Command record(RecordArguments &arguments)
    {
        return {
            "record",
            tr("Write a source to a session file"),
            {"SOURCE -o OUT.cys [OPTIONS]"},
            {{tr("Arguments"),
              {required(inputOption("SOURCE", tr("What to record, until Ctrl-C or --duration"), arguments.input.name)),
               required(outputOption("OUT.cys", tr("The session file"), arguments.output)),
               flagOption("--force", tr("Replace OUT if it exists"), arguments.force),
               bytesOption("--max-size", tr("Keep the file to this size, such as 500MiB, by dropping the oldest spans"),
                           arguments.maxBytes)}},
             sourceOptions(arguments.input)},
            {"/dev/ttyACM0 -o run.cys --duration 10"}};
    }

    static Command stats(StatsArguments &arguments)
    {
        return {"stats",
                tr("Print each counter's figures"),
                {"INPUT [OPTIONS]"},
                {{tr("Arguments"), {measured(arguments.input), formatOption(arguments.format)}},
                 scopeOptions(arguments.scope),
                 sourceOptions(arguments.input)},
                {"demo --duration 2", "run.cys --from 1 --format json"}};
    }

    static Command exporting(ExportArguments &arguments)
    {
        const QString endings = tr("Its ending picks the format: .html (report), .png or .svg (chart), .csv (table), "
                                   ".json (Chrome trace), .folded (stacks) or .cys (session)");
        return {
            "export",
            tr("Write a report, chart, table, trace or session"),
            {"INPUT -o OUT [OPTIONS]"},
            {{tr("Arguments"), {measured(arguments.input), required(outputOption("OUT", endings, arguments.output))}},
             {tr("A chart"),
              {choiceOption("--chart", chartNames(), tr("What it shows (default: history)"),
                            [&arguments](qsizetype index) { arguments.chart = chartNames().at(index); }),
               counted(Count::Many,
                       countersOption("NAME...",
                                      tr("The counters of a history or a histogram, or the sequence of stages"),
                                      arguments.counters)),
               pictureSizeOption(arguments.size), flagOption("--dark", tr("In the dark theme"), arguments.dark)}},
             scopeOptions(arguments.scope),
             sourceOptions(arguments.input)},
            {"run.cys -o report.html", "run.cys -o pie.svg --chart pie",
             "night.cys -o bad.cys --from 3:15:00 --to 3:15:30"}};
    }

    static Command compare(CompareArguments &arguments)
    {
        return {"compare",
                tr("Judge two runs, or set two counters side by side"),
                {"BEFORE AFTER [OPTIONS]", "--before FILE... --after FILE... [OPTIONS]",
                 "INPUT --before-range FROM:TO --after-range FROM:TO", "INPUT --counters A B [OPTIONS]"},
                {{tr("Arguments"),
                  {inputOption("BEFORE", tr("The earlier run, or the one INPUT: a FILE, or a SOURCE with --duration"),
                               arguments.input.name),
                   inputOption("AFTER", tr("The run to judge"), arguments.secondInput), formatOption(arguments.format),
                   outputOption("OUT.html", tr("Also write a report"), arguments.output)}},
                 {tr("Two runs"),
                  {counted(Count::Many,
                           filesOption("--before", "FILE...", tr("Several earlier runs"), arguments.before.inputs)),
                   counted(Count::Many,
                           filesOption("--after", "FILE...", tr("Several later runs"), arguments.after.inputs)),
                   rangeOption("--before-range", tr("Only these seconds of the earlier runs"), arguments.before.range),
                   rangeOption("--after-range", tr("Only these seconds of the later runs"), arguments.after.range),
                   minimumEffectOption(arguments.minimumEffect)}},
                 {tr("Two counters"),
                  {counted(Count::Two, countersOption("A B", tr("Judge B against A"), arguments.counters))}},
                 scopeOptions(arguments.scope),
                 sourceOptions(arguments.input)},
                {"old.cys new.cys -o report.html", "run.cys --counters sort/bubble sort/quick"}};
    }

    static Command check(CheckArguments &arguments)
    {
        return {
            "check",
            tr("Fail if a budget is broken or the code got slower"),
            {"INPUT [--budgets F.toml] [--baseline FILE] [OPTIONS]"},
            {{tr("Arguments"),
              {measured(arguments.input),
               fileOption("--budgets", "F.toml",
                          tr("Tables such as [counter.pid] with max = \"800 us\". Without budgets or a baseline, "
                             "those of PERF_SetBudget hold"),
                          arguments.budgets),
               counted(Count::Repeated,
                       filesOption("--baseline", "FILE", tr("A run to compare with; repeat it for several"),
                                   arguments.baselines)),
               minimumEffectOption(arguments.minimumEffect),
               fileOption("--junit", "F.xml", tr("Also write the result as JUnit XML"), arguments.junit),
               fileOption("--markdown", "F.md", tr("Also write it as Markdown, for a pull request"),
                          arguments.markdown)}},
             scopeOptions(arguments.scope),
             sourceOptions(arguments.input)},
            {"/dev/ttyACM0 --duration 10 --budgets budgets.toml", "run.cys --baseline main.cys --junit result.xml"}};
    }

    static Command serve(ServeArguments &arguments)
    {
        return {
            "serve",
            tr("Serve the report and Prometheus metrics over HTTP"),
            {"INPUT [OPTIONS]"},
            {{tr("Arguments"),
              {followed(arguments.input),
               wordOption("--listen", "ADDRESS:PORT", tr("Where to serve (default: %1)").arg(arguments.place),
                          arguments.place),
               bytesOption("--max-size", tr("Keep the session to this size (default: 256MiB)"), arguments.maxBytes)}},
             sourceOptions(arguments.input)},
            {"/dev/ttyACM0"}};
    }

    static Command size(SizeArguments &arguments)
    {
        return {
            "size",
            tr("Print what takes a firmware's flash and RAM"),
            {"ELF [OTHER_ELF] [OPTIONS]"},
            {{tr("Arguments"),
              {required(filesOption("ELF", {}, tr("A build, or a session recorded with --elf"), arguments.files)),
               filesOption("OTHER_ELF", {}, tr("A later build, to see what changed"), arguments.files),
               formatOption(arguments.format),
               choiceOption("--by", {"section", "file", "symbol"}, tr("List all of these, and nothing else"),
                            [&arguments](qsizetype index) { arguments.grouping = static_cast<SizeGrouping>(index); }),
               bytesOption("--flash", tr("The chip's flash, such as 256KiB, for a fill level"),
                           arguments.capacities.flashBytes),
               bytesOption("--ram", tr("The chip's RAM"), arguments.capacities.ramBytes)}}},
            {"firmware.elf --flash 256KiB --ram 64KiB", "old.elf new.elf"}};
    }

    static Command console(InputArguments &input)
    {
        return {"console",
                tr("Print the board's text and log lines"),
                {"INPUT [OPTIONS]"},
                {{tr("Arguments"), {followed(input)}}, sourceOptions(input)},
                {"/dev/ttyACM0 --elf firmware.elf"}};
    }

    static Command dictionary(DictionaryArguments &arguments)
    {
        return {"dictionary",
                tr("Write a firmware's PERF_LOG formats, for --elf"),
                {"ELF [-o OUT.json]"},
                {{tr("Arguments"),
                  {required(fileOption("ELF", {}, tr("The firmware"), arguments.elf)),
                   outputOption("OUT.json", tr("The file (default: standard output)"), arguments.output)}}},
                {"firmware.elf -o logs.json"}};
    }
};

} // namespace

std::vector<Command> allCommands()
{
    return {Grammar::bound(Grammar::window, showWindow),
            Grammar::ports(),
            Grammar::bound(Grammar::record, runRecord),
            Grammar::bound(Grammar::stats, runStats),
            Grammar::bound(Grammar::exporting, runExport),
            Grammar::bound(Grammar::compare, runCompare),
            Grammar::bound(Grammar::check, runCheck),
            Grammar::bound(Grammar::serve, runServe),
            Grammar::bound(Grammar::size, runSize),
            Grammar::bound(Grammar::console, runConsole),
            Grammar::bound(Grammar::dictionary, runDictionary)};
}

std::vector<Term> inputTerms()
{
    return {{"SOURCE", Grammar::tr("A serial port (/dev/ttyACM0, COM3), tcp://HOST:PORT, listen://ADDRESS:PORT, demo, "
                                   "or - for standard input")},
            {"FILE", Grammar::tr("A session, a raw capture of the wire, a Chrome trace or a console log")}};
}

std::vector<Term> exitStatusTerms()
{
    const auto number = [](ExitStatus status) { return QString::number(static_cast<int>(status)); };
    return {{number(ExitStatus::Fine), Grammar::tr("Fine")},
            {number(ExitStatus::Regressed), Grammar::tr("A budget is broken, or the code got slower")},
            {number(ExitStatus::WrongUsage), Grammar::tr("Wrong usage")},
            {number(ExitStatus::Unusable),
             Grammar::tr("The input is unreadable or not good enough to judge, or OUT cannot be written")},
            {number(ExitStatus::Interrupted), Grammar::tr("Ctrl-C came before there was a result")}};
}

} // namespace cyclesight::cli
