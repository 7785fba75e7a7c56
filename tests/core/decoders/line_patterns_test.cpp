#include "capture/recorder.h"
#include "decoders/console/pattern_preview.h"
#include "decoders/patterns/pattern_file.h"
#include "opened_text.h"
#include "support/suite.h"

using namespace cyclesight;
using namespace cyclesight::test;
using namespace std::chrono_literals;

class LinePatternsTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const QString &toml) { return OpenedText("x\n", toml).refusal; }

private slots:
    void aNameAndATimeInItsUsualSpellings_data()
    {
        QTest::addColumn<QByteArray>("line");
        for (const char *line : {"loop: 1500 us",
                                 "loop:1500us",
                                 "  loop = 1.5 ms",
                                 "loop=1,5ms",
                                 "loop took 1500 microseconds.",
                                 "loop 1500 µs",
                                 "loop: 1500 \xB5s",
                                 "loop: 1,500,000 ns",
                                 "loop: 0.0015 s",
                                 "[loop] 1500 uS",
                                 "loop (us): 1500",
                                 "loop_ms=1.5",
                                 "loop: 1.5 ms (666 Hz)",
                                 "loop done in 1.5 msec",
                                 "adc=3us, loop=1500us",
                                 "loop: 1.5 ms | adc: 1 us",
                                 "I (12) app: loop: 1500 us",
                                 "I (12) loop: 1500 us",
                                 "I (12) loop: took 1500 us",
                                 "[00:00:01.000,000] <inf> app: loop: 1500 us",
                                 "[   812][I][main.cpp:12] setup(): loop: 1500 us",
                                 "[PERF] loop: 1500 us",
                                 "\x1b[0;32mloop: 1500 us\x1b[0m",
                                 "12:00:01.500 -> loop: 1500 us"}) {
            QTest::newRow(QByteArray(line).toPercentEncoding(" :=,()[]")) << QByteArray(line);
        }
    }

    void aNameAndATimeInItsUsualSpellings()
    {
        QFETCH(QByteArray, line);
        const OpenedText log(QByteArray(line + "\r\nready\r\n").repeated(3));
        QCOMPARE(log.row("loop").calls, Figure<std::uint64_t>{3});
        QCOMPARE(log.microseconds(log.row("loop").total), 4500);
    }

    void ordinaryTextIsNoCounter()
    {
        QVERIFY(OpenedText("settle: 100 ms\nsettle: 120 ms\n").refusal.contains("three lines"));
        for (const char *line : {"timeout: 100 ms", "I (5) wifi: beacon interval = 102400 us", "Retrying in 5 s",
                                 "uptime: 12 s", "speed: 3 m/s", "Sleeping for 20 ms", "wait 10 ms", "temp: 21 C",
                                 "next scan in: 5 s", "timeout: 100 ms (default)"}) {
            QVERIFY2(!OpenedText(QByteArray(line).append('\n').repeated(5)).refusal.isEmpty(), line);
        }
    }

    void oneNameInTwoModulesIsTwoCounters()
    {
        const OpenedText log(QByteArray("I (1) motor: step: 10 us\nI (2) imu: step: 700 us\n").repeated(3));
        QCOMPARE(log.microseconds(log.row("step").max), 10);
        QCOMPARE(log.microseconds(log.row("imu/step").total), 2100);
        const OpenedText bare(QByteArray("wifi: connect took 8ms\nmqtt: connect took 2ms\n").repeated(3));
        QCOMPARE(bare.microseconds(bare.row("mqtt: connect").total), 6000);
    }

    void anAmbiguousNumberIsLeftOutWithItsLine()
    {
        const OpenedText log("a: 1 us\na: 2 us\na: 1,800 us\na: 3 us\n");
        QCOMPARE(log.microseconds(log.row("a").total), 6);
        QVERIFY(log.warnings.contains("Line 3: the comma in \"1,800\""));
    }

    void px4CountersAreCumulativeUntilAReset()
    {
        const auto perf = [](int calls, int total, int max) {
            return QString("nsh> perf\nimu: read: %1 events, %2us elapsed, 1.00us avg, min 70us max %3us 4.250us rms\n"
                           "imu: resets: 3 events\nimu: gap: 9 events, 10.00us avg, min 9us max 11us 0.100us rms\n"
                           "imu: read: 2 events, 1 overruns, 20us elapsed, 10.00us avg, min 9us max 11us  -nanus rms\n"
                           "idle: 0 events, 0us elapsed, 0.00us avg, min 0us max 0us 0.000us rms\n")
                .arg(calls)
                .arg(total)
                .arg(max)
                .toUtf8();
        };
        const OpenedText log(perf(500, 41'000, 190) + perf(900, 75'000, 250) + perf(100, 8'000, 90));
        QCOMPARE(log.row("imu: read").calls, Figure<std::uint64_t>{1000});
        QCOMPARE(log.microseconds(log.row("imu: read").total), 83'000);
        QCOMPARE(log.microseconds(log.row("imu: read").max), 250);
        QCOMPARE(log.row("imu: read (2)").calls.orZero(), 2);
        QVERIFY(!log.row("imu: read").total.estimated && !log.warnings.contains("Line"));
    }

    void textBehindARowLosesNothingSilently()
    {
        const QByteArray row = ": 2 events, 20us elapsed, 10.00us avg, min 9us max 11us 0.100us rms";
        QVERIFY(OpenedText("a" + row + " link up\nb" + row + "\n").warnings.contains("Line 1: a line inside a table"));
        QCOMPARE(OpenedText("ADD took 9 ticks (0 ms).link up\n").row("ADD").calls.orZero(), 1);
    }

    void whatATaskListLacksStaysUnavailable()
    {
        const OpenedText betaflight(
            "Task list  rate/hz  max/us  avg/us maxload avgload  total/ms   late    run reqd/us\n"
            "04 - (            PID)   8052      72      44   57.9%   35.5%   1087300      0 233       0\n"
            "   - (           GYRO)   8052\n"
            "RX Check Function                  11       4                      4397\n"
            "Total (excluding SERIAL)                                51.5%\n");
        const CounterRow &pid = betaflight.row("PID");
        QCOMPARE(betaflight.microseconds(pid.mean), 44);
        QCOMPARE(betaflight.microseconds(pid.max), 72);
        QCOMPARE(pid.share.orZero(), 0.355);
        QVERIFY(!pid.calls.value && !pid.total.value && !pid.min.value && !pid.p99Bounds.high.value);
        QVERIFY(!betaflight.warnings.contains("Line"));

        const OpenedText ardupilot("AP_GPS::update MIN=  12 MAX=  88 AVG=  20 OVR=  0 SLP=  0, TOT=14.0%\nTasksV2\n"
                                   "AP_GPS::update MIN=  10 MAX=1234 AVG=  30 OVR=  1 SLP=  0, TOT=14.0%\n");
        const CounterRow &gps = ardupilot.row("AP_GPS::update");
        QCOMPARE(ardupilot.microseconds(gps.min), 10);
        QCOMPARE(ardupilot.microseconds(gps.max), 1234);
        QVERIFY(gps.mean.estimated && !gps.calls.value && !gps.share.value);
    }

    void inferenceTimesNeedNoRepetition()
    {
        const OpenedText layers("CONV_2D took 41234 ticks (41 ms).\nSOFTMAX took 12 ticks (0 ms).\n");
        QCOMPARE(layers.row("SOFTMAX").total, Figure<Cycles>{{{12}}});
        QVERIFY(!layers.table.rate.secondsKnown);
        const OpenedText stages(
            "Timing: DSP 1.250 ms, inference 92 ms, anomaly 0 ms\nCONV_2D took 41234 ticks (41 ms).\n");
        QCOMPARE(stages.microseconds(stages.row("DSP").total), 1250);
        QCOMPARE(stages.microseconds(stages.row("CONV_2D").total), 41'000);
    }

    void cyclesAndTimesMixOnlyWithARate()
    {
        const QByteArray times = QByteArray("a: 5 us\n").repeated(3);
        const QByteArray cycles = QByteArray("b: 500 cycles\n").repeated(3);
        const OpenedText rateless(times + cycles);
        QCOMPARE(rateless.microseconds(rateless.row("a").max), 5);
        QVERIFY(rateless.table.rows.size() == 1 && rateless.warnings.contains("cycles are left out"));
        const OpenedText both(times + cycles + "[PERF] ready (CPU: 100 MHz)\n");
        QCOMPARE(both.row("a").total, both.row("b").total);
    }

    void ownPatternsComeFirst()
    {
        const OpenedText log("I (7) dsp: timeout: 4 ms\nFFT(256) ->   900 [done]\nisr n=10 sum=50 worst=9\nloop: 1 us\n"
                             "loop: 1 us\nloop: 1 us\n",
                             "[[pattern]]\nline = 'I ({*}) dsp: {name}: {duration} {unit}'\n"
                             "[[pattern]]\nline = 'FFT({*}) -> {duration} [done]'\nname = 'fft'\nunit = 'us'\n"
                             "[[pattern]]\nregex = '(?<name>\\w+) n={calls} sum={total} worst={max}'\nunit = 'ms'\n"
                             "[[pattern]]\nline = 'loop: {*}'\nignore = true\n");
        QCOMPARE(log.table.rows.size(), 3);
        QCOMPARE(log.microseconds(log.row("timeout").total), 4000);
        QCOMPARE(log.microseconds(log.row("fft").total), 900);
        QCOMPARE(log.microseconds(log.row("isr").mean), 5000);
        QVERIFY(!log.row("isr").min.value);
    }

    void aBadPatternIsRefusedWithItsLine_data()
    {
        QTest::addColumn<QString>("third");
        QTest::addColumn<QString>("reason");
        const auto add = [](const char *third, const char *reason) { QTest::newRow(reason) << third << reason; };
        add("line = '{name} {time}'", "no field \"time\"");
        add("line = '{name} {duration}'", "needs a {unit}");
        add("line = '{duration} {unit}'", "needs a {name}");
        add("line = '{name}'", "no field for a figure");
        add("line = '{name} {max} {unit}'", "need a {mean}");
        add("line = '{name} {duration} {stack}'", "different kinds");
        add("regex = '({name} {duration}'", "not a valid regular expression");
        add("regex = '(?:a{50}b){19}{name}(?:c{50}d){19}(?:e{50}f){19}'", "too large");
        add("regex = \"\\d\"", "single quotes");
        add("lines = 'x'", "unknown here");
        add("line = 5", "text in quotes");
        add("unit = 'kg'\nline = '{name} {duration}'", "unit of times");
    }

    void aBadPatternIsRefusedWithItsLine()
    {
        QFETCH(QString, third);
        QFETCH(QString, reason);
        const QString refusal = refusalOf("# mine\n[[pattern]]\n" + third);
        QVERIFY2(refusal.startsWith("own.toml, line 3: ") && refusal.contains(reason), qPrintable(refusal));
    }

    void theLimitsOfAFileHold()
    {
        const QString one = "[[pattern]]\nline = 'x {ticks}'\n";
        QCOMPARE(patternsFromToml(one.repeated(100), {})->all().size(), 100);
        QVERIFY(refusalOf(one.repeated(101)).contains("line 201"));
        QVERIFY(refusalOf(one + QString("#\n").repeated(1 << 17)).contains("256 KiB"));
        QVERIFY(refusalOf("# nothing").contains("no patterns"));
        QVERIFY(refusalOf("[pattern]\nline = 'x'").contains("[[pattern]]"));
    }

    void aPatternThatWouldBacktrackForEverEnds()
    {
        const OpenedText log(QByteArray(1900, 'a') + "!\naaab 5\n",
                             "[[pattern]]\nregex = '(?P<name>(a*)*b) {duration}'\nunit = 'us'");
        QCOMPARE(log.row("aaab").calls.orZero(), 1);
    }

    void thePreviewShowsFieldsAndFaults()
    {
        const std::vector<PreviewedLine> lines = previewPatterns(nullptr, "ready\nloop: 412 us\nloop: 1,800 us");
        QCOMPARE(lines.size(), 2);
        QCOMPARE(lines[0].reading.simplified(), "name = loop, duration = 412, unit = us");
        QVERIFY(lines[0].usable && !lines[1].usable);
    }

    void liveCallsShowAtOnceAndPatternsCanChange()
    {
        Recorder recorder({.name = "port", .live = true}, "port");
        const SessionBuilder::WallTime start{1'800'000'000s};
        for (int tenth = 0; tenth <= 100; ++tenth) {
            if (tenth == 91) {
                recorder.setPatterns(patternsFromToml("[[pattern]]\nline = '{name}#{duration}'\nunit = 'us'", {}));
            }
            recorder.feed("loop: 25 ms\nadc#7\n", start + tenth * 100ms);
        }
        const Table table = makeTable(recorder.builder().snapshot());
        QCOMPARE(table.rows.at(0).calls.orZero(), 101);
        QVERIFY(table.rows[0].share.estimated && std::abs(table.rows[0].share.orZero() - 0.25) < 0.01);
        QCOMPARE(table.rows.at(1).calls.orZero(), 10);
    }
};

CYCLESIGHT_SUITE(LinePatternsTest);
#include "line_patterns_test.moc"
