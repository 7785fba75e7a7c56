#include "cli/command_line.h"

#include "charts/describe.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/process.h"
#include "cli/serve_command.h"
#include "cli/terminal.h"
#include "store/cancellation.h"

namespace cyclesight::cli {
namespace {

class CommandLine {
    Q_DECLARE_TR_FUNCTIONS(CommandLine)

public:
    explicit CommandLine(char *programName)
        : m_program(
              tr("A live profiler for microcontroller firmware. Without a command, it opens the window.").toStdString(),
              "cyclesight"),
          m_chosen([this, programName] { return showWindow(m_window, programName); })
    {
        m_program.set_version_flag("--version", "cyclesight " CYCLESIGHT_VERSION);
        m_program.require_subcommand(0, 1);
        m_program.get_formatter()->column_width(34);
        m_program.get_formatter()->label("SUBCOMMAND", "COMMAND");
        addCommands();
        Options window(m_program);
        window.text("INPUT", "", tr("A SOURCE or a FILE to show"), m_window.name);
        window.baudAndDictionary(m_window);
        m_program.footer(tr("SOURCE is a serial port (/dev/ttyACM0, COM3), tcp://HOST:PORT,\n"
                            "listen://ADDRESS:PORT, demo, or - for standard input.\n"
                            "FILE is a session, a raw capture of the wire, a Chrome trace or a console log.\n"
                            "Exit status: 0 fine, 1 over budget or slower, 2 wrong usage,\n"
                            "3 unreadable input or no usable measurement.")
                             .toStdString());
    }

    ExitStatus run(int argc, char **argv)
    {
        try {
            m_program.parse(argc, argv);
        } catch (const CLI::Success &request) {
            m_program.exit(request);
            return ExitStatus::Fine;
        } catch (const CLI::ParseError &error) {
            const std::vector<CLI::App *> commands = m_program.get_subcommands();
            const std::string help = commands.empty() ? "--help" : commands.front()->get_name() + " --help";
            throw UsageError(tr("%1. See \"cyclesight %2\".").arg(error.what(), help.c_str()));
        }
        const bool forWindow = !m_window.name.isEmpty() || m_window.baud || !m_window.dictionary.isEmpty();
        if (forWindow && !m_program.get_subcommands().empty()) {
            throw UsageError(tr("The command comes first, before its input and options."));
        }
        return m_chosen();
    }

private:
    Options command(const std::string &name, const QString &help, const std::function<ExitStatus()> &run)
    {
        CLI::App *added = m_program.add_subcommand(name, help.toStdString())->group("Commands");
        added->callback([this, run] { m_chosen = run; });
        return Options(*added);
    }

    void addCommands()
    {
        command("ports", tr("List the serial ports"), runPorts);

        Options record = command("record", tr("Write a source to a session file, until Ctrl-C or --duration"),
                                 [this] { return runRecord(m_record); });
        record.text("-o,--output", "OUT.cys", tr("The session file"), m_record.output)->required();
        record.flag("--force", tr("Replace OUT if it exists"), m_record.force);
        record.input("SOURCE", tr("A serial port, tcp://HOST:PORT, listen://ADDRESS:PORT, demo, or -"), m_record.input);
        record.bytes("--max-size", tr("Keep the file to this size, such as 500MiB, by dropping the oldest spans"),
                     m_record.maxBytes);

        Options stats = command("stats", tr("Print each counter's figures"), [this] { return runStats(m_stats); });
        stats.format(m_stats.format);
        stats.inputAndScope(m_stats.input, m_stats.scope);

        Options output = command("export", tr("Write a report, a chart, the table, a trace or a session"),
                                 [this] { return runExport(m_export); });
        output
            .text("-o,--output", "OUT", tr("Ends in .html, .png, .svg, .csv, .json (Chrome trace), .folded or .cys"),
                  m_export.output)
            ->required();
        output.choice("--chart", chartNames(), tr("What a picture shows (default: history)"),
                      [this](auto index) { m_export.chart = chartNames().at(index); });
        output
            .list("--counters", "NAME", tr("The counters of a history or a histogram, or the sequence of stages"),
                  m_export.counters)
            ->expected(1, -1)
            ->allow_extra_args();
        output.size(m_export.size);
        output.flag("--dark", tr("Draw a picture in the dark theme"), m_export.dark);
        output.inputAndScope(m_export.input, m_export.scope);

        addCompare();
        addCheck();

        Options serve = command("serve", tr("Serve the report, the figures and Prometheus metrics over HTTP"),
                                [this] { return runServe(m_serve); });
        serve.text("--listen", "ADDRESS:PORT", tr("Where to serve (default: %1)").arg(m_serve.place), m_serve.place);
        serve.bytes("--max-size", tr("Keep the session to this size (default: 256MiB)"), m_serve.maxBytes);

        serve.input("INPUT", tr("A FILE, or a SOURCE to follow until Ctrl-C or --duration"), m_serve.input);
        Options size =
            command("size", tr("Print what takes a firmware's flash and RAM, or what changed between two builds"),
                    [this] { return runSize(m_size); });
        size.list("ELF", "", tr("A build, or an earlier and a later; a session stands for its firmware"), m_size.files)
            ->expected(1, 2)
            ->allow_extra_args()
            ->required();
        size.format(m_size.format);
        size.choice("--by", {"section", "file", "symbol"}, tr("List all of these, and nothing else"),
                    [this](auto index) { m_size.grouping = static_cast<SizeGrouping>(index); });
        size.bytes("--flash", tr("The chip's flash, such as 256KiB, for a fill level"), m_size.capacities.flashBytes);
        size.bytes("--ram", tr("The chip's RAM"), m_size.capacities.ramBytes);

        command("console", tr("Print the board's text and log lines"), [this] {
            return runConsole(m_console);
        }).input("INPUT", tr("A FILE, or a SOURCE to follow until Ctrl-C or --duration"), m_console);

        Options dictionary = command("dictionary", tr("Write a firmware's PERF_LOG formats as JSON, for --elf"),
                                     [this] { return runDictionary(m_dictionary); });
        dictionary.text("ELF", "", tr("The firmware"), m_dictionary.elf)->required();
        dictionary.text("-o,--output", "OUT.json", tr("The file (default: standard output)"), m_dictionary.output);
    }

