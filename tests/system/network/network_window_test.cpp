#include "gui/window_driver.h"
#include "loopback.h"
#include "support/emulated_board.h"
#include "support/sample_firmware.h"
#include "support/suite.h"

#include <QRegularExpression>
#include <QScopeGuard>

namespace cyclesight::test {

class NetworkWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void connectsToADebuggerByItsPreset_data()
    {
        QTest::addColumn<int>("port");
        QTest::newRow("openocd") << 9090;
        QTest::newRow("jlink") << 19021;
    }

    void connectsToADebuggerByItsPreset()
    {
        QFETCH(int, port);
        std::optional<MockServer> server;
        try {
            server.emplace(port);
        } catch (const std::runtime_error &) {
            QSKIP("Another program has the preset's port");
        }
        WindowDriver driver;
        driver.click(QTest::currentDataTag());
        say(server->accept(), debuggerBanner + sampleCapture(100));
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "100");
        QVERIFY(!driver.shows("baud"));
    }

    void showsEmulatedFirmwareOverTcp()
    {
        QProcess qemu;
        qemu.start(CYCLESIGHT_SOURCE_DIR "/scripts/boot-qemu",
                   {"mps2-an386", firmwareImage("mps2-an386", "demo"), "-monitor", "none", "-serial",
                    "tcp:127.0.0.1:0,server=on,wait=on"});
        const auto ending = qScopeGuard([&] {
            qemu.kill();
            qemu.waitForFinished();
        });
        const QRegularExpression address(R"(disconnected:tcp:(127\.0\.0\.1:\d+),)");
        QString log;
        QVERIFY(comesTrue([&] { return address.match(log += qemu.readAllStandardError()).hasMatch(); }));

        WindowDriver driver;
        driver.type("port", "tcp://" + address.match(log).captured(1));
        driver.click("connect");
        EVENTUALLY(driver.cell("control/fir", CounterModel::Calls).remove(',').toInt() > 100);
        driver.find("board");
        driver.useMenu("board", {"Reset all"});
        EVENTUALLY_EQUAL(driver.state().session().status().board->resets, 1U);
        QCOMPARE(driver.state().session().status().link.framesDamaged, 0U);
    }
};

CYCLESIGHT_SUITE(NetworkWindowTest);

} // namespace cyclesight::test

#include "network_window_test.moc"
