#include "sources/serial/port_watcher.h"
#include "sources/serial/remembered_settings.h"
#include "sources/source_factory.h"
#include "support/pseudo_terminal.h"
#include "support/suite.h"

#include <QSettings>
#include <QSignalSpy>

#include <atomic>

namespace cyclesight::test {
namespace {

Port usbPort(const QString &path, const QString &serialNumber)
{
    return {.path = path, .serialNumber = serialNumber, .vendor = 0x403, .product = 0x6010};
}

} // namespace

class PortsTest : public QObject {
    Q_OBJECT

private slots:
    void putsUsbPortsFirstInNaturalOrder()
    {
        const Ports ports =
            arrangePorts({{.path = "/dev/ttyS0"}, usbPort("/dev/ttyUSB10", "B"), usbPort("/dev/ttyUSB2", "A")});
        QCOMPARE(ports[0].path, "/dev/ttyUSB2");
        QCOMPARE(ports[1].path, "/dev/ttyUSB10");
        QCOMPARE(ports[2].path, "/dev/ttyS0");
    }

    void findsTheSameChannelOfATwoPortAdapter()
    {
        const Ports before = arrangePorts({usbPort("/dev/ttyUSB0", "A"), usbPort("/dev/ttyUSB1", "A")});
        const Ports after = arrangePorts({usbPort("/dev/ttyUSB1", "A"), usbPort("/dev/ttyUSB2", "A")});
        QCOMPARE(findBoard(after, before[1]).value_or(Port{}).path, "/dev/ttyUSB2");
        QVERIFY(!findBoard(arrangePorts({usbPort("/dev/ttyUSB1", "B")}), before[1]));
    }

    void followsPlugging()
    {
        std::atomic<bool> plugged = false;
        PortWatcher watcher(nullptr, [&] { return plugged ? Ports{usbPort("/dev/ttyUSB0", "A")} : Ports{}; });
        QSignalSpy changes(&watcher, &PortWatcher::changed);
        QTRY_COMPARE_WITH_TIMEOUT(changes.size(), 1, 30'000);
        plugged = true;
        QTRY_COMPARE_WITH_TIMEOUT(watcher.ports().size(), 1U, 30'000);
        QCOMPARE(changes.size(), 2);
    }

    void tellsSourcesFromFiles()
    {
        const PseudoTerminal board;
        for (const QString &source : QStringList{"demo", "-", "COM3", "/dev/ttyACM77", "ttyUSB77", board.path()}) {
            QVERIFY2(namesSource(source), qPrintable(source));
        }
        for (const QString &file : QStringList{"./demo", "run.cys", "/dev/shm/run.cys", __FILE__, "/"}) {
            QVERIFY2(!namesSource(file), qPrintable(file));
        }
    }

    void remembersSettingsForEachBoard()
    {
        const QTemporaryDir folder;
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
        const SerialSettings settings{.baud = 921'600, .dtr = false, .rts = false, .flow = FlowControl::Hardware};
        rememberSettings("/dev/ttyACM77", settings);
        QCOMPARE(parseSource("/dev/ttyACM77").serial, settings);
        QCOMPARE(parseSource("/dev/ttyACM78").serial, SerialSettings{});
    }
};

CYCLESIGHT_SUITE(PortsTest);

} // namespace cyclesight::test

#include "ports_test.moc"