    void addCompare()
    {
        Options compare = command("compare", tr("Judge two runs, or set two counters side by side"), [this] {
            return m_compare.counters.isEmpty() ? runCompareRuns(m_compare) : runCompare(m_compare);
        });
        compare.list("--before", "FILE", tr("The runs before, in the place of INPUT"), m_compare.before.inputs)
            ->expected(1, -1)
            ->allow_extra_args();
        compare.list("--after", "FILE", tr("The runs after"), m_compare.after.inputs)
            ->expected(1, -1)
            ->allow_extra_args();
        compare.range("--before-range", tr("Only these seconds of the runs before"), m_compare.before.range);
        compare.range("--after-range", tr("Only these seconds of the runs after"), m_compare.after.range);
        compare.minimumEffect(m_compare.minimumEffect);
        compare.list("--counters", "NAME", tr("Compare two counters of INPUT instead"), m_compare.counters)
            ->expected(2);
        compare.format(m_compare.format);
        compare.text("-o,--output", "OUT.html", tr("Also write a report"), m_compare.output);
        compare.inputAndScope(m_compare.input, m_compare.scope);
        compare.makeOptional("INPUT");
        compare.text("AFTER", "", tr("The run to judge against INPUT"), m_compare.secondInput);
    }

    void addCheck()
    {
        Options check = command("check", tr("Fail if a budget is broken or the code got slower"),
                                [this] { return runCheck(m_check); });
        check.file("--budgets", "F.toml", tr("The budgets"), m_check.budgets);
        check.list("--baseline", "FILE", tr("A run to compare with; repeat it for several"), m_check.baselines)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        check.minimumEffect(m_check.minimumEffect);
        check.file("--junit", "F.xml", tr("Also write the result as JUnit XML"), m_check.junit);
        check.file("--markdown", "F.md", tr("Also write it as Markdown, for a pull request"), m_check.markdown);
        check.inputAndScope(m_check.input, m_check.scope);
    }

    CLI::App m_program;
    std::function<ExitStatus()> m_chosen;
    InputArguments m_window;
    RecordArguments m_record;
    SizeArguments m_size;
    StatsArguments m_stats;
    ExportArguments m_export;
    CompareArguments m_compare;
    CheckArguments m_check;
    ServeArguments m_serve;
    InputArguments m_console;
    DictionaryArguments m_dictionary;
};

ExitStatus runAndExplain(int argc, char **argv)
{
    try {
        return CommandLine(argv[0]).run(argc, argv);
    } catch (const UsageError &error) {
        printError(QString::fromUtf8(error.what()));
        return ExitStatus::WrongUsage;
    } catch (const Cancelled &) {
        printError(QObject::tr("Interrupted."));
        return ExitStatus::Interrupted;
    } catch (const std::exception &error) {
        printError(QString::fromUtf8(error.what()));
        return ExitStatus::Unusable;
    }
}

} // namespace

int runCommandLine(int argc, char **argv)
{
    QCoreApplication::setOrganizationName("cyclesight");
    QCoreApplication::setApplicationName("cyclesight");
    QCoreApplication::setApplicationVersion(CYCLESIGHT_VERSION);
    prepareProcess();
    return static_cast<int>(runAndExplain(argc, argv));
}

} // namespace cyclesight::cli
