#include "../received_bytes.h"
#include "sampled_run.h"
#include "support/emulated_board.h"
#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "symbols/unwind/unwinder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTest>

#include <algorithm>
#include <cmath>
#include <random>

#define COMPARE_SHARE(run, share, expected)                                                                            \
    QVERIFY2(std::abs((share) - (expected)) <= 0.015, QByteArray::number(share) + " of " + (run).describe())

namespace cyclesight::test {

/// The probe's sampler in QEMU, with the host's decoder and unwinder.
class SamplerTest : public QObject {
    Q_OBJECT

    static bool isComplete(const NamedSample &sample) { return sample.complete; }
    static bool isMasked(const NamedSample &sample) { return sample.masked && sample.path.ends_with("critical"); }

    static void addRows(const QStringList &images)
    {
        QTest::addColumn<QString>("board");
        QTest::addColumn<QString>("program");
        for (const QString &image : images) {
            QTest::newRow(qPrintable(image)) << image.section(' ', 0, 0) << image.section(' ', 1);
        }
    }

    /// What a command prints as JSON for a run on the Cortex-M4.
    static QJsonObject printed(const QString &program, const QStringList &command)
    {
        const ScratchFolder folder;
        const QString capture = folder.write("run.bin", SampledRun::capture("mps2-an386", program));
        const QString elf = firmwareImage("mps2-an386", program);
        return runProgram(command + QStringList{capture, "--elf", elf, "--format", "json"}).json();
    }

    static QJsonValue functionIn(const QJsonObject &profile, const QString &name)
    {
        for (const auto &function : profile["functions"].toArray()) {
            if (function.toObject()["name"] == name) {
                return function;
            }
        }
        return {};
    }

    static bool hasTotal(const QJsonObject &profile, const QString &name, double share)
    {
        return std::abs(functionIn(profile, name)["total_share"].toDouble(-1) - share) <= 0.015;
    }

    static QString findingsIn(const QJsonObject &profile)
    {
        QString text;
        for (const auto &finding : profile["findings"].toArray()) {
            text += finding.toObject()["title"].toString() + '\n';
        }
        return text;
    }

private slots:
    void findsWorkInStepWithTheTick_data()
    {
        addRows({"mps2-an386 split", "mps2-an386 split-O0", "microbit split", "mps2-an521 split", "riscv-virt split"});
    }

    void findsWorkInStepWithTheTick()
    {
        QFETCH(QString, board);
        QFETCH(QString, program);
        const auto run = SampledRun::inEmulator(board, program);
        QVERIFY2(run.samples.size() > 9900 && run.lost == 0, run.describe());
        COMPARE_SHARE(run, run.shareOfPath("main;run_period;control;filter"), 0.20);
        COMPARE_SHARE(run, run.share(isMasked), 0.10);
        QVERIFY2(run.share(isComplete) > 0.99, run.describe(true));

        const record::Key control = received(run.bytes).name("control").key;
        for (const NamedSample &sample : run.samples) {
            QVERIFY(!sample.masked || !sample.path.ends_with("board_sleep_through"));
            if (sample.path.ends_with("filter")) {
                QVERIFY(sample.record.openCounters == std::vector{control});
                QVERIFY(sample.context.empty() && sample.record.exception == 0);
            } else if (sample.path.ends_with("receive")) {
                QVERIFY(sample.complete && sample.context == "uart" && sample.record.exception == 16);
                QVERIFY2(sample.path.ends_with("on_interrupt;receive") && !sample.path.starts_with("main"),
                         sample.path.c_str());
            }
        }
        COMPARE_SHARE(run, run.share([](const auto &sample) { return sample.path.ends_with("receive"); }),
                      board == "riscv-virt" ? 0 : 0.15);
    }

    /// The firmware polls only when idle, so dropping what finds no room would lose most of the work.
    /// The samples' weights differ widely here, so it takes this many for margins of about 1.2 points.
    void aFullLinkAndLongMaskingLeaveTheSharesRight()
    {
        const QJsonObject profile = printed("bursts", {"profile"});
        const int lost = profile["samples_lost"].toInt();
        const int taken = lost + profile["samples"].toInt();
        QVERIFY(lost > taken / 3 && taken >= 79'950 && taken < 80'200);
        // The sampler's own time lengthens the work a little.
        const double control = counterNamed(printed("bursts", {"stats"}), "control")["share"].toDouble();
        QVERIFY(control > 0.39 && control < 0.41);
        QVERIFY(hasTotal(profile, "filter", control));
        QVERIFY(hasTotal(profile, "prepare", 0.10));
        QVERIFY(hasTotal(profile, "critical", 0.10));
        QVERIFY(findingsIn(profile).contains("Interrupts are masked for"));
    }

