#include "support/received.h"
#include "support/suite.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <map>

namespace cyclesight::test {

/// Builds the probe as its users do, with nothing but a compiler.
class ProbeBuildsTest : public QObject {
    Q_OBJECT

    static QStringList sources()
    {
        QStringList paths;
        for (const QFileInfo &file : QDir(CYCLESIGHT_SOURCE_DIR "/firmware_probe/src").entryInfoList({"*.c"})) {
            // It asks for POSIX, which in a joined unit must come before any header.
            paths.insert(file.baseName() == "perf_desktop" ? 0 : paths.size(), file.filePath());
        }
        return paths;
    }

    static QString program(const QString &name)
    {
        return CYCLESIGHT_SOURCE_DIR "/tests/firmware_probe/programs/" + name;
    }

    /// Returns what it printed, after its status unless that is 0.
    QString run(QStringList words) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.setProcessChannelMode(QProcess::MergedChannels);
        const QString name = words.takeFirst();
        process.start(name, words);
        const bool ended = process.waitForFinished(240'000) && process.exitStatus() == QProcess::NormalExit;
        const int status = ended ? process.exitCode() : -1;
        return (status == 0 ? QString() : QString("status %1 ").arg(status)) + process.readAll();
    }

    QString compile(const QString &command, const QStringList &files) const
    {
        const QStringList warnings = {"-Wall",        "-Wextra", "-Wpedantic",        "-Wshadow",
                                      "-Wconversion", "-Wundef", "-Wdouble-promotion"};
        return run(command.split(' ') + warnings + QStringList{"-I" CYCLESIGHT_SOURCE_DIR "/firmware_probe/include"} +
                   files);
    }

    QTemporaryDir m_folder;

private slots:
    void compilesWithoutWarnings_data()
    {
        QTest::addColumn<QString>("command");
        const QString clangArm = "clang --target=arm-none-eabi -ffreestanding -mcpu=";

        for (const QString &command : QStringList{
                 "gcc -std=c99 -O2",
                 "gcc -x c++ -std=c++11 -DPERF_CLOCK=now -DPERF_HISTORY_SIZE=10",
                 "clang -std=c99 -DPERF_CLOCK=now -DPERF_SPANS=0",
                 "clang -x c++ -std=c++11",
                 "gcc -x c++ -std=c++20 -DPERF_ENABLED=0",
                 "clang -std=c99 -DPERF_ENABLED=0",
                 "gcc -std=c99 -DPERF_PORT_HEADER=\"../ports/perf_port_template.h\"",
                 QString("arm-none-eabi-gcc -std=c99 -Os -mcpu=cortex-m0 -DPERF_CORES=4 ") +
                     "-DPERF_CORE_ID()=*(uint32_t*)0xD0000000",
                 "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m3 -DPERF_SYSTICK=1",
                 "arm-none-eabi-gcc -x c++ -std=c++11 -O2 -mcpu=cortex-m7 -DPERF_EVENT_COUNTERS=1",
                 "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m33 -DPERF_BASEPRI=0x40",
                 clangArm + "cortex-m4 -std=c99 -O2",
                 clangArm + "cortex-m0plus -x c++ -std=c++11",
                 "riscv64-unknown-elf-gcc -std=c99 -ffreestanding -march=rv32imac -mabi=ilp32",
                 "clang --target=riscv32 -std=c99 -ffreestanding -DPERF_RISCV_CYCLE_CSR=0x7E2",
                 "clang --target=riscv32 -std=c99 -ffreestanding",
                 "arm-none-eabi-gcc -std=c99 -Os -mcpu=cortex-m0 -DPERF_TINY=1",
                 "arm-none-eabi-gcc -x c++ -std=c++11 -mcpu=cortex-m4 -DPERF_TINY=1 -DPERF_SPANS=1",
                 "arm-none-eabi-gcc -std=c99 -O2 -mcpu=cortex-m7 -DPERF_RETAIN=\".noinit\" -DPERF_KERNEL_EVENTS=0",
                 "arm-none-eabi-gcc -x c++ -mcpu=cortex-m0 -DPERF_TINY -DPERF_RETAIN=\".kept\" -DPERF_KERNEL_EVENTS",
                 "gcc -std=c99 -DPERF_FAST_PATH=0 -DPERF_HISTOGRAM=0 -DPERF_DIAGNOSTICS=0"}) {
            QTest::newRow(qPrintable(command)) << command;
        }
    }

    void compilesWithoutWarnings()
    {
        QFETCH(QString, command);
        // One unit is much quicker than many.
        QStringList files;
        for (const QString &source : sources()) {
            files << "-include" << source;
        }
        const QString output = compile(command + " -c", files << program("every_call.c"));
        QVERIFY2(output.isEmpty(), qPrintable(output));
    }

    void itRunsWhereAnIntHas16Bits_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::newRow("tiny") << "-DPERF_TINY=1";
        QTest::newRow("with spans") << "-DPERF_MAX_COUNTERS=4 -DPERF_MAX_TASKS=2";
    }

