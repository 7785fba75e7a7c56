#include "support/emulated_board.h"
#include "support/program.h"
#include "support/suite.h"

#include <QDeadlineTimer>
#include <QJsonArray>

#include <csignal>

namespace cyclesight::test {
namespace {

/// By then the demo has written a page of flash and missed its budget, wherever the recording began.
constexpr int enoughLoops = 4200;

double demoFigure(const QJsonObject &stats, const QString &counter, const QString &field)
{
    return counterNamed(stats, counter)[field].toDouble(qQNaN());
}

bool isBetween(double value, double lowest, double highest)
{
    const bool inside = value >= lowest && value <= highest;
    if (!inside) {
        qWarning("%g is not between %g and %g", value, lowest, highest);
    }
    return inside;
}

} // namespace

/// The demo, from a real pseudo-terminal or pipe through `record` and `stats`.
class DemoOnBoardsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QJsonObject m_stats;
    QJsonObject m_sinceBoot;

    /// Records until the board has run enough loops, however slowly a busy host lets it run.
    void record(const QString &source)
    {
        const QString session = m_folder.filePath("demo.cys");
        QFile::remove(session);
        const auto readStats = [&] { m_stats = runProgram({"stats", session, "--format", "json"}).json(); };
        Program recorder;
        recorder.start({"record", source, "-o", session});
        const QDeadlineTimer deadline(std::chrono::minutes(2));
        m_stats = {};
        while (counterNamed(m_stats, "control/loop")["calls"].toInt() < enoughLoops && !deadline.hasExpired() &&
               !recorder.process().waitForFinished(1000)) {
            readStats();
        }
        recorder.sendSignal(SIGINT);
        const Outcome recorded = recorder.finish();
        QVERIFY2(recorded.status == 0, qPrintable(recorded.errors));
        readStats();
        m_sinceBoot = runProgram({"stats", session, "--format", "json", "--since-boot"}).json();
        QVERIFY(isBetween(figure("control/loop", "calls"), enoughLoops, qInf()));
        QCOMPARE(m_stats["boots"].toInt(-1), 1);
        QCOMPARE(m_stats["frames_damaged"].toInt(-1), 0);
    }

    double figure(const QString &counter, const QString &field) const { return demoFigure(m_stats, counter, field); }

    void checkTheCalls() const
    {
        // Counters are reported a few at a time, so their figures may be from slightly different moments.
        const double loops = figure("control/loop", "calls");
        QVERIFY(isBetween(figure("control/fir", "calls") / loops, 0.9, 1.1));
        QVERIFY(isBetween(figure("comms/can_irq", "calls") / loops, 0.09, 0.11));
        QVERIFY(isBetween(figure("sort/bubble", "calls") / figure("sort/quick", "calls"), 0.9, 1.1));
        QVERIFY(isBetween(figure("sort/bubble", "min_us") / figure("sort/quick", "min_us"), 2.5, 9));
        QVERIFY(isBetween(figure("control/fir", "min_us"), 200, 350));
        QVERIFY(figure("storage/flash_write", "min_us") > 3000);
        for (const QString stage : {"boot/banner", "boot/erase_journal", "boot/design_filter", "boot/settle_sensor"}) {
            QCOMPARE(demoFigure(m_sinceBoot, stage, "calls"), 1);
        }
    }

    void checkTheTimes() const
    {
        const double loops = figure("control/loop", "calls");
        // The filter's work is in proportion to its samples, 22 to 26 parts, and no other code runs inside it.
        QVERIFY(isBetween(figure("control/fir", "max_us") / figure("control/fir", "min_us"), 1.12, 1.22));
        QCOMPARE(figure("control/fir", "self_cycles"), figure("control/fir", "total_cycles"));

        double parts = figure("control/loop", "self_us") / loops + figure("comms/can_irq", "mean_us") / 10;
        for (const QString part : {"control/sensor_read", "control/fir", "control/pid", "comms/packet_crc"}) {
            parts += figure(part, "mean_us");
        }
        QVERIFY(isBetween(parts / figure("control/loop", "mean_us"), 0.99, 1.01));
    }