    void unwindsTheStacksOfTasks()
    {
        const auto run = SampledRun::inEmulator("mps2-an386", "sampled-tasks");
        COMPARE_SHARE(run, run.shareOfPath("sensor;measure"), 0.20);
        COMPARE_SHARE(run, run.shareOfPath("logger;compress"), 0.30);
        COMPARE_SHARE(run, run.share([](const auto &sample) { return sample.path == "unknown;stray"; }), 0.10);
        for (const NamedSample &sample : run.samples) {
            if (sample.path.ends_with("compress")) {
                QVERIFY(sample.context == "logger" && sample.record.stack.reachesTop);
                QVERIFY(sample.record.stack.bytesSeen > 128 && sample.record.stack.bytesSeen < 176);
                // A debugger does not know where a task's stack ends.
                SampledStack topUnknown = sample.record.stack;
                topUnknown.reachesTop = false;
                QVERIFY(unwind(run.image, topUnknown).complete);
            } else if (sample.path.ends_with("stray")) {
                QVERIFY(sample.context == "unknown" && !sample.complete && sample.record.stack.bytesSeen == 0);
            } else if (sample.path.starts_with("PendSV_Handler")) {
                QVERIFY2(sample.complete, sample.path.c_str());
            }
        }
    }

    void theCommandFindsTheKnownSplits()
    {
        const QJsonObject split = printed("split", {"profile"});
        QVERIFY(hasTotal(split, "filter", 0.20) && hasTotal(split, "critical", 0.10));
        QVERIFY(hasTotal(split, "receive", 0.15));
        QVERIFY(hasTotal(printed("split", {"profile", "--counter", "control"}), "filter", 0.99));
        QVERIFY(hasTotal(printed("split", {"profile", "--task", "IRQ 0"}), "on_interrupt", 1));
        QVERIFY(hasTotal(printed("sampled-tasks", {"profile", "--task", "logger"}), "compress", 0.99));
    }

    void aFunctionThatSleepsIsNoBottleneck()
    {
        const QJsonObject profile = printed("sampled-tasks", {"profile"});
        QVERIFY(functionIn(profile, "wait_for_work")["self_share"].toDouble() > 0.25);
        QVERIFY2(findingsIn(profile).startsWith("spin takes") && findingsIn(profile).count('\n') == 1,
                 qPrintable(findingsIn(profile)));
    }

    void theProbesOwnCodeDoesNotHideTheFirmwares()
    {
        const QJsonObject profile = printed("split-O0", {"profile"});
        for (const auto &function : profile["functions"].toArray()) {
            const QString name = function.toObject()["name"].toString();
            QVERIFY2(!name.startsWith("perf_", Qt::CaseInsensitive), qPrintable(name));
        }
        QVERIFY(functionIn(profile, "[probe]")["self_samples"].toInt() > 0);
        const QJsonValue polling = functionIn(profile, "[polling the probe]");
        const QJsonObject byFile = printed("split-O0", {"profile", "--by", "file"});
        QVERIFY(QJsonDocument(byFile["files"].toArray()).toJson().contains("perf_link.c"));
        // The rest of its total is the writer's.
        QVERIFY(polling["self_share"].toDouble() > 0);
        QVERIFY(polling["total_share"].toDouble() > polling["self_share"].toDouble());

        const ScratchFolder folder;
        const QString stacks =
            runProgram({"profile", folder.write("run.bin", SampledRun::capture("mps2-an386", "split-O0")), "--elf",
                        firmwareImage("mps2-an386", "split-O0"), "--format", "folded"})
                .output;
        QVERIFY(stacks.contains("critical;[interrupts masked]") && !stacks.contains("probe];[interrupts masked]"));
    }

    void placesTheFunctionsOfTheCLibrary()
    {
        const QJsonObject profile = printed("library", {"profile"});
        QVERIFY(functionIn(profile, "qsort")["file"].toString().endsWith("/qsort.c"));
        QVERIFY(functionIn(profile, "__aeabi_dmul")["file"].toString().endsWith("/ieee754-df.S"));
        QVERIFY(findingsIn(profile).contains("printf takes"));
    }

    void aSampleThatHoldsUpTheTickIsNoFaultOfTheClock()
    {
        const QJsonObject stats = printed("deep-stack", {"stats"});
        QVERIFY(counterNamed(stats, "work")["calls"].toInt() > 100);
        QCOMPARE(stats["warnings"].toArray(), QJsonArray());
    }