    void itRunsWhereAnIntHas16Bits()
    {
        QFETCH(QString, settings);
        const QString command = "avr-gcc -std=gnu99 -Os -Wall -Wextra -mmcu=atmega2560 -o avr.elf -ffunction-sections "
                                "-fdata-sections -Wl,--gc-sections -DPERF_CLOCK_BITS=16 " +
                                settings;
        const QStringList paths{"-I" CYCLESIGHT_SOURCE_DIR "/firmware_probe/include",
                                "-DPERF_PORT_HEADER=\"" + program("avr_port.h") + '"', program("avr.c")};
        QCOMPARE(run(command.split(' ') + paths + sources()), "");
        QByteArray bytes;
        const QString printed = run({"simavr", "-m", "atmega2560", "-f", "16000000", "avr.elf"});
        // Each line is coloured, and its end is shown as a dot.
        for (const QRegularExpressionMatch &line : QRegularExpression("\\[32m([0-9a-f]+)\\.").globalMatch(printed)) {
            bytes += QByteArray::fromHex(line.captured(1).toLatin1());
        }
        const Received received(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
        const record::Report outer = received.report("outer");
        QCOMPARE((QList<quint64>{outer.calls, outer.misses, outer.total - outer.net}),
                 (QList<quint64>{3, 3, received.report("irq").total}));
        QVERIFY(outer.min > 80'000 && outer.max < 82'000 && !outer.doubtful);
        QCOMPARE(received.last<record::Value>().number, -70'000);
        for (const record::Span &span : received.of<record::Span>("outer")) {
            QVERIFY(span.context == received.name("task").key && span.elapsed >= outer.min);
        }
        QCOMPARE(received.of<record::Span>("outer").size(), settings.contains("TINY") ? 0U : 3U);
    }

    void aBadSettingIsOnlyAWarning_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("cure");
        QTest::newRow("an SMP kernel") << "-DconfigNUMBER_OF_CORES=2"
                                       << "PERF_CORES";
        QTest::newRow("a width without a clock") << "-DPERF_CLOCK_BITS=16"
                                                 << "PERF_CLOCK";
        QTest::newRow("too wide a clock") << "-DPERF_CLOCK=now -DPERF_CLOCK_BITS=64"
                                          << "from 8 to 32";
    }

    void aBadSettingIsOnlyAWarning()
    {
        QFETCH(QString, settings);
        QFETCH(QString, cure);
        const QString output =
            compile("arm-none-eabi-gcc -mcpu=cortex-m0 -fsyntax-only -include perf_freertos.h " + settings,
                    {program("every_call.c")});
        QVERIFY2(!output.startsWith("status") && output.contains(cure), qPrintable(output));
    }

    void noFilesUseEachOther()
    {
        QCOMPARE(compile("gcc -std=c99 -c", sources()), "");
        std::map<QString, QString> definedIn;
        std::multimap<QString, QString> used;
        for (const QString &line : run(QStringList{"nm", "-A", "-g"} + QDir(m_folder.path()).entryList({"perf_*.o"}))
                                       .split('\n', Qt::SkipEmptyParts)) {
            const QString file = line.section(':', 0, 0);
            const QString symbol = line.section(' ', -1);
            if (line.section(' ', -2, -2) == "U") {
                used.emplace(file, symbol);
            } else {
                definedIn[symbol] = file;
            }
        }
        QVERIFY(definedIn.contains("perf_start"));
        // Takes away the files that use no remaining one, until none is left.
        for (std::size_t before = 0; before != used.size();) {
            before = used.size();
            for (auto use = used.begin(); use != used.end();) {
                use = used.contains(definedIn[use->second]) ? std::next(use) : used.erase(use);
            }
        }
        QVERIFY2(used.empty(), used.empty() ? "" : qPrintable(used.begin()->first + ' ' + used.begin()->second));
    }

    void switchedOffItLeavesNoTrace()
    {
        QCOMPARE(compile("gcc -O1 -DPERF_ENABLED=0 -o off", {program("every_call.c")}), "");
        QVERIFY(!run({"nm", "off"}).contains("perf_", Qt::CaseInsensitive));
    }

    void threadsRunCleanUnderThreadSanitizer()
    {
        QCOMPARE(
            compile("gcc -std=c99 -O1 -g -fsanitize=thread -pthread -o threads", sources() << program("threads.c")),
            "");
        QElapsedTimer wallClock;
        wallClock.start();
        QCOMPARE(run({m_folder.filePath("threads"), "stream"}), "");
        const auto nanoseconds = static_cast<std::uint64_t>(wallClock.nsecsElapsed());

        QFile file(m_folder.filePath("stream"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray bytes = file.readAll();
        const Received received(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
        QVERIFY(received.faults().empty());
        QCOMPARE(received.last<record::DeviceInfo>().clockHz, 1'000'000'000U);
        for (const char *name : {"outer", "inner", "made"}) {
            QCOMPARE(received.report(name).calls, 16'000U);
            QCOMPARE(received.of<record::Span>(name).size(), 16'000U);
        }
        const record::Report main = received.report("main");
        QVERIFY(main.self == main.total && main.total > received.report("outer").max && main.total < nanoseconds);
        QCOMPARE(received.report("inner").total - received.report("inner").self, received.report("made").total);
        QCOMPARE(received.name("thread 1").kind, CounterKind::Thread);
        QCOMPARE(received.name("thread 5").key, record::mainContext);
        QCOMPARE(received.text().size(), 2160U * 5);
        QCOMPARE(received.of<record::Value>("burst").size(), 2000U);

        QCOMPARE(run({m_folder.filePath("threads"), "no such folder/stream"}), "status 2 ");
        QCOMPARE(run({m_folder.filePath("threads"), "/dev/full"}), "status 3 ");
    }
};

CYCLESIGHT_SUITE(ProbeBuildsTest);

} // namespace cyclesight::test

#include "probe_builds_test.moc"