    void checkTheMissedBudget() const
    {
        const double misses = figure("control/loop", "budget_misses");
        QVERIFY(isBetween(misses, 1, figure("control/loop", "calls") / 1500 + 1));
        const double usualLoop = figure("control/loop", "mean_us");
        QVERIFY(isBetween(usualLoop, 250, 700));
        QVERIFY(
            isBetween((figure("control/loop", "max_us") - figure("comms/can_irq", "max_us")) / usualLoop, 0.85, 1.15));
        QVERIFY(figure("control/loop", "net_cycles") < figure("control/loop", "total_cycles"));
    }

    void checkTheKernel() const
    {
        const auto named = [this](const char *list, const QString &name) {
            for (const auto &item : m_sinceBoot[list].toArray()) {
                if (item.toObject()["name"] == name) {
                    return item.toObject();
                }
            }
            return QJsonObject();
        };
        QCOMPARE(named("tasks", "control")["priority"].toInt(), 3);
        const QJsonObject logger = named("tasks", "logger");
        QVERIFY(isBetween(logger["stack_free_bytes"].toDouble(), 64, logger["stack_bytes"].toDouble() - 64));
        QVERIFY(isBetween(named("locks", "cal_lock")["takes"].toDouble(), enoughLoops * 0.09, qInf()));
    }

private slots:
    void measuresOnEveryBoard_data()
    {
        QTest::addColumn<QString>("board");
        QTest::addColumn<double>("clockHz");
        QTest::addColumn<int>("cores");
        QTest::newRow("mps2-an386") << "mps2-an386" << 25e6 << 1;
        QTest::newRow("netduinoplus2") << "netduinoplus2" << 168e6 << 1;
        QTest::newRow("microbit") << "microbit" << 16e6 << 1;
        QTest::newRow("mps2-an521") << "mps2-an521" << 20e6 << 2;
        QTest::newRow("riscv-virt") << "riscv-virt" << 1e9 << 1;
        QTest::newRow("desktop") << "" << 168e6 << 1;
    }

    void measuresOnEveryBoard()
    {
        QFETCH(QString, board);
        QFETCH(double, clockHz);
        QFETCH(int, cores);
        const auto emulated = board.isEmpty() ? nullptr : std::make_unique<EmulatedBoard>(board);
        record(emulated ? emulated->port() : "demo");
        QCOMPARE(m_stats["clock_hz"].toDouble(), clockHz);
        checkTheCalls();
        checkTheKernel();
        // QEMU's cores take turns on one clock, so with two a span may include the other's turn.
        if (cores == 1) {
            checkTheTimes();
            checkTheMissedBudget();
        }

        // The filter runs once per millisecond. A busy host can make an emulated core sleep late, but never early.
        const double fullShare = figure("control/fir", "mean_us") / 1000 / cores;
        QVERIFY(isBetween(figure("control/fir", "share") / fullShare, emulated ? 0.2 : 0.95, 1.05));
    }

    void theInversionComesEarly()
    {
        record("demo");
        QVERIFY(isBetween(figure("control/loop", "period_mean_us"), 999, 1001));
        QStringList causes;
        const QJsonObject explained = runProgram({"explain", m_folder.filePath("demo.cys"), "--format", "json"}).json();
        for (const auto &moment : explained["moments"].toArray()) {
            causes << moment.toObject()["kind"].toString() + ' ' + moment.toObject()["cause"].toString();
        }
        QVERIFY2(causes.contains("blocked storage/cal_crc") && causes.contains("preempted comms/can_irq"),
                 qPrintable(causes.join(", ")));
    }

    void staysExactAt115200Baud()
    {
        const EmulatedBoard board("mps2-an386", "slow-demo");
        record(board.port());
        checkTheCalls();
        checkTheTimes();
        checkTheMissedBudget();
        QVERIFY(isBetween(figure("control/fir", "spans_received") / figure("control/fir", "calls"), 0.05, 0.5));
        QVERIFY(m_stats["spans_lost"].toDouble() > figure("control/loop", "calls"));
    }

    void desktopDemoEndsWithEitherPipe()
    {
        QProcess demo;
        demo.start(CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo", QStringList());
        QVERIFY(demo.waitForReadyRead());
        demo.closeWriteChannel();
        QVERIFY(demo.waitForFinished());
        QCOMPARE(demo.exitCode(), 0);

        QProcess shell;
        shell.start("sh", {"-c", R"("$0" </dev/null | head -c 20000)", demo.program()});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(shell.readAllStandardOutput().size(), 20000);
    }
};

CYCLESIGHT_SUITE(DemoOnBoardsTest);

} // namespace cyclesight::test

#include "demo_on_boards_test.moc"
