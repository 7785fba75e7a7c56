#include "support/emulated_board.h"
#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "system/debuggers/debug_servers.h"
#include "system/network/captured.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <csignal>

namespace cyclesight::test {

class DebuggerCommandTest : public QObject {
    Q_OBJECT

    const QString m_elf = firmwareImage("mps2-an386", "unmarked");
    ScratchFolder m_folder;

    static double selfShareIn(const Outcome &outcome, const QString &name)
    {
        for (const QJsonValue function : outcome.json()["functions"].toArray()) {
            if (function["name"] == name) {
                return function["self_share"].toDouble();
            }
        }
        return 0;
    }

    /// Into a session file, without the ELF.
    QString record(const QString &source, std::uint64_t samples) const
    {
        QString file = m_folder.path("run.cys");
        const Capture capture(
            {.source = parseSource(source), .keep = CaptureOptions::Keep::Named, .file = file.toStdString()});
        comesTrue([&] { return capture.state().session.status().samples >= samples; });
        return file;
    }

private slots:
    void unwindsWholeStacksThroughGdb_data()
    {
        QTest::addColumn<QString>("board");
        for (const char *board : {"mps2-an386", "microbit", "riscv-virt"}) {
            QTest::newRow(board) << board;
        }
    }

    void unwindsWholeStacksThroughGdb()
    {
        QFETCH(QString, board);
        const QemuServer qemu(board);
        const Outcome outcome = runProgram(
            {"profile", record(qemu.gdbUrl(), 200), "--elf", firmwareImage(board, "unmarked"), "--format", "folded"});
        QVERIFY2(outcome.output.contains("main;control;filter ") && outcome.output.contains("main;log_state "),
                 outcome.output + outcome.errors.toUtf8());
        QVERIFY2(!outcome.output.contains("unknown"), outcome.output);
        QVERIFY2(outcome.errors.contains("halt"), qPrintable(outcome.errors));
    }

    void leavesTheCoreRunningWhenItIsKilled()
    {
        const OpenOcdServer openOcd;
        Program program;
        program.start({"profile", openOcd.gdbUrl(), "--duration", "600"});
        QVERIFY(comesTrue([&] { return openOcd.board.halts > 5; }));
        // Freezes the program until it is caught in the middle of a halt. A fixed delay could miss them all.
        int attempts = 0;
        QVERIFY(comesTrue([&] {
            program.sendSignal(SIGCONT);
            QTest::qWait(++attempts % 20);
            program.sendSignal(SIGSTOP);
            QTest::qWait(200);
            return openOcd.run("chip.cpu curstate") == "halted";
        }));
        program.sendSignal(SIGKILL);
        QVERIFY(comesTrue([&] { return !openOcd.board.halted; }));
        QTest::qWait(1000);
        QCOMPARE(openOcd.run("chip.cpu curstate"), "running");
    }

    void leavesQemuRunningHoweverItEnds()
    {
        QemuServer qemu;
        for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
            Program program;
            program.start({"record", qemu.gdbUrl(), "-o", m_folder.path("ended.cys"), "--force"});
            QVERIFY(program.says("Listening"));
            program.sendSignal(signal);
            program.finish();
            QTest::qWait(signal == SIGKILL ? 1000 : 0);
            QVERIFY(comesTrue([&] { return qemu.isRunning(); }));
        }
    }

    void profilesThroughOpenOcd()
    {
        const OpenOcdServer openOcd;
        const QString file = record(openOcd.tclUrl(), 1000);
        const Outcome named = runProgram({"profile", file, "--elf", m_elf, "--format", "json"});
        QVERIFY2(std::abs(selfShareIn(named, "filter") - 0.75) < 0.06, named.output + named.errors.toUtf8());

        const QString otherElf = firmwareImage("mps2-an386", "rtt-only");
        const Outcome refused = runProgram({"profile", openOcd.tclUrl(), "--duration", "2", "--elf", otherElf});
        QVERIFY2(refused.errors.contains("build"), qPrintable(refused.errors));

        openOcd.run("halt");
        const Outcome halted = runProgram({"profile", openOcd.tclUrl(), "--duration", "60"});
        QCOMPARE(halted.status, 3);
        QVERIFY2(halted.errors.contains("The core is halted"), qPrintable(halted.errors));
    }

    void readsOpenOcdsGmonFileAsGprofDoes()
    {
        const QString file = m_folder.path("gmon.out");
        OpenOcdServer().run("profile 1 " + file.toUtf8());
        QProcess gprof;
        gprof.start("arm-none-eabi-gprof", {"-b", "-p", m_elf, file});
        QVERIFY(gprof.waitForFinished());
        const QString table = gprof.readAll();
        const Outcome outcome = runProgram({"profile", file, "--elf", m_elf, "--format", "json"});
        for (const QString name : {"filter", "log_state"}) {
            const double percent = QRegularExpression(R"((\d+\.\d+) .* )" + name).match(table).captured(1).toDouble();
            QVERIFY2(percent > 15 && std::abs(selfShareIn(outcome, name) * 100 - percent) < 0.5,
                     table.toUtf8() + outcome.output);
        }
    }

    void carriesTheProbeBothWaysOverRtt()
    {
        OpenOcdServer openOcd("rtt-only");
        Capture capture(temporaryCaptureOf(openOcd.startRtt()));
        const auto loop = [&] {
            const Table table = makeTable(capture.state().session);
            return table.rows.empty() ? CounterRow{} : table.rows.front();
        };
        QVERIFY(comesTrue([&] { return loop().calls.orZero() > 300 && capture.state().takesCommands; }));
        QCOMPARE(loop().name, "loop");
        QCOMPARE(loop().max.orZero().count, 200);
        QVERIFY(capture.setBudget(loop().id, Cycles{150}));
        QVERIFY(comesTrue([&] { return loop().misses.orZero() > 0; }));
        // The first frame may be cut, because OpenOCD drops what it reads before a client has connected.
        QVERIFY(capture.state().session.status().link.framesDamaged <= 1);
        QCOMPARE(openOcd.board.halts, 0);
    }
};

CYCLESIGHT_SUITE(DebuggerCommandTest);

} // namespace cyclesight::test

#include "debugger_command_test.moc"
