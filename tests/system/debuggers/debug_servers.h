#pragma once

#include "system/debuggers/debug_port_model.h"

#include <QProcess>
#include <QTcpSocket>

/// Real debug servers, each on ports of loopback that the system chooses, for as long as the object lives. Failures
/// throw std::runtime_error.
namespace cyclesight::test {

/// QEMU, running build/firmware/unmarked-BOARD.elf at one instruction per nanosecond of the board's time.
class QemuServer {
public:
    explicit QemuServer(const QString &board = "mps2-an386");
    ~QemuServer();

    QString gdbUrl() const { return "gdb://127.0.0.1:" + m_port; }
    bool isRunning();

private:
    QProcess m_process;
    QString m_port;
};

/// OpenOCD, attached to the model of a board that runs build/firmware/PROGRAM-mps2-an386.elf.
class OpenOcdServer {
public:
    explicit OpenOcdServer(const QString &program = "unmarked", const QString &targetType = "cortex_m");
    ~OpenOcdServer();

    QString tclUrl() const { return "openocd://127.0.0.1:" + m_tclPort; }
    QString gdbUrl() const { return "gdb://127.0.0.1:" + m_gdbPort; }
    /// Runs a command, and returns its result.
    QByteArray run(const QByteArray &command) const;
    /// Gives the commands that the manual lists, and returns the source to connect to.
    QString startRtt();

    DebugPortModel board;

private:
    QProcess m_process;
    QByteArray m_log;
    /// It stays open. If one client leaves just as another comes, OpenOCD 0.12 hangs until the new one sends something.
    mutable QTcpSocket m_commands;
    QString m_tclPort;
    QString m_gdbPort;
};

} // namespace cyclesight::test
