#include "fault_count.h"
#include "store/read/session.h"
#include "support/program.h"
#include "support/pseudo_terminal.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "uneven_firmware.h"

#include <QDeadlineTimer>
#include <QFileInfo>

#include <csignal>
#include <thread>

namespace cyclesight::test {
namespace {

/// Runs the board in step with the wall clock. It never catches up, so a stalled machine stalls the board too.
void runUntil(UnevenFirmware &firmware, PseudoTerminal &cable, const std::function<bool()> &done)
{
    constexpr int stepMilliseconds = 5;
    while (!done()) {
        const QDeadlineTimer step(stepMilliseconds, Qt::PreciseTimer);
        cable.write(firmware.run(stepMilliseconds));
        while (!step.hasExpired()) {
            if (done()) {
                return;
            }
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        }
    }
}

} // namespace

class KilledRecorderTest : public QObject {
    Q_OBJECT

private slots:
    void keepsAllButTheLastTwoSeconds_data()
    {
        QTest::addColumn<bool>("aimed");
        QTest::newRow("at any moment") << false;
        QTest::newRow("amid a commit") << true;
    }

    void keepsAllButTheLastTwoSeconds()
    {
        QFETCH(bool, aimed);
        std::mt19937 random(aimed ? 1 : 2);
        qint64 worstLoss = 0;
        int journals = 0;
        // A commit is short, so a kill may miss it. Only a journal that is left behind proves a hit.
        constexpr int maxKills = 100;
        int kill = 0;
        for (; kill < faultCount() || (aimed && journals == 0 && kill < maxKills); ++kill) {
            const ScratchFolder folder;
            const QString file = folder.path("run.cys");
            UnevenFirmware firmware;
            PseudoTerminal cable;
            Program program;
            program.start({"record", cable.path(), "-o", file});
            QVERIFY(program.says("Ctrl-C"));
            const auto rounds = static_cast<qint64>(random() % 5000);
            runUntil(firmware, cable, [&] { return firmware.rounds() >= rounds; });
            if (aimed) {
                runUntil(firmware, cable,
                         [&] { return QFile::exists(file + "-journal") || firmware.rounds() > rounds + 5000; });
                std::this_thread::sleep_for(std::chrono::microseconds(kill < faultCount() ? random() % 3000 : 0));
            }
            program.sendSignal(SIGKILL);
            QCOMPARE(program.finish().status, -1);
            journals += QFile::exists(file + "-journal") ? 1 : 0;

            // To `stats`, a session that holds nothing yet is an error.
            const QJsonObject stats = statsOf(file);
            if (openSession(QFileInfo(file).filesystemFilePath()).status().intervals != 0) {
                QCOMPARE(firmware.faultIn(stats), "");
            }
            const qint64 lostMilliseconds = firmware.rounds() - std::max<qint64>(roundsIn(stats), 0);
            QCOMPARE_LE(lostMilliseconds, 2000);
            worstLoss = std::max(worstLoss, lostMilliseconds);
        }
        QVERIFY(!aimed || journals > 0);
        qInfo("%d kills, %d of which left a journal; the worst lost %lld ms.", kill, journals, worstLoss);
    }
};

CYCLESIGHT_SUITE(KilledRecorderTest);

} // namespace cyclesight::test

#include "killed_recorder_test.moc"
