#include "analysis/findings/warnings.h"
#include "capture/recorder.h"
#include "opened_text.h"
#include "support/suite.h"
#include "text/warning_text.h"

#include <QStringEncoder>

using namespace cyclesight;
using namespace cyclesight::test;
using namespace std::chrono_literals;

class ConsoleReportsTest : public QObject {
    Q_OBJECT

    static QByteArray csv(const QByteArray &rows)
    {
        return "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n" + rows;
    }

    static QByteArray json(const QByteArray &name, int calls, const QByteArray &total, int mean, int min, int max)
    {
        return QString("{\n  \"performance_report\": {\n    \"cpu_freq_mhz\": 100,\n    \"counter_count\": 2,\n    "
                       "\"counters\": [\n      {\n"
                       "        \"name\": \"%6\",\n        \"call_count\": %1,\n        \"total_cycles\": %2,\n        "
                       "\"avg_cycles\": %3,\n"
                       "        \"min_cycles\": %4,\n        \"max_cycles\": %5,\n        \"avg_time_us\": ,\n        "
                       "\"history\": [1, 2, 0]\n"
                       "      },\n    ]\n  }\n}\n")
            .arg(calls)
            .arg(total)
            .arg(mean)
            .arg(min)
            .arg(max)
            .arg(name)
            .toUtf8();
    }

    static QByteArray box(int calls, int mean, int min, int max)
    {
        return QString("║ CPU频率: 100 MHz ║\n┌──┬──┐\n│ 名称 │ 调用次 │ 平均周期 │ 最小周期 │ 最大周期 │ 平均时间 "
                       "│\n├──┼──┤\n"
                       "│ 滤波 fir   │ %1 │ %2 │ %3 │ %4 │  1.00  │\n└──┴──┘\n")
            .arg(calls)
            .arg(mean)
            .arg(min)
            .arg(max)
            .toUtf8();
    }

    const QByteArray m_stages = "Profiling \"boot\" sequence:\n--Event---|timestamp|--delta--\nStep 1: clocks :   9 us "
                                "| +    9 us\nradio 2 : 1809 us | + 1800 us\n";
    const QByteArray m_tasks = "net task  \t600\t\t60%\nIDLE      \t399\t\t39%\nTmr Svc   \t1\t\t<1%\n";

private slots:
    void reportsAreCumulativeUntilTheyShowAReset()
    {
        const OpenedText log(csv("a,10,1000,100,90,110,1\nb,4,40,10,10,10,1\nc,2,60,30,20,40,1\n") +
                             "noise, more, noise, here\n" +
                             csv("a,20,2100,105,90,150,1\nb,8,80,10,10,10,1\nc,2,60,30,20,40,1\n") +
                             csv("a,20,4000,200,190,210,1\nb,8,80,10,10,10,1\nc,3,90,30,29,31,1\n"));
        QCOMPARE(log.row("a").calls, Figure<std::uint64_t>{40});
        QCOMPARE(log.row("a").total, Figure<Cycles>{{{6100}}});
        QCOMPARE(log.row("a").min, Figure<Cycles>{{{90}}});
        QCOMPARE(log.row("a").max, Figure<Cycles>{{{210}}});
        QCOMPARE(log.row("b").calls.orZero(), 16);
        QCOMPARE(log.row("c").calls.orZero(), 5);
    }

    void whatAFormatCannotTellIsNotInvented()
    {
        const OpenedText rateless(csv("a,10,1000,100,90,110,1\n"));
        QVERIFY(!rateless.table.rate.secondsKnown && rateless.table.rate.cyclesKnown);
        const CounterRow &row = rateless.row("a");
        QVERIFY(!row.share.value && !row.self.value && !row.net.value && !row.p99.value);

        const OpenedText table(box(10, 100, 90, 110));
        QCOMPARE(table.row("滤波 fir").total, (Figure<Cycles>{{{1000}}, true}));
        QCOMPARE(table.row("滤波 fir").calls, Figure<std::uint64_t>{10});
        QCOMPARE(table.microseconds(table.row("滤波 fir").max), 1.1);

        const OpenedText both(box(10, 100, 90, 110) + json("滤波 fir", 10, "1007", 100, 90, 110));
        QCOMPARE(both.row("滤波 fir").total, Figure<Cycles>{{{1007}}});
    }

