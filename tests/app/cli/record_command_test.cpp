#include "support/program.h"
#include "support/pseudo_terminal.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QFileInfo>
#include <QJsonArray>

#include <csignal>
#include <linux/capability.h>
#include <random>
#include <sys/prctl.h>
#include <unistd.h>

namespace cyclesight::test {
namespace {

qint64 loopsRecordedIn(const QString &file)
{
    return counterNamed(runProgram({"stats", file, "--format", "json"}).json(), "loop").value("calls").toInteger();
}

bool comesToHold(const QString &file, qint64 loops)
{
    return QTest::qWaitFor([&] { return loopsRecordedIn(file) == loops; }, 30'000);
}

} // namespace

class RecordCommandTest : public QObject {
    Q_OBJECT

private slots:
    void endsCleanlyOnASignal_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("terminate") << SIGTERM;
    }

    void endsCleanlyOnASignal()
    {
        QFETCH(int, number);
        const ScratchFolder folder;
        PseudoTerminal cable;
        Program program;
        program.start({"record", cable.path(), "-o", folder.path("run.cys")});
        QVERIFY(program.says("Ctrl-C"));
        cable.write(sampleCapture(3000));
        program.sendSignal(number);
        const Outcome outcome = program.finish();
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.errors.contains("calls: 15,000, counters: 5"), qPrintable(outcome.errors));
        QCOMPARE(outcome.output, "");
        QCOMPARE(folder.names(), QStringList{"run.cys"});
        QCOMPARE(loopsRecordedIn(folder.path("run.cys")), 3000);
    }