    void unwindsThroughTheCLibrary_data()
    {
        addRows({"mps2-an386 library", "microbit library-O0", "riscv-virt library-O0"});
    }

    void unwindsThroughTheCLibrary()
    {
        QFETCH(QString, board);
        QFETCH(QString, program);
        const auto run = SampledRun::inEmulator(board, program);
        QVERIFY2(run.share(isComplete) > 0.98, run.describe(true));
        for (const auto &[function, callers] : {std::pair{"compare_numbers", "main;sort_numbers;qsort;"},
                                                {"printf", "main;format_text;"},
                                                {"sqrt", "main;calculate;"}}) {
            int found = 0;
            for (const NamedSample &sample : run.samples) {
                if (sample.complete && sample.path.find(function) != std::string::npos) {
                    QVERIFY2(sample.path.starts_with(callers), sample.path.c_str());
                    ++found;
                }
            }
            QVERIFY2(found > 20, function);
        }
    }

    void samplesCarryTheCodeOfTheirBuild()
    {
        const auto run = SampledRun::inEmulator("mps2-an386", "library");
        const FirmwareImage other(firmwareImage("mps2-an386", "split").toStdString());
        std::size_t checked = 0;
        std::size_t differing = 0;
        for (const NamedSample &sample : run.samples) {
            const auto matches = [&sample](const FirmwareImage &image) {
                const auto bytes = image.bytesAt(sample.record.stack.pc, 2);
                return bytes.size() == 2 && (bytes[0] | bytes[1] << 8) == sample.record.code;
            };
            if (sample.record.code) {
                QVERIFY(matches(run.image));
                ++checked;
                differing += matches(other) ? 0 : 1;
            }
        }
        QVERIFY(checked > run.samples.size() / 8 && differing > checked * 9 / 10);
    }

    void theDemoIsSampledWithoutAnEmulator()
    {
        const QString program = CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo";
        QProcess demo;
        demo.start(program, QStringList());
        QByteArray bytes;
        while (bytes.size() < 300'000) {
            QVERIFY(demo.waitForReadyRead(60'000));
            bytes += demo.readAll();
        }
        demo.closeWriteChannel();
        QVERIFY(demo.waitForFinished(60'000));

        const SampledRun run(program, bytes);
        QVERIFY2(run.samples.size() > 1000 && run.share(isComplete) > 0.99, run.describe(true));
        // The board's own totals are the oracle.
        const Received heard = received(bytes);
        const record::Report filter = heard.report("control/fir");
        const double measured = double(filter.net) / double(heard.last<record::Frame>().sentAt);
        const double sampled =
            run.share([](const auto &sample) { return sample.path.find("fir_") != std::string::npos; });
        QVERIFY2(measured > 0.05 && std::abs(sampled - measured) < 0.04, QByteArray::number(measured) + run.describe());
    }

    void countsTheSamplesOfLostFrames()
    {
        const auto whole = SampledRun::inEmulator("mps2-an386", "split");
        QByteArray bytes = whole.bytes;
        const SampledRun cut(firmwareImage("mps2-an386", "split"), bytes.remove(bytes.size() / 2, 20'000));
        QVERIFY(cut.lost > 100);
        QCOMPARE(cut.samples.size() + cut.lost, whole.samples.size());

        const SampledRun late(firmwareImage("mps2-an386", "split"), whole.bytes.mid(20'000));
        QCOMPARE(late.lost, 0U);
    }

    void anyStackGivesOnlyAddressesThatItHolds()
    {
        std::mt19937 random(1);
        for (const auto &[board, program] : {std::pair{"mps2-an386", "library"}, {"riscv-virt", "library-O0"}}) {
            const auto run = SampledRun::inEmulator(board, program);
            for (const NamedSample &sample : run.samples) {
                SampledStack stack = sample.record.stack;
                stack.pc = run.samples[random() % run.samples.size()].record.stack.pc + random() % 8;
                stack.registers[random() % stack.registers.size()].value ^= 1U << random() % 32;
                for (const std::uint32_t caller : unwind(run.image, stack).callers) {
                    QVERIFY(std::ranges::count(stack.words, caller, &SampledStack::Word::value) != 0 ||
                            std::ranges::count(stack.registers, caller, &SampledStack::Word::value) != 0);
                }
            }
        }
    }
};

CYCLESIGHT_SUITE(SamplerTest);

} // namespace cyclesight::test

#include "sampler_test.moc"