    void jsonThatIsNotJsonIsRead()
    {
        const OpenedText log(
            json("say \"hi\", {x}", 10, "lu", 100, 90, 110).replace("\"min_c", "\"x\": 1,\nwifi: up {2}\n\"min_c"));
        QCOMPARE(log.row("say \"hi\", {x}").total, (Figure<Cycles>{{{1000}}, true}));
        QVERIFY(log.warnings.contains("newlib-nano"));
        const QByteArray report = json("a", 10, "1000", 100, 90, 110);
        QCOMPARE(OpenedText(report.simplified()).figures(), OpenedText(report).figures());
        QVERIFY(OpenedText(report + json("a", 20, "2000", 100, 90, 115).left(290)).warnings.contains("cut off"));
    }

    void aSpreadsheetsCsvReadsTheSame_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("semicolons") << QByteArray("NAME;CALLCOUNT;TOTALCYCLES;AVGCYCLES;MINCYCLES;MAXCYCLES;AVGTIMEUS;"
                                                  "\r\n;;;;;;\r\nf<a,b>;12;10.260;855,0;840;870;5,09;\r\n");
        QTest::newRow("quotes") << QByteArray("Report of Monday,,\n" +
                                              csv("\"f<a,b>\",\"12\",\"10,260\",855,840,870,5.09\n"));
        QTest::newRow("moved columns") << QByteArray(
            "Call Count\tName\tMax Cycles\tMin Cycles\tTotal Cycles\tAvg Cycles\n12\tf<a,b>\t870\t840\t10260\t855\n");
    }

    void aSpreadsheetsCsvReadsTheSame()
    {
        QFETCH(QByteArray, content);
        const OpenedText clean(csv("f<a,b>,12,10260,855,840,870,5.09\n"));
        QCOMPARE(clean.row("f<a,b>").total.orZero(), Cycles{10260});
        QCOMPARE(OpenedText(content).figures(), clean.figures());
    }

    void aTerminalsLogReadsTheSame()
    {
        const QByteArray clean = m_stages + box(5, 100, 90, 110) + m_tasks + json("a", 10, "1000", 100, 90, 110) +
                                 csv("a,20,2100,105,90,150,1\n");
        const OpenedText expected(clean);
        QCOMPARE(expected.table.rows.size(), 5);
        QCOMPARE(expected.row("a").total, Figure<Cycles>{{{2100}}});
        const auto eachLine = [&](const QByteArray &before, const QByteArray &after) {
            return QByteArray(before + QByteArray(clean).replace("\n", after + before));
        };
        const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)
                                    .encode(QString::fromUtf8(clean));
        for (const QByteArray &variant :
             {wide, QByteArray("\xEF\xBB\xBF" + clean),
              QByteArray("=~=~= PuTTY log 2026.01.02 10:11:12 =~=~=\n" + clean), eachLine("", "\r\n"),
              eachLine("", "\r"), eachLine("", "\n\n"), eachLine("\x1b[0;32m", "\x1b[0m\n"),
              eachLine("[2026-01-02 10:11:12.345] ", "\n"), eachLine("10:11:12.345 -> ", "\n"),
              eachLine("[Fri Jan 02 10:11:12.345 2026] ", "\n"), eachLine("[    3.141592]", "\n"),
              eachLine("00> ", "\n")}) {
            QCOMPARE(OpenedText(variant).figures(), expected.figures());
        }
    }

    void stageTablesGoByColumnsAndUnits_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::newRow("pipes") << QByteArray("|-- Event --|-- Timestamp --|-- Delta --|\n| Step 1: clocks | 9 us | 9 "
                                             "us |\n| radio 2 | 1809 us | 1800 us |\n");
        QTest::newRow("Latin-1") << QByteArray(
            "Step 1: clocks     :    9 \xB5s | +    9 \xB5s\nradio 2     : 1809 \xB5s | + 1800 \xB5s\n");
        QTest::newRow("mixed units") << QByteArray(
            "Step 1: clocks : 9000 ns | + 9000 ns\nradio 2 :1.809 ms | +1.8 ms\n");
        QTest::newRow("columns of cycles")
            << QByteArray("Step 1: clocks : 9 us | + 9 us | 90 cycles | + 90 cycles |\n"
                          "radio 2 : 1809 us | + 1800 us | 18090 ticks | + 18000 ticks |\n");
        QTest::newRow("units on top, delta first")
            << QByteArray("Event   Delta (µs)   Timestamp (ms)\nStep 1: clocks   9   0.009\nradio 2   1800   1.809\n");
    }

    void stageTablesGoByColumnsAndUnits()
    {
        QFETCH(QByteArray, table);
        const OpenedText clean(m_stages);
        QCOMPARE(clean.microseconds(clean.row("boot/radio 2").total), 1800);
        QCOMPARE(clean.microseconds(clean.row("boot").total), 1809);
        QCOMPARE(OpenedText("Profiling \"boot\" sequence:\n" + table).figures(), clean.figures());
    }

    void aStageThatCannotBeReadGetsAWarning()
    {
        const QByteArray top = "Profiling \"boot\" sequence:\nEvent | time_us | delta_us\nclocks | 9 | 9\n";
        for (const char *row : {"radio | 1809 | 1800 | 18090 | 18000\n", "radio | 1809 | 18#0\n"}) {
            const OpenedText log(top + row);
            QCOMPARE(log.microseconds(log.row("boot").total), 9);
            QVERIFY(log.warnings.contains("Line 4: a row of a stage table"));
        }
    }

    void taskTablesGiveTicksAndShares()
    {
        const OpenedText log(m_tasks + QByteArray(m_tasks).replace("600", "1600").replace("60%", "80%"));
        QCOMPARE(log.table.tasks.at(0).runTicks, Figure<double>{1600});
        QCOMPARE(log.table.tasks.at(0).share.orZero(), 0.8);
        QVERIFY(!log.table.tasks.at(0).run.value);
        QVERIFY(log.warnings.contains("more than 100 %"));
        QVERIFY(!OpenedText(m_tasks).warnings.contains("more than 100 %"));
    }

    void ourProbesOwnTableGivesShares()
    {
        const OpenedText log("Performance report: 1000.00 us at 100000000 Hz\n"
                             "Counter       Calls Mean cycles  Min cycles  Max cycles     Mean us Share %  Misses\n"
                             "pid 2            12        2688        2520        2856       26.88    32.3       4\n"
                             "Task  Run cycles     Share %\nIDLE       900        90.0\nmain       100        10.0\n");
        QCOMPARE(log.row("pid 2").misses.orZero(), 4);
        QVERIFY(std::abs(log.row("pid 2").share.orZero() - 0.323) < 1e-4);
        QCOMPARE(log.table.tasks.at(1).runTicks.orZero(), 100);
    }

    void whatCannotBeReadIsNamedWithItsLine()
    {
        QVERIFY(OpenedText(csv("ring,12,lu,6500,78000,0,\n")).refusal.contains("Line 2: newlib-nano"));
        const OpenedText log(csv("a,10,1000,100,90,110,1\nb,10,1000,100,900,110,1\n"));
        QCOMPARE(log.table.rows.size(), 1);
        QVERIFY(OpenedText("CallCount,MinCycles,MaxCycles\n1,2,3\n").refusal.contains("needs the columns"));
        QVERIFY(OpenedText(csv("\"a\nb\",10,1000,100,90,110,1\n")).refusal.contains("several lines"));
        QCOMPARE(OpenedText(QByteArray(m_stages).replace(' ', "\u00A0")).figures(), OpenedText(m_stages).figures());
        QVERIFY(log.warnings.contains("Line 3: the CSV row of \"b\""));
        QVERIFY(OpenedText("Profiling \"x\" sequence:\nradio : 1,809 us | + 1,800 us\n")
                    .refusal.contains("thousands or decimals"));
    }

    void liveReportsMakeAHistoryAndFlagNestedShares()
    {
        Recorder recorder({.name = "port", .live = true}, "port");
        const SessionBuilder::WallTime start{1'800'000'000s};
        for (int second = 0; second < 5; ++second) {
            const int calls = 1000 + second * 100;
            const QByteArray figures =
                QByteArray::number(calls) + ',' + QByteArray::number(calls * 600'000LL) + ",600000,599999,600001,1\n";
            for (const char byte :
                 QByteArray("[PERF] ready (CPU: 100 MHz)\n" + csv("outer," + figures + "inner," + figures))) {
                recorder.feed({&byte, 1}, start + second * 1s);
            }
            QVERIFY(recorder.tick(start + second * 1s + 400ms));
            QCOMPARE(makeTable(recorder.builder().snapshot()).rows.at(1).calls.orZero(),
                     static_cast<std::uint64_t>(calls));
        }
        const Session session = recorder.finish();
        const Table table = makeTable(session);
        QVERIFY(table.rows[0].share.estimated && std::abs(table.rows[0].share.orZero() - 0.6) < 1e-6);
        QCOMPARE(table.rows[0].sparkline.size(), 5);
        QVERIFY(warningText(makeWarnings(session, table).at(0)).contains("more than 100 %"));
    }
};

CYCLESIGHT_SUITE(ConsoleReportsTest);
#include "console_reports_test.moc"
