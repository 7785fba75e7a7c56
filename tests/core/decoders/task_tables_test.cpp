#include "analysis/system/load.h"
#include "capture/recorder.h"
#include "opened_text.h"
#include "support/suite.h"

#include <random>

using namespace cyclesight;
using namespace cyclesight::test;
using namespace std::chrono_literals;

class TaskTablesTest : public QObject {
    Q_OBJECT

    using Ticks = std::vector<std::pair<QByteArray, std::uint64_t>>;

    /// As vTaskGetRunTimeStats prints it.
    static QByteArray runTimeTable(const Ticks &tasks, std::uint64_t clock)
    {
        QByteArray text;
        for (const auto &[name, ticks] : tasks) {
            const std::uint64_t percent = ticks / (clock / 100);
            text += name.leftJustified(15) + '\t' + QByteArray::number(qulonglong{ticks}) + "\t\t" +
                    (percent != 0 ? QByteArray::number(qulonglong{percent}) : "<1") + "%\r\n";
        }
        return text;
    }

    const QByteArray m_plain = runTimeTable({{"motor 2", 249'994}, {"IDLE", 750'000}, {"Tmr Svc", 6}}, 1'000'000);

private slots:
    void anyLayoutReadsTheSame_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::newRow("single spaces") << QByteArray("motor 2 249994 24%\nIDLE 750000 75%\nTmr Svc 6 <1%\n");
        QTest::newRow("right-aligned, indented") << QByteArray(
            " Task  Time  %\n ****\n motor 2 249994  24 %\n IDLE    750000  75 %\n Tmr Svc      6  <1 %\n");
        QTest::newRow("columns before") << QByteArray(
            "motor 2\tB\t3\t249994\t24%\nIDLE\tR\t0\t750000\t75%\nTmr Svc\tB\t6\t6\t<1%\n");
        QTest::newRow("columns after, and a sum") << QByteArray(
            "motor 2  249994  24%  1\nIDLE  750000  75%  0\nTmr Svc  6  <1%  timers\nTotal  1000000  100%\n");
        QTest::newRow("bars and digit groups")
            << QByteArray("| motor 2 | 249,994 | 25.0% |\n| IDLE | 750,000 | 75.0% |\n| Tmr Svc | 6 | 0.0% |\n");
        QTest::newRow("no percent signs") << QByteArray(
            "Task  Run time cnt  Run time percentage\nmotor 2\t249994\t\t24\nIDLE\t750000\t\t75\nTmr Svc\t6\t\t<1\n");
        QTest::newRow("numbered rows") << QByteArray(
            "I (3) stat: [main/1] | 2 | motor 2 | 1 | Rdy | 249994 | 24% | 9 (85%)|\n"
            "| 3 | IDLE | 0 | Rdy | 750000 | 75% |\n 4 | Tmr Svc | 24 | Blk | 6 | <1%\n");
        QTest::newRow("time stamps that touch the names") << QByteArray(
            "  [17-03-22.251]motor 2  249994  24%\n[17:03:22.261]IDLE  750000  75%\n[17:03:23]Tmr Svc  6  <1%\n");
        QTest::newRow("a prefix on the first row") << QByteArray("I (2003) stats: " + m_plain);
        QTest::newRow("a prefix on each row")
            << QByteArray("<inf> app: " + QByteArray(m_plain).replace("\n", "\n[00:00:01.000,000] <inf> app: "));
    }

    void anyLayoutReadsTheSame()
    {
        QFETCH(QByteArray, table);
        const OpenedText plain(m_plain);
        QCOMPARE(plain.task("Tmr Svc").runTicks, Figure<double>{6});
        QCOMPARE(plain.task("IDLE").share.orZero(), 0.75);
        QCOMPARE(OpenedText(table).figures(), plain.figures());
        QCOMPARE(OpenedText(table).warnings, plain.warnings);
    }

    void sharesStayAsPrintedWhenRowsAreMissing()
    {
        const OpenedText log(runTimeTable({{"a", 500'000}, {"IDLE", 250'000}, {"b", 6}}, 2'000'000) +
                             runTimeTable({{"a", 1'200'000}, {"IDLE", 1'000'000}, {"b", 6}}, 4'000'000));
        QCOMPARE(log.task("a").share.orZero(), 0.3);
        QCOMPARE(log.task("IDLE").share.orZero(), 0.25);
        QCOMPARE(log.task("b").share.orZero(), 1.5e-6);
    }

    void sharesOfOneCoreAreNamedSo()
    {
        const OpenedText log(runTimeTable({{"codec", 800'000}, {"IDLE0", 1'000'000}, {"IDLE1", 200'000}}, 1'000'000));
        QCOMPARE(log.task("codec").share.orZero(), 0.8);
        QCOMPARE(log.table.idleShare.orZero(), 0.6);
        QVERIFY(log.warnings.contains("one of several cores"));
    }

    void anOverflowedClockIsNotBelieved()
    {
        const OpenedText log(runTimeTable({{"a", 100'000'000}, {"IDLE", 300'000'000}}, 1'700'000));
        QCOMPARE(log.task("a").share.orZero(), 0.25);
        QVERIFY(log.warnings.contains("overflowed") && !log.warnings.contains("cores"));
    }

    void tasksOfOneNameStayApartInAnyOrder()
    {
        std::mt19937 random(1);
        for (const QByteArray &between : {QByteArray(), QByteArray("Task  Time  %\n")}) {
            for (const std::uint64_t tables : {1, 2, 3, 40}) {
                QByteArray text;
                for (std::uint64_t second = 1; second <= tables; ++second) {
                    Ticks tasks{{"IDLE", 900'000 * second},  {"IDLE", 400'000 * second}, {"wifi", 100'000 * second},
                                {"worker", 3'000 * second},  {"worker", 2'000 * second}, {"worker", 1'000 * second},
                                {"codec", 590'000 * second}, {"ipc", 4'000 * second}};
                    std::ranges::shuffle(tasks, random);
                    text += between + runTimeTable({{"stats", second}}, 1'000'000 * second) +
                            runTimeTable(tasks, 1'000'000 * second);
                }
                const OpenedText log(text);
                QCOMPARE(log.table.tasks.size(), 9);
                QCOMPARE(log.task("IDLE (2)").runTicks, Figure<double>{400'000.0 * tables});
                QCOMPARE(log.task("worker (3)").runTicks, Figure<double>{1'000.0 * tables});
                QVERIFY(!log.warnings.contains("Line"));
            }
        }
    }

    void aTableThatIsCutMakesNoTwins()
    {
        const QByteArray next = runTimeTable({{"motor 2", 500'000}}, 2'000'000);
        QCOMPARE(OpenedText(m_plain + next).table.tasks.size(), 3);
        QCOMPARE(OpenedText("Tmr Svc\t5\t\t<1%\n" + m_plain).table.tasks.size(), 3);
    }

    void eachUnreadableRowIsNamed()
    {
        const QByteArrayList rows = m_plain.split('\n');
        for (int index = 0; index < 3; ++index) {
            for (const QByteArray &garbled :
                 {QByteArray(rows[index]).replace("\t\t", "#\t\t"), rows[index].chopped(5)}) {
                QByteArrayList lines = rows;
                lines[index] = garbled;
                const OpenedText log("boot\n" + lines.join('\n') + "Free heap: 5500 bytes\n");
                QVERIFY2(log.warnings.contains(QString("Line %1: a line inside a table").arg(index + 2)), garbled);
            }
        }
        QVERIFY(OpenedText(rows[0] + "\nwifi up\n" + rows[1] + '\n').warnings.contains("Line 2"));
        QVERIFY(!OpenedText(m_plain + "CPU load: 25%\n" + m_plain + "done 1\n").warnings.contains("Line"));
    }

    void progressMessagesAreNoTasks()
    {
        QVERIFY(!OpenedText("Downloading 1024 10%\nDownloading 2048 20%\nbattery 3700 85%\n").refusal.isEmpty());
    }

    void taskListsGivePrioritiesAndStacksOfAKnownUnit()
    {
        const OpenedText plain("Name State Priority Stack Num\nIDLE   \tR\t0\t104\t4\nmotor 2\tB\t3\t41\t1\n");
        QCOMPARE(plain.task("motor 2").priority, 3);
        QVERIFY(!plain.task("motor 2").stackFreeBytes && !plain.task("motor 2").runTicks.value);
        QVERIFY(plain.warnings.contains("words or in bytes"));
        QCOMPARE(OpenedText("main\tX\t1\t1880\t4\t0\nIDLE\tR\t0\t620\t5\t-1\n").task("IDLE").stackFreeBytes, 620);
        const OpenedText own(
            "motor 2\tB\t3\t41\t1\n",
            "[[pattern]]\nregex = '{name}\\s+[XRBSD]\\s+{priority}\\s+{stack}\\s+\\d+'\nunit = 'words'");
        QCOMPARE(own.task("motor 2").stackFreeBytes, 164);
    }

    void espIdfStatisticsArePerInterval()
    {
        const QByteArray heading = "I (27534) SYSTEM STATS: | Task | Run Time | Percentage\n";
        const OpenedText log(heading + "| spin | 500 | 25%\n| IDLE0 | 1500 | 75%\n| old | Deleted\nDone\n" + heading +
                             "| spin | 700 | 35%\n| IDLE0 | 1300 | 65%\n");
        QCOMPARE(log.task("spin").runTicks, Figure<double>{1200});
        QCOMPARE(log.task("spin").share.orZero(), 0.3);
        QVERIFY(!log.warnings.contains("Line"));
    }

    void zephyrsThreadsNeedNoCycles()
    {
        const QByteArray main = " main  : STACK: unused 1200 usage 848 / 2048 (41 %); CPU: 12 %\n";
        const QByteArray idle = " idle  : STACK: unused 256 usage 64 / 320 (20 %); CPU: 88 %\n";
        const OpenedText shares(main + idle + " ISR0  : STACK: unused 1800 usage 248 / 2048 (12 %)\n");
        QCOMPARE(shares.table.tasks.size(), 2);
        QCOMPARE(shares.task("main").share.orZero(), 0.12);
        QCOMPARE(shares.table.idleShare.orZero(), 0.88);
        QVERIFY(!shares.task("main").runTicks.value);
        const OpenedText cycles(main + "   : Total CPU cycles used: 125\n" + idle +
                                "   : Total CPU cycles used: 875\n");
        QCOMPARE(cycles.task("main").share.orZero(), 0.125);
        QCOMPARE(cycles.task("main").stackFreeBytes, 1200);
    }

    void liveTablesShowAfterAPauseAndMakeALoadHistory()
    {
        Recorder recorder({.name = "port", .live = true}, "port");
        const SessionBuilder::WallTime start{1'800'000'000s};
        for (std::uint64_t second = 1; second <= 5; ++second) {
            const auto now = start + second * 1s;
            recorder.feed(
                runTimeTable({{"a", 2'500 * second}, {"IDLE", 7'500 * second}}, 10'000 * second).toStdString(), now);
            recorder.tick(now + 400ms);
            QCOMPARE(makeTable(recorder.builder().snapshot()).tasks.at(0).runTicks.orZero(), 2'500.0 * second);
        }
        const Load load = makeLoad(recorder.finish(), LoadBy::Context, {Seconds(1), Seconds(3)}, 1, 4);
        QVERIFY(std::abs(load.series.at(0).shares.at(0) - 0.25) < 0.001);
    }
};

CYCLESIGHT_SUITE(TaskTablesTest);
#include "task_tables_test.moc"
