#include "decoders/probe/command.h"
#include "received_bytes.h"
#include "support/emulated_board.h"
#include "support/suite.h"

#include <QDeadlineTimer>
#include <QSerialPort>

namespace cyclesight::test {

/// The return wire of every board, and what the demo sends besides counters.
class BoardCommandsTest : public QObject {
    Q_OBJECT

    QByteArray m_bytes;
    Received m_heard{{}};

    bool listenUntil(QIODevice &link, const std::function<bool()> &condition)
    {
        const QDeadlineTimer deadline(std::chrono::seconds(90));
        while (!condition() && !deadline.hasExpired()) {
            QTest::qWait(200);
            m_bytes += link.readAll();
            m_heard = received(m_bytes);
        }
        return condition();
    }

    static void send(QIODevice &link, const std::vector<std::uint8_t> &frame)
    {
        link.write(reinterpret_cast<const char *>(frame.data()), qint64(frame.size()));
    }

    void checkCommands(QIODevice &link, const std::string &counter, std::uint8_t core)
    {
        const auto report = [&] { return m_heard.report(counter, core); };
        QVERIFY(listenUntil(link, [&] { return report().calls > 0; }));
        const record::Key key = m_heard.name(counter, core).key;
        send(link, command::setBudget(core, key, 7));
        QVERIFY(listenUntil(link, [&] { return report().budget == 7 && report().misses > 100; }));
        send(link, command::setEnabled(core, key, false));
        QVERIFY(listenUntil(link, [&] { return !report().enabled; }));
    }

private slots:
    void init()
    {
        m_bytes.clear();
        m_heard = received(m_bytes);
    }

    void boardObeys_data()
    {
        QTest::addColumn<QString>("board");
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("counter");
        QTest::addColumn<int>("core");
        for (const char *board : {"mps2-an386", "netduinoplus2", "microbit", "mps2-an521", "riscv-virt"}) {
            QTest::newRow(board) << board << QString("demo") << QString("control/loop") << 0;
        }
        QTest::newRow("second core") << "mps2-an521" << QString("demo") << QString("sort/quick") << 1;
        QTest::newRow("RTT") << "mps2-an386" << QString("rtt-bridge") << QString("control/loop") << 0;
    }

    void boardObeys()
    {
        QFETCH(QString, board);
        QFETCH(QString, program);
        QFETCH(QString, counter);
        QFETCH(int, core);
        const EmulatedBoard emulated(board, program);
        QSerialPort port(emulated.port());
        QVERIFY(port.open(QIODevice::ReadWrite));
        checkCommands(port, counter.toStdString(), core);
        QCOMPARE(m_heard.all<record::Damage>().size(), 0);
    }

    void desktopDemoObeys()
    {
        QProcess demo;
        demo.start(CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo", QStringList());
        checkCommands(demo, "control/loop", 0);
        demo.closeWriteChannel();
        QVERIFY(demo.waitForFinished());
    }

    void resetBoardSendsItsTextValueAndLog()
    {
        EmulatedBoard board;
        QSerialPort port(board.port());
        QVERIFY(port.open(QIODevice::ReadWrite));
        QVERIFY(listenUntil(port, [&] { return !m_bytes.isEmpty(); }));
        board.reset();
        const auto said = [&](const char *words) { return m_heard.text().find(words) != std::string::npos; };
        QVERIFY(listenUntil(port, [&] { return said("Motor demo on mps2-an386 (Cortex-M4)\n"); }));
        QVERIFY(listenUntil(port, [&] { return said("target 2400 rpm, 0 sort errors\n"); }));
        QVERIFY(listenUntil(port, [&] { return said("journal: page 1 written and verified\n"); }));
        const auto speeds = [&] { return m_heard.of<record::Value>("motor/speed_rpm"); };
        const auto atTopSpeed = [](const record::Value &speed) { return std::abs(speed.number - 3000) < 10; };
        QVERIFY(listenUntil(port, [&] { return std::ranges::any_of(speeds(), atTopSpeed); }));
        QVERIFY(listenUntil(port, [&] { return !m_heard.all<record::Log>().empty(); }));
        QCOMPARE(m_heard.all<record::Log>().back().arguments.at(0), 448);
    }

    void firmwareHoldsNoCopyOfTheRttId()
    {
        QFile image(CYCLESIGHT_BINARY_DIR "/firmware/rtt-bridge-mps2-an386.elf");
        QVERIFY(image.open(QIODevice::ReadOnly));
        // The one is what the debugger's stand-in searches for.
        QCOMPARE(image.readAll().count("SEGGER RTT"), 1);
    }
};

CYCLESIGHT_SUITE(BoardCommandsTest);

} // namespace cyclesight::test

#include "board_commands_test.moc"
