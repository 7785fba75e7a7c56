#include "sources/serial/serial_source.h"
#include "support/pseudo_terminal.h"
#include "support/suite.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QRandomGenerator>

#include <atomic>
#include <fcntl.h>
#include <sys/file.h>
#include <termios.h>
#include <thread>
#include <unistd.h>

namespace cyclesight::test {

/// A serial source and what it has delivered.
struct Listener {
    Inbox inbox;
    std::unique_ptr<Source> source;
    QByteArray bytes;
    std::vector<Link> links;

    explicit Listener(const QString &port, const std::function<Ports()> &list = listPorts)
        : source(startSerialSource({.name = port}, inbox, list))
    {
    }

    bool waitUntil(const std::function<bool()> &condition)
    {
        const QDeadlineTimer deadline(std::chrono::seconds(30));
        while (!condition() && !deadline.hasExpired()) {
            collect();
        }
        return condition();
    }

    bool reaches(Link::State state)
    {
        return waitUntil([&] { return !links.empty() && links.back().state == state; });
    }

    bool receives(const QByteArray &expected)
    {
        return waitUntil([&] { return bytes.size() >= expected.size(); }) && bytes == expected;
    }

    bool collect()
    {
        const std::optional<Delivery> delivery = inbox.take(std::chrono::milliseconds(10));
        if (delivery && std::holds_alternative<Chunk>(*delivery)) {
            bytes += std::get<Chunk>(*delivery).bytes;
        } else if (delivery) {
            links.push_back(std::get<Link>(*delivery));
        }
        return delivery.has_value();
    }
};

namespace {

QByteArray randomBytes(qsizetype count)
{
    QRandomGenerator random(1);
    QByteArray bytes(count, '\0');
    std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<char>(random.bounded(256)); });
    return bytes;
}

} // namespace

class SerialSourceTest : public QObject {
    Q_OBJECT

private slots:
    void carriesEveryByteBothWays()
    {
        PseudoTerminal board;
        Listener host(board.path());
        QVERIFY(host.reaches(Link::State::Open));
        const QByteArray stream = randomBytes(1'000'000);
        board.write(stream);
        QVERIFY(host.receives(stream));

        const QByteArray command = randomBytes(1000);
        host.source->send(command);
        QByteArray heard;
        QVERIFY(host.waitUntil([&] { return (heard += board.read()) == command; }));
    }

