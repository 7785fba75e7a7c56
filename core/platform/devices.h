#pragma once

#include <QString>

class QTcpSocket;

/// What serial ports and sockets need of the operating system, beyond Qt.
namespace cyclesight {

/// Excludes the programs that lock a serial port in a way that Qt does not know: on POSIX, picocom and pyserial use
/// flock. Take it before opening the port, because opening changes the baud rate for the holder too.
class PortLock {
public:
    explicit PortLock(const QString &device);
    ~PortLock(); // NOLINT(performance-trivially-destructible): only on Windows is there nothing to do.
    PortLock(const PortLock &) = delete;
    PortLock &operator=(const PortLock &) = delete;

    /// False too if the port cannot be opened at all. Opening it will then tell why.
    bool heldByAnother() const { return m_heldByAnother; }

private:
    [[maybe_unused]] int m_descriptor = -1;
    bool m_heldByAnother = false;
};

/// Whether a typed name is that of a serial port, even of one that is unplugged.
bool namesPort(const QString &name);

/// The device behind a typed name: links are followed, "ttyACM0" becomes "/dev/ttyACM0", and "com3" becomes "COM3".
QString resolvePort(const QString &name);

/// A usual name, for examples.
QString examplePort();

/// What a user should do about a serial port that does not open.
QString missingPortAdvice();
QString busyPortAdvice();
QString portPermissionAdvice();

/// Whether the device is the controlling terminal of some process, as that of a terminal window is. Only Linux tells.
bool controlsLoginSession(const QString &device);

/// Makes a connected socket fail within about ten seconds of its peer vanishing. A board that resets or leaves the
/// Wi-Fi closes nothing, and the system's own default is to wait two hours.
void keepAlive(QTcpSocket &socket);

} // namespace cyclesight
