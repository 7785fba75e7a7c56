#include "support/program.h"
#include "support/sample_firmware.h"
#include "support/suite.h"

namespace cyclesight::test {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void explainsItself()
    {
        const Outcome help = runProgram({"--help"});
        QCOMPARE(help.status, 0);
        for (const char *command :
             {"ports", "record", "stats", "export", "compare", "check", "serve", "size", "console", "dictionary"}) {
            QVERIFY(help.output.contains(command));
            const Outcome own = runProgram({command, "--help"});
            QCOMPARE(own.status, 0);
            QVERIFY(own.output.contains(QByteArray("cyclesight ") + command));
            for (const QString &line : QString(help.output + own.output).split('\n')) {
                QVERIFY2(line.size() <= 80, qPrintable(line));
            }
        }
        QVERIFY(runProgram({"--version"}).output.startsWith("cyclesight "));
        QCOMPARE(runProgram({"ports"}).status, 0);
    }

    void refusesWrongUsage_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("hint");
        QTest::newRow("no display") << "demo"
                                    << "no display";
        QTest::newRow("no such command") << "statistics"
                                         << "no command";
        QTest::newRow("misspelt command") << "stat a.cys"
                                          << "Did you mean \"stats\"";
        QTest::newRow("misspelt option") << "stats a.cys --fromat json"
                                         << "Did you mean \"--format\"";
        QTest::newRow("no value") << "stats a.cys --format"
                                  << "--format table|json|csv";
        QTest::newRow("twice") << "stats a.cys --to 1 --to 2"
                               << "--to SECONDS";
        QTest::newRow("sixty seconds") << "stats a.cys --to 1:60"
                                       << "1:02:30";
        QTest::newRow("three builds") << "size a.elf b.elf c.elf"
                                      << "c.elf";
        QTest::newRow("command last") << "a.cys ports"
                                      << "comes first";
        QTest::newRow("no input") << "stats"
                                  << "INPUT";
        QTest::newRow("two inputs") << "stats a.cys b.cys"
                                    << "b.cys";
        QTest::newRow("unknown option") << "stats a.cys --fast"
                                        << "--fast";
        QTest::newRow("unknown format") << "stats a.cys --format xml"
                                        << "table, json, csv";
        QTest::newRow("endless source") << "stats demo"
                                        << "--duration";
        QTest::newRow("no duration") << "stats demo --duration 0"
                                     << "--duration";
        QTest::newRow("negative duration") << "stats demo --duration=-1"
                                           << "--duration";
        QTest::newRow("decimal comma") << "stats a.cys --from 1,500"
                                       << "such as 2.5";
        QTest::newRow("not a number") << "stats a.cys --to nan"
                                      << "such as 2.5";
        QTest::newRow("backward range") << "stats a.cys --from 2 --to 1"
                                        << "later than";
        QTest::newRow("no baud rate") << "record demo -o a.cys --baud 0"
                                      << "--baud";
        QTest::newRow("no size") << "record demo -o a.cys --max-size big"
                                 << "--max-size";
        QTest::newRow("tiny size") << "record demo -o a.cys --max-size 0.5KiB"
                                   << "at least";
        QTest::newRow("no output") << "record demo"
                                   << "--output";
        QTest::newRow("one counter") << "compare a.cys --counters loop"
                                     << "--counters";
        QTest::newRow("unknown ending") << "export a.cys -o a.pdf"
                                        << ".html, .png";
        QTest::newRow("unknown chart") << "export a.cys -o a.png --chart donut"
                                       << "history, pie";
        QTest::newRow("chart in a table") << "export a.cys -o a.csv --chart pie"
                                          << ".png and .svg";
        QTest::newRow("huge picture") << "export a.cys -o a.png --size 99999x99999"
                                      << "8000x8000";
    }

    void refusesWrongUsage()
    {
        QFETCH(QString, line);
        QFETCH(QString, hint);
        const Outcome outcome = runProgram(line.split(' '));
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.output, "");
        QVERIFY2(outcome.errors.contains(hint), qPrintable(outcome.errors));
    }

    void takesTimesAsTheyArePrinted()
    {
        ScriptedBoard board(sampleHertz);
        const QByteArray wire = runSampleLoop(board, 1500);
        const Outcome part = runProgram({"stats", "-", "--from", "0:00.250", "--to", "0:00:01"}, wire);
        QCOMPARE(part.status, 0);
        QCOMPARE(part.output, runProgram({"stats", "-", "--from", "0.25", "--to", "1"}, wire).output);
        QVERIFY(part.output != runProgram({"stats", "-"}, wire).output);
        QCOMPARE(runProgram({"stats", "-", "--from", "1:02:03", "--to", "3723"}, wire).status, 2);
        QCOMPARE(runProgram({"stats", "-", "--from", "1:02:03", "--to", "3724"}, wire).status, 0);
    }

    void alignsNamesOfAnyScript()
    {
        const std::map<QString, qsizetype> cells = {
            {"plain", 5}, {"фильтр", 6}, {"滤波（快）", 10}, {"データ", 6}, {"e\u0301", 1}};
        QStringList events;
        for (const auto &[name, width] : cells) {
            events.append(
                QString("{'ph':'X','name':'%1','ts':%2,'dur':5,'pid':1,'tid':1}").arg(name).arg(10 * events.size()));
        }
        const QString table =
            runProgram({"stats", "-"}, QString('[' + events.join(',') + ']').replace('\'', '"').toUtf8()).output;
        const QStringList lines = table.split('\n');
        for (const auto &[name, width] : cells) {
            QCOMPARE(lines.filter(name).value(0).size() - name.size() + width, lines.front().size());
        }
    }

    void refusesNameThatIsNotUtf8()
    {
        QProcess shell;
        shell.start("bash",
                    {"-c", "\"$0\" export - -o $'caf\\xe9.csv' </dev/null", CYCLESIGHT_BINARY_DIR "/bin/cyclesight"});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(shell.exitCode(), 2);
        QVERIFY(shell.readAllStandardError().contains("not UTF-8"));
    }

    void printsTheConsoleWithoutSteeringTheTerminal()
    {
        ScriptedBoard board(sampleHertz);
        QByteArray wire = runSampleLoop(board, 1500);
        board.print("hot \x1b]0;title\r\n");
        wire += runSampleLoop(board, 10);
        const Outcome outcome = runProgram({"console", "-"}, wire);
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.output.startsWith("0:01.500  hot "), outcome.output);
        QVERIFY(!outcome.output.contains('\x1b'));
        QVERIFY(
            runProgram({"console", "-", "--duration", "100"}, "no probe here\n").output.endsWith("no probe here\n"));
    }
};

CYCLESIGHT_SUITE(CommandLineTest);

} // namespace cyclesight::test

#include "command_line_test.moc"