    void ctrlCAtATerminalDoesNotTripOverTheDemo()
    {
        const ScratchFolder folder;
        Program program;
        program.process().setChildProcessModifier([] { ::setpgid(0, 0); });
        program.start({"record", "demo", "-o", folder.path("run.cys")});
        QVERIFY(QTest::qWaitFor([&] { return runProgram({"stats", folder.path("run.cys")}).status == 0; }, 30'000));
        QVERIFY(program.process().processId() > 0);
        ::killpg(static_cast<pid_t>(program.process().processId()), SIGINT);
        QCOMPARE(program.finish().status, 0);
    }

    void keepsWhatItHadWhenKilled()
    {
        const ScratchFolder folder;
        ScriptedBoard board(sampleHertz);
        PseudoTerminal cable;
        Program program;
        program.start({"record", cable.path(), "-o", folder.path("run.cys")});
        cable.write(runSampleLoop(board, 2000));
        // No further byte prompts this commit.
        QVERIFY(comesToHold(folder.path("run.cys"), 2000));
        cable.write(runSampleLoop(board, 2000));
        program.sendSignal(SIGKILL);
        QCOMPARE(program.finish().status, -1);
        const qint64 kept = loopsRecordedIn(folder.path("run.cys"));
        QVERIFY(kept >= 2000 && kept <= 4000);

        // What the killed program left beside the file must not leak into its successor.
        QCOMPARE(runProgram({"record", "-", "-o", folder.path("run.cys"), "--force"}, runSampleLoop(board, 0)).status,
                 0);
        QCOMPARE(loopsRecordedIn(folder.path("run.cys")), 0);
    }

    void outlastsUnplugging()
    {
        const ScratchFolder folder;
        PseudoTerminal cable;
        Program program;
        program.start({"record", cable.path(), "-o", folder.path("run.cys"), "--baud", "921600"});
        cable.write(sampleCapture(300));
        QVERIFY(comesToHold(folder.path("run.cys"), 300));
        cable.unplug();
        QVERIFY(program.says("was disconnected"));
        cable.plug();
        cable.write(sampleCapture(200));
        QVERIFY(program.says("Connected again"));
        program.sendSignal(SIGINT);
        QCOMPARE(program.finish().status, 0);
        QCOMPARE(loopsRecordedIn(folder.path("run.cys")), 500);
    }

    void keepsTheSizesOfItsFirmwareWhenKilled()
    {
        const ScratchFolder folder;
        PseudoTerminal cable;
        Program program;
        const QString elf = CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo";
        program.start({"record", cable.path(), "-o", folder.path("run.cys"), "--elf", elf});
        cable.write(sampleCapture(100));
        QVERIFY(comesToHold(folder.path("run.cys"), 100));
        program.sendSignal(SIGKILL);
        QCOMPARE(program.finish().status, -1);
        const QString budgets = folder.write("budgets.toml", "[size]\nflash = \"1 KiB\"\n");
        const Outcome check = runProgram({"check", folder.path("run.cys"), "--budgets", budgets});
        QVERIFY2(check.status == 1 && check.output.contains("flash"), qPrintable(check.errors));
    }

    void keepsToItsSizeLimitWithExactTotals()
    {
        constexpr qint64 maxBytes = 8 << 20;
        const ScratchFolder folder;
        const QString file = folder.path("run.cys");
        ScriptedBoard board(1'000'000'000);
        Program program;
        program.start({"record", "-", "-o", file, "--max-size", "8MiB"});
        // Each span has over five bytes of noise, so all would take over 10 MB.
        constexpr qint64 calls = 2'000'000;
        std::mt19937 random(1);
        qint64 total = 0;
        for (qint64 call = 1; call <= calls; ++call) {
            const auto ticks = static_cast<qint64>(random() % (1 << 21));
            total += ticks;
            board.span("loop", ticks);
            board.advance(random() % (1 << 21));
            if (call % 16 == 0) {
                board.poll();
            }
            if (call % 10'000 == 0) {
                program.process().write(bytesOf(board.takeBytes()));
                program.process().waitForBytesWritten(0);
            }
        }
        board.flush();
        program.process().write(bytesOf(board.takeBytes()));
        QCOMPARE(program.finish().status, 0);
        // The file never shrinks, so this is the largest that it has been.
        QCOMPARE_LE(QFileInfo(file).size(), maxBytes);

        const Outcome stats = runProgram({"stats", file, "--format", "json"});
        const QJsonObject loop = counterNamed(stats.json(), "loop");
        QCOMPARE(loop["calls"].toInteger(), calls);
        QCOMPARE(loop["spans_received"].toInteger(), calls);
        QCOMPARE(loop["total_cycles"].toInteger(), total);
        QVERIFY2(stats.output.contains("were dropped"), stats.output.left(500));
    }

    void stopsAfterItsDuration()
    {
        const ScratchFolder folder;
        PseudoTerminal cable;
        cable.write(sampleCapture(20));
        QCOMPARE(runProgram({"record", cable.path(), "-o", folder.path("run.cys"), "--duration", "0.3"}).status, 0);
        QCOMPARE(loopsRecordedIn(folder.path("run.cys")), 20);
    }

    void takesAPipedFileWithoutDoubtingItsClock()
    {
        const ScratchFolder folder;
        QCOMPARE(runProgram({"record", "-", "-o", folder.path("run.cys")}, sampleCapture(20'000)).status, 0);
        const QJsonObject stats = runProgram({"stats", folder.path("run.cys"), "--format", "json"}).json();
        QCOMPARE(counterNamed(stats, "loop").value("calls").toInteger(), 20'000);
        QCOMPARE(stats["warnings"].toArray(), QJsonArray());
    }

    void replacesAFileOnlyWhenForcedAndConnected()
    {
        const ScratchFolder folder;
        const QString file = folder.write("run.cys", "precious");
        const Outcome unforced = runProgram({"record", "-", "-o", file}, sampleCapture(10));
        QCOMPARE(unforced.status, 2);
        QVERIFY(unforced.errors.contains("--force"));
        const Outcome missing = runProgram({"record", folder.path("ttyACM0"), "-o", file, "--force"});
        QCOMPARE(missing.status, 3);
        QVERIFY(missing.errors.contains("does not exist"));
        QCOMPARE(folder.read("run.cys"), "precious");
        QCOMPARE(runProgram({"record", "-", "-o", file, "--force"}, sampleCapture(10)).status, 0);
        QCOMPARE(loopsRecordedIn(file), 10);
    }

    void failsOnASilentPortAndLeavesNoFile()
    {
        const ScratchFolder folder;
        const PseudoTerminal cable;
        const Outcome outcome = runProgram({"record", cable.path(), "-o", folder.path("run.cys"), "--duration", "0.2"});
        QCOMPARE(outcome.status, 3);
        QVERIFY(outcome.errors.contains("No bytes"));
        QCOMPARE(folder.names(), QStringList());
    }

    void tellsBusyFromForbidden()
    {
        const ScratchFolder folder;
        const PseudoTerminal cable;
        Program holder;
        holder.start({"record", cable.path(), "-o", folder.path("first.cys")});
        QVERIFY(holder.says("Ctrl-C"));
        const Outcome busy = runProgram({"record", cable.path(), "-o", folder.path("second.cys")});
        QCOMPARE(busy.status, 3);
        QVERIFY2(busy.errors.contains("is busy"), qPrintable(busy.errors));

        const PseudoTerminal forbidden;
        QVERIFY(QFile::setPermissions(forbidden.device(), {}));
        Program program;
        // Without this right, root heeds a file's permissions like anyone else.
        program.process().setChildProcessModifier([] { ::prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
        program.start({"record", forbidden.path(), "-o", folder.path("third.cys"), "--duration", "1"});
        const Outcome denied = program.finish();
        QCOMPARE(denied.status, 3);
        QVERIFY2(denied.errors.contains("no permission"), qPrintable(denied.errors));
    }
};

CYCLESIGHT_SUITE(RecordCommandTest);

} // namespace cyclesight::test

#include "record_command_test.moc"
