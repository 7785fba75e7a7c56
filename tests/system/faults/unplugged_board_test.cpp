#include "fault_count.h"
#include "support/program.h"
#include "support/pseudo_terminal.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "uneven_firmware.h"

#include <QElapsedTimer>

#include <csignal>
#include <termios.h>

namespace cyclesight::test {

class UnpluggedBoardTest : public QObject {
    Q_OBJECT

private slots:
    void theTotalsStayExact()
    {
        const ScratchFolder folder;
        const QString file = folder.path("run.cys");
        std::mt19937 random(3);
        UnevenFirmware firmware;
        PseudoTerminal cable;
        Program program;
        program.start({"record", cable.path(), "-o", file, "--baud", "921600"});
        cable.write(firmware.run(300));
        QVERIFY(QTest::qWaitFor([&] { return roundsIn(statsOf(file)) > 0; }, 30'000));

        for (int unplug = 0; unplug < faultCount(); ++unplug) {
            const auto pluggedMilliseconds = static_cast<int>(1 + random() % 400);
            const QByteArray bytes = firmware.run(pluggedMilliseconds);
            cable.write(bytes.left(bytes.size() - static_cast<qsizetype>(random() % 100)));
            QTest::qSleep(pluggedMilliseconds);
            QElapsedTimer away;
            away.start();
            cable.unplug();
            QTest::qSleep(static_cast<int>(1 + random() % 300));
            cable.plug();
            QVERIFY(QTest::qWaitFor([&] { return cable.speed() == B921600; }, 30'000));
            // The board has a supply of its own, and ran on. The host joins it amid a frame.
            cable.write(firmware.run(static_cast<int>(away.elapsed())).right(static_cast<qsizetype>(random() % 100)));
        }
        cable.write(firmware.run(300));
        cable.write(firmware.flush());
        program.sendSignal(SIGINT);
        QCOMPARE(program.finish().status, 0);

        const QJsonObject stats = statsOf(file);
        QCOMPARE(roundsIn(stats), firmware.rounds());
        QCOMPARE(firmware.faultIn(stats), "");
        QCOMPARE(stats["boots"].toInt(), 1);
        QVERIFY(stats["spans_lost"].toInteger() > 0);
        qInfo("%d unplugs; all %lld rounds counted, with %lld spans lost.", faultCount(), firmware.rounds(),
              stats["spans_lost"].toInteger());
    }
};

CYCLESIGHT_SUITE(UnpluggedBoardTest);

} // namespace cyclesight::test

#include "unplugged_board_test.moc"