    void handsOverTheLastBytesWhenClosed()
    {
        PseudoTerminal board;
        Listener host(board.path());
        QVERIFY(host.reaches(Link::State::Open));
        board.write(randomBytes(100'000));
        host.source.reset();
        QVERIFY(host.receives(randomBytes(100'000)));
    }

    void idlesWhileUnpluggedAndReturns()
    {
        PseudoTerminal board;
        Listener host(board.path());
        board.write("before ");
        QVERIFY(host.receives("before "));
        board.unplug();
        QVERIFY(host.reaches(Link::State::Missing));

        // A spinning thread would use the whole second. Load on the machine can only lower the figure.
        const std::clock_t start = std::clock();
        std::this_thread::sleep_for(std::chrono::seconds(1));
        QVERIFY(std::clock() - start < CLOCKS_PER_SEC / 10);

        board.plug();
        board.write("after");
        QVERIFY(host.receives("before after"));
        QCOMPARE(host.links.size(), 3U);
    }

    void followsTheSerialNumberAndNotTheName()
    {
        PseudoTerminal first;
        PseudoTerminal second;
        const Port board{.path = first.device(), .serialNumber = "A1", .vendor = 0x483, .product = 0x374B};
        std::atomic<bool> moved = false;
        Listener host(first.path(), [&, board, newName = second.device()] {
            Port port = board;
            port.path = moved ? newName : board.path;
            return Ports{port};
        });
        QVERIFY(host.reaches(Link::State::Open));
        moved = true;
        first.unplug();
        first.plug();
        first.write("a stranger");
        second.write("the board");
        QVERIFY(host.receives("the board"));
        QCOMPARE(host.links.back().device, second.device());
    }

    void leavesATerminalWindowAloneThatTookTheName()
    {
        PseudoTerminal board;
        PseudoTerminal window;
        QProcess shell;
        shell.setChildProcessModifier([name = window.device().toLocal8Bit()] {
            ::setsid();
            ::open(name.constData(), O_RDWR);
        });
        shell.start("cat", QStringList());
        QVERIFY(shell.waitForStarted());

        const auto moveNameToWindow = [&window](PseudoTerminal &cable, Listener &listener) {
            QVERIFY(listener.reaches(Link::State::Open));
            cable.unplug();
            QVERIFY(listener.reaches(Link::State::Missing));
            QVERIFY(QFile::link(window.device(), cable.path()));
        };
        PseudoTerminal otherBoard;
        Listener otherHost(otherBoard.path());
        moveNameToWindow(otherBoard, otherHost);
        // New settings make a source try its port at once, and closing the source waits for that attempt.
        otherHost.source->configure({});
        otherHost.source.reset();
        QVERIFY(!otherHost.collect());

        Listener host(board.path());
        moveNameToWindow(board, host);
        shell.closeWriteChannel();
        QVERIFY(shell.waitForFinished());
        QVERIFY(host.reaches(Link::State::Open));
    }

    void waitsForAPortThatIsNotThereYet()
    {
        PseudoTerminal board;
        board.unplug();
        Listener host(board.path());
        QVERIFY(host.reaches(Link::State::Missing));
        board.plug();
        QVERIFY(host.reaches(Link::State::Open));
    }

    void findsAPortBusyUnderAnotherName()
    {
        PseudoTerminal board;
        Listener holder(board.device());
        QVERIFY(holder.reaches(Link::State::Open));
        Listener host(board.path());
        QVERIFY(host.reaches(Link::State::Busy));
        holder.source.reset();
        QVERIFY(host.reaches(Link::State::Open));
    }

    void findsAPortBusyThatIsHeldWithFlockAndLeavesItsBaudRate()
    {
        PseudoTerminal board;
        QFile terminalProgram;
        QVERIFY(terminalProgram.open(::open(qPrintable(board.device()), O_RDWR | O_NOCTTY), QIODevice::ReadWrite,
                                     QFile::AutoCloseHandle));
        QCOMPARE(::flock(terminalProgram.handle(), LOCK_EX | LOCK_NB), 0);
        const unsigned speed = board.speed();
        QVERIFY(speed != B115200);
        Listener host(board.path());
        QVERIFY(host.waitUntil([&] { return !host.links.empty(); }));
        QCOMPARE(host.links.front().state, Link::State::Busy);
        QCOMPARE(board.speed(), speed);

        QCOMPARE(::flock(terminalProgram.handle(), LOCK_UN), 0);
        QVERIFY(host.reaches(Link::State::Open));
        QCOMPARE(::flock(terminalProgram.handle(), LOCK_EX | LOCK_NB), -1);
        host.source.reset();
        QCOMPARE(::flock(terminalProgram.handle(), LOCK_EX | LOCK_NB), 0);
    }

    void refusesWhatIsNoPort()
    {
        Listener host("/dev/null");
        QVERIFY(host.reaches(Link::State::Refused));
        QVERIFY(!host.links.back().reason.isEmpty());
    }

    void changesTheBaudRateWithoutClosing()
    {
        PseudoTerminal board;
        Listener host(board.path());
        QVERIFY(host.reaches(Link::State::Open));
        QCOMPARE(board.speed(), unsigned{B115200});
        host.source->configure({.baud = 9600, .dtr = false});
        QVERIFY(host.waitUntil([&] { return board.speed() == B9600; }));
        host.source->configure({.baud = 1'234'567});
        QVERIFY(host.waitUntil([&] { return board.speed() != B9600; }));
        board.write("still here");
        QVERIFY(host.receives("still here"));
        QCOMPARE(host.links.size(), 1U);
    }
};

CYCLESIGHT_SUITE(SerialSourceTest);

} // namespace cyclesight::test

#include "serial_source_test.moc"
