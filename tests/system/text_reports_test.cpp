#include "support/emulated_board.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cyclesight::test {

/// What firmware/text_reports.c prints, against figures worked out from its script.
class TextReportsTest : public QObject {
    Q_OBJECT

    QString m_output;

    static QString printedOnDesktop(int historySize)
    {
        QProcess program;
        program.start(QStringLiteral(CYCLESIGHT_BINARY_DIR "/tests/bin/text_reports_%1").arg(historySize), {});
        program.waitForFinished();
        return QString::fromUtf8(program.readAllStandardOutput()).section("=== end", 0, 0);
    }

    static QString section(const QString &output, const QString &title)
    {
        return output.section("=== " + title + "\n", 1).section("=== ", 0, 0);
    }

    static QJsonObject json(const QString &output, const QString &title)
    {
        return QJsonDocument::fromJson(section(output, title).toUtf8())["performance_report"].toObject();
    }

private slots:
    void initTestCase() { m_output = printedOnDesktop(10); }

    void newlibNanoOnACortexM0PrintsTheSame()
    {
        const QByteArray printed = captureFromBoard("microbit", firmwareImage("microbit", "text-reports"), "=== end");
        QCOMPARE(QString::fromUtf8(printed).split('\n'), m_output.split('\n'));
    }

    void printsText_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("not started") << "[PERF] Nothing is measured before PERF_Init.\n";
        QTest::newRow("stuck") << "[PERF] The clock is stuck, so no time is known.\n"
                                  "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n"
                                  "frozen,1,0,0,0,0,\n";
        QTest::newRow("table")
            << "Performance report: 331.64 us at 168000000 Hz\n"
               "Counter       Calls Mean cycles  Min cycles  Max cycles     Mean us Share %  Misses\n"
               "pid              12        2688        2520        2856       16.00    57.9       4\n"
               "loop             12        3643        3460        3826       21.68     2.2       -\n"
               "adc              12         855         840         870        5.09    18.4       -\n";
        QTest::newRow("csv") << "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n"
                                "pid,12,32256,2688,2520,2856,16.00\n"
                                "loop,12,43716,3643,3460,3826,21.68\n"
                                "adc,12,10260,855,840,870,5.09\n";
        QTest::newRow("detailed")
            << "pid\n"
               "  Calls                 12\n"
               "  Mean                2688 cycles          16.00 us\n"
               "  Min                 2520 cycles          15.00 us\n"
               "  Max                 2856 cycles          17.00 us\n"
               "  Total              32256 cycles         192.00 us\n"
               "  Net                32256 cycles         192.00 us\n"
               "  Self               32256 cycles         192.00 us\n"
               "  Share               57.9 %\n"
               "  Budget              2800 cycles          16.67 us\n"
               "  Misses                 4\n"
               "  Recent    2856 2520 2688 2856 2520 2688 2856 2520 2688 2856 cycles, oldest first\n"
               "  Stability good, varies by 5.16 %\n"
               "  Trend     steady\n";
        QTest::newRow("bottlenecks") << "Counters above 20 % of the time:\n"
                                        "  pid takes 57.9 %; halving it would free 28.9 %\n"
                                        "Counters above 60 % of the time:\n"
                                        "  none\n";
        QTest::newRow("unknown") << "[PERF] There is no counter \"pdi\".\n"
                                    "[PERF] There are no calls of \"frozen\".\n"
                                    "[PERF] There is no counter \"\".\n"
                                    "[PERF] There are no stages of \"pid\".\n"
                                    "[PERF] There are no tasks. They need an RTOS port, such as perf_freertos.h.\n";
        QTest::newRow("sequence") << "Profiling \"boot\" sequence:\n"
                                     "--Stage-----|---timestamp----|------delta------\n"
                                     "clocks      :       40.00 us | +       40.00 us\n"
                                     "display: on :     5040.50 us | +     5000.50 us\n";
        QTest::newRow("large csv") << "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n"
                                      "growing,10,14500,1450,1000,1900,8.63\n"
                                      "shrinking,10,17750000000,1775000000,1550000000,2000000000,10565476.19\n"
                                      "noisy,10,20000,2000,1000,3000,11.90\n";
        QTest::newRow("names csv") << "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n"
                                      "\"Queue<int>::push & \"\"x\"\", \\\",1,168,168,168,168,1.00\n"
                                      "'=1+1,1,168,168,168,168,1.00\n"
                                      "\"µ%s\n\033\",1,168,168,168,168,1.00\n";
    }

    void printsText()
    {
        QFETCH(QString, expected);
        QCOMPARE(section(m_output, QTest::currentDataTag()).split('\n'), expected.split('\n'));
    }

    void comparesMeans() { QVERIFY(section(m_output, "compare").endsWith("\nadc is 3.14x faster than pid\n")); }

    void tellsTrendsFromNoise()
    {
        const QStringList lines = section(m_output, "trends").split('\n');
        QCOMPARE(lines.filter("Trend"),
                 QStringList({"  Trend     rising", "  Trend     falling", "  Trend     steady"}));
        QCOMPARE(lines.filter("Stability"),
                 QStringList({"  Stability fair, varies by 19.81 %", "  Stability good, varies by 8.09 %",
                              "  Stability poor, varies by 50.00 %"}));
    }

    void jsonKeepsItsLayout()
    {
        const QJsonObject report = json(m_output, "json");
        QCOMPARE(report.keys(), QStringList({"counter_count", "counters", "cpu_freq_mhz"}));
        QCOMPARE(report["cpu_freq_mhz"].toDouble(), 168);
        QCOMPARE(report["counter_count"].toInt(), 3);
        const QJsonObject adc{
            {"name", "adc"},         {"call_count", 12},
            {"total_cycles", 10260}, {"avg_cycles", 855},
            {"min_cycles", 840},     {"max_cycles", 870},
            {"avg_time_us", 5.09},   {"history", QJsonArray{860, 870, 860, 870, 840, 850, 860, 870, 840, 850}}};
        QCOMPARE(report["counters"][2].toObject(), adc);
        QCOMPARE(json(printedOnDesktop(16), "json"), report);
        QCOMPARE(json(m_output, "empty json")["counters"], QJsonValue(QJsonArray()));
        QCOMPARE(json(m_output, "slow clock json")["cpu_freq_mhz"].toDouble(), 0.032768);
    }

    void namesStayText()
    {
        const QJsonArray counters = json(m_output, "names json")["counters"].toArray();
        QCOMPARE(counters[0]["name"].toString(), "Queue<int>::push & \"x\", \\");
        QCOMPARE(counters[2]["name"].toString(), "µ%s\n\033");
        QCOMPARE(counters[2]["history"].toArray(), QJsonArray({168, 0, 0, 0, 0, 0, 0, 0, 0, 0}));

        const QStringList rows = section(m_output, "names table").split('\n');
        QVERIFY(rows.value(4).startsWith("µ%s\\x0a\\x1b "));
        QCOMPARE(rows.value(4).size(), rows.value(1).size());
    }

    void namesTheSettingThatItLacks()
    {
        const QString output = printedOnDesktop(0);
        QCOMPARE(section(output, "trends").count("PERF_HISTORY_SIZE"), 3);
        QCOMPARE(section(output, "detailed").count("PERF_HISTORY_SIZE"), 1);
        QCOMPARE(json(output, "json")["counters"].toArray().at(0)["history"], QJsonValue(QJsonArray()));
    }
};

CYCLESIGHT_SUITE(TextReportsTest);

} // namespace cyclesight::test

#include "text_reports_test.moc"
