#include "system/debuggers/debug_servers.h"

#include "support/emulated_board.h"

#include <QRegularExpression>

#include <stdexcept>

namespace cyclesight::test {
namespace {

constexpr int serverPatience = 60'000;

/// Reads into `output` until the pattern matches, and returns its first group.
QString awaitOutput(QIODevice &device, QByteArray &output, const QString &pattern)
{
    const QRegularExpression expression(pattern, QRegularExpression::DotMatchesEverythingOption);
    for (output += device.readAll(); !expression.match(output).hasMatch(); output += device.readAll()) {
        if (!device.waitForReadyRead(serverPatience)) {
            throw std::runtime_error(("Expected " + pattern + ", but got: " + output.right(2000)).toStdString());
        }
    }
    return expression.match(output).captured(1);
}

QString askMonitor(QProcess &qemu, const QByteArray &command, const QString &pattern)
{
    QByteArray output;
    qemu.write(command + '\n');
    return awaitOutput(qemu, output, pattern);
}

QString listeningPattern(const QString &service)
{
    return R"(Listening on port (\d+) for )" + service;
}

} // namespace

QemuServer::QemuServer(const QString &board)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QEMU_ICOUNT", "shift=0");
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.start(CYCLESIGHT_SOURCE_DIR "/scripts/boot-qemu",
                    {board, firmwareImage(board, "unmarked"), "-serial", "none", "-monitor", "stdio", "-chardev",
                     "socket,id=debug,host=127.0.0.1,port=0,server=on,wait=off,nodelay=on", "-gdb", "chardev:debug"});
    m_port = askMonitor(m_process, "info chardev", R"(tcp:127\.0\.0\.1:(\d+),)");
}

QemuServer::~QemuServer()
{
    m_process.kill();
    m_process.waitForFinished(serverPatience);
}

bool QemuServer::isRunning()
{
    return askMonitor(m_process, "info status", R"(VM status: (\w+)\W)") == "running";
}

OpenOcdServer::OpenOcdServer(const QString &program, const QString &targetType)
    : board(firmwareImage("mps2-an386", program))
{
    const QString script = QString("adapter driver remote_bitbang; remote_bitbang host 127.0.0.1; "
                                   "remote_bitbang port %1; bindto 127.0.0.1; tcl_port 0; gdb_port 0; "
                                   "telnet_port disabled; transport select jtag; jtag newtap chip cpu -irlen 4; "
                                   "dap create chip.dap -chain-position chip.cpu; "
                                   "target create chip.cpu %2 -dap chip.dap -ap-num 0")
                               .arg(board.port())
                               .arg(targetType);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.start("setpriv", {"--pdeathsig", "KILL", "openocd", "-c", script});
    m_tclPort = awaitOutput(m_process, m_log, listeningPattern("tcl"));
    m_gdbPort = targetType == "cortex_m" ? awaitOutput(m_process, m_log, listeningPattern("gdb")) : "";
    m_commands.connectToHost("127.0.0.1", m_tclPort.toUShort());
    m_commands.waitForConnected(serverPatience);
    // Nobody reads its log from now on, and it would wait for room there.
    run("debug_level -1");
}

OpenOcdServer::~OpenOcdServer()
{
    m_process.kill();
    m_process.waitForFinished(serverPatience);
}

QByteArray OpenOcdServer::run(const QByteArray &command) const
{
    m_commands.write(command + '\x1a');
    QByteArray output;
    return awaitOutput(m_commands, output, "^(.*)\x1a").toUtf8();
}

QString OpenOcdServer::startRtt()
{
    run(R"(rtt setup 0x20000000 0x20000 "SEGGER RTT"; rtt start; rtt polling_interval 10)");
    run("debug_level 2; rtt server start 0 0; debug_level -1");
    return "tcp://127.0.0.1:" + awaitOutput(m_process, m_log, listeningPattern("rtt"));
}

} // namespace cyclesight::test
