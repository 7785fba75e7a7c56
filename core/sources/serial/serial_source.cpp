#include "sources/serial/serial_source.h"

#include "platform/devices.h"

#include <QFileInfo>
#include <QSerialPort>
#include <QTimer>

namespace cyclesight {
namespace {

class SerialDevice : public Device {
public:
    SerialDevice(SourceSpec spec, Inbox &inbox, std::function<Ports()> list)
        : Device(inbox), m_spec(std::move(spec)), m_list(std::move(list))
    {
        m_retry.setSingleShot(true);
        m_retry.setInterval(std::chrono::milliseconds(250));
        connect(&m_retry, &QTimer::timeout, this, &SerialDevice::open);
        connect(&m_port, &QSerialPort::readyRead, this, [this] { deliver(m_port.readAll()); });
        connect(&m_port, &QSerialPort::errorOccurred, this, &SerialDevice::noticeError);
        open();
    }

    ~SerialDevice() override
    {
        m_port.disconnect(this);
        // The last bytes of a recording are still with the driver, which hands over a few kilobytes per read.
        for (int read = 0; read < 32 && m_port.isOpen() && m_port.waitForReadyRead(1); ++read) {
            deliver(m_port.readAll());
        }
    }

    void send(const QByteArray &bytes) override
    {
        if (m_port.isOpen()) {
            m_port.write(bytes);
        }
    }

    void configure(const SerialSettings &settings) override
    {
        m_spec.serial = settings;
        if (!m_port.isOpen()) {
            open();
        } else if (applyFraming()) {
            applyLines();
            report({Link::State::Open, m_device});
        } else {
            report({Link::State::Refused, m_device, m_port.errorString()});
        }
    }

private:
    /// Empty while the board is away.
    QString locate() const
    {
        if (m_board) {
            // Another board may have taken the name meanwhile.
            const std::optional<Port> port = findBoard(m_list(), *m_board);
            return port ? port->path : QString();
        }
        // Qt's lock file follows the name as given, so two links to one port would not exclude each other.
        const QString device = resolvePort(m_spec.name);
        // The number of a pseudo-terminal that hung up goes to the next terminal window, which is not the board.
        return m_wasOpen && controlsLoginSession(device) ? QString() : device;
    }

    void open()
    {
        m_retry.stop();
        const QString device = locate();
        if (device.isEmpty() || (device.contains('/') && !QFileInfo::exists(device))) {
            waitFor(Link::State::Missing);
            return;
        }
        m_device = device;
        if (m_lock.emplace(device).heldByAnother()) {
            waitFor(Link::State::Busy);
            return;
        }
        m_port.setPortName(device);
        applyFraming();
        if (!m_port.open(QIODevice::ReadWrite)) {
            m_lock.reset();
            explainFailure();
            return;
        }
        applyLines();
        if (const std::optional<Port> port = m_wasOpen ? std::nullopt : findPort(m_list(), device)) {
            m_board = port->serialNumber.isEmpty() ? std::nullopt : port;
        }
        m_wasOpen = true;
        report({Link::State::Open, m_device});
    }

    bool applyFraming()
    {
        const QSignalBlocker refusalIsNoLoss(m_port);
        const bool hardware = m_spec.serial.flow == FlowControl::Hardware;
        return m_port.setBaudRate(m_spec.serial.baud) &&
               m_port.setFlowControl(hardware ? QSerialPort::HardwareControl : QSerialPort::NoFlowControl);
    }

    /// Each line is set once, to its final level. Pseudo-terminals have no lines and refuse, which does no harm.
    void applyLines()
    {
        const QSignalBlocker refusalIsNoLoss(m_port);
        // RTS on with DTR off holds an ESP32 in reset, so the order avoids passing through that state.
        if (m_spec.serial.dtr) {
            m_port.setDataTerminalReady(true);
        }
        if (m_spec.serial.flow == FlowControl::None) {
            m_port.setRequestToSend(m_spec.serial.rts);
        }
        if (!m_spec.serial.dtr) {
            m_port.setDataTerminalReady(false);
        }
    }

    void explainFailure()
    {
        const QFileInfo file(m_device);
        if (m_port.error() == QSerialPort::PermissionError) {
            // Qt has one error for both. Windows has no device files, and denies access only to a port in use.
            const bool denied = m_device.contains('/') && file.exists() && !(file.isReadable() && file.isWritable());
            waitFor(denied ? Link::State::NoPermission : Link::State::Busy);
        } else if (m_port.error() == QSerialPort::DeviceNotFoundError ||
                   (m_wasOpen && m_port.error() != QSerialPort::UnsupportedOperationError)) {
            // A device that is just leaving or arriving fails in many ways.
            waitFor(Link::State::Missing);
        } else {
            // No retry: each try would open and close the port, and so pulse its lines.
            report({Link::State::Refused, m_device, m_port.errorString()});
        }
    }

    void noticeError(QSerialPort::SerialPortError error)
    {
        // After a hang-up Qt keeps the port open. On POSIX it repeats the error without pause. On Windows it stops
        // reading, and the error is whatever the driver chose, often PermissionError.
        if (error != QSerialPort::NoError && error != QSerialPort::TimeoutError && m_port.isOpen()) {
            deliver(m_port.readAll());
            m_port.close();
            waitFor(Link::State::Missing);
        }
    }

    void waitFor(Link::State state)
    {
        // A device that stays open cannot come back under its name.
        m_lock.reset();
        report({state, m_device.isEmpty() ? m_spec.name : m_device});
        m_retry.start();
    }

    SourceSpec m_spec;
    std::function<Ports()> m_list;
    std::optional<Port> m_board; ///< Set once a port with a serial number has opened.
    QString m_device;
    bool m_wasOpen = false;
    QTimer m_retry;
    std::optional<PortLock> m_lock; ///< Held while the port is open.
    QSerialPort m_port;
};

} // namespace

std::unique_ptr<Source> startSerialSource(const SourceSpec &spec, Inbox &inbox, const std::function<Ports()> &list)
{
    return startDevice([spec, &inbox, list] { return std::make_unique<SerialDevice>(spec, inbox, list); });
}

} // namespace cyclesight
