#include "captured.h"
#include "sources/network/endpoint.h"
#include "support/sample_firmware.h"
#include "support/suite.h"

namespace cyclesight::test {

class TcpSourceTest : public QObject {
    Q_OBJECT

private slots:
    void readsAddresses_data()
    {
        QTest::addColumn<QString>("endpoint");
        QTest::newRow("tcp://board.lab:23") << "board.lab:23";
        QTest::newRow("TCP://10.0.0.2:9090/") << "10.0.0.2:9090";
        QTest::newRow("tcp://[::1]:19021") << "[::1]:19021";
        QTest::newRow("listen://9000") << "127.0.0.1:9000";
        QTest::newRow("listen://:9000") << "127.0.0.1:9000";
        QTest::newRow("listen://localhost:9000") << "127.0.0.1:9000";
        QTest::newRow("listen://0.0.0.0:9000") << "0.0.0.0:9000";
        QTest::newRow("listen://[::]:9000") << "[::]:9000";
        for (const char *unsound :
             {"tcp://board", "tcp://:23", "tcp://board:0", "tcp://board:65536", "tcp://board:23/x", "tcp://me@board:23",
              "udp://board:23", "listen://", "listen://board.lab:9000", "listen://127.0.0.1", "listen://:-1"}) {
            QTest::newRow(unsound) << "";
        }
    }

    void readsAddresses()
    {
        QFETCH(QString, endpoint);
        QVERIFY(namesSource(QTest::currentDataTag()));
        const SourceSpec source = parseSource(QTest::currentDataTag());
        QCOMPARE(endpointOf(source) ? endpointOf(source)->text() : "", endpoint);
        QCOMPARE(addressError(source).has_value(), endpoint.isEmpty());
    }

    void failsForAnAddressWithoutAPort()
    {
        const Capture capture(temporaryCaptureOf("tcp://127.0.0.1"));
        QVERIFY(comesTrue([&] { return capture.state().finished; }));
        QVERIFY(comesToSay(capture, "is not tcp://HOST:PORT"));
    }

    void waitsForTheServerAndCarriesOnWithAMarkedGap()
    {
        ScriptedBoard board(sampleHertz);
        MockServer server;
        server.goAway();
        Capture capture(temporaryCaptureOf(server.url()));
        QVERIFY(comesToSay(capture, "(Connection refused)"));
        server.comeBack();
        say(server.accept(), runSampleLoop(board, 300));
        QVERIFY(reachesCalls(capture, 300));

        server.goAway();
        QVERIFY(comesToSay(capture, "was disconnected"));
        runSampleLoop(board, 100);
        server.comeBack();
        say(server.accept(), runSampleLoop(board, 200));
        QVERIFY(reachesCalls(capture, 600));
        capture.stop();
        QVERIFY(!capture.state().diagnosis);
        QCOMPARE(capture.state().session.boots().size(), 1U);
        QCOMPARE(capture.state().session.gaps().size(), 1U);
    }

    void takesADebuggersBannerAsText()
    {
        MockServer server;
        Capture capture(temporaryCaptureOf(server.url()));
        QTcpSocket &connection = server.accept();
        say(connection, debuggerBanner + sampleCapture(100));
        QVERIFY(reachesCalls(capture, 100));
        capture.stop();
        const Session session = capture.state().session;
        QVERIFY(makeTable(session).exact);
        QCOMPARE(makeTable(session).spansLost, 0U);
        QCOMPARE(session.status().link.framesDamaged, 0U);
        QCOMPARE(session.status().link.noiseBytes, 0U);
        QCOMPARE(consoleOf(capture).mid(2), QStringList({"Process: JLinkExe", "ready"}));
        QVERIFY(comesTrue([&] { return connection.state() == QTcpSocket::UnconnectedState; }));
        QCOMPARE(connection.readAll(), "");
    }

    void sendsCommandsBack()
    {
        ScriptedBoard board(sampleHertz);
        board.send({});
        MockServer server;
        Capture capture(temporaryCaptureOf(server.url()));
        QTcpSocket &connection = server.accept();
        say(connection, runSampleLoop(board, 100));
        QVERIFY(reachesCalls(capture, 100));
        QVERIFY(capture.resetCounters());
        QVERIFY(comesTrue([&] {
            const QByteArray command = connection.readAll();
            board.send(std::vector<std::uint8_t>(command.begin(), command.end()));
            say(connection, runSampleLoop(board, 1));
            return capture.state().session.status().board->resets == 1;
        }));
    }

    void saysThatAServerIsSilent()
    {
        const MockServer server;
        const Capture capture(temporaryCaptureOf(server.url()));
        QVERIFY(comesToSay(capture, "No bytes arrive from " + server.url()));
    }
};

CYCLESIGHT_SUITE(TcpSourceTest);

} // namespace cyclesight::test

#include "tcp_source_test.moc"
