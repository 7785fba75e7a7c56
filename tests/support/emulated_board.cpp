#include "support/emulated_board.h"

#include <QDeadlineTimer>
#include <QRegularExpression>

#include <stdexcept>

namespace cyclesight::test {
namespace {

constexpr int patienceMilliseconds = 120'000;
constexpr auto bootScript = CYCLESIGHT_SOURCE_DIR "/scripts/boot-qemu";

void stop(QProcess &qemu)
{
    qemu.kill();
    qemu.waitForFinished(patienceMilliseconds);
}

QByteArray readUntil(QProcess &qemu, const QByteArray &words)
{
    const QDeadlineTimer deadline(patienceMilliseconds);
    QByteArray output;
    while (!output.contains(words)) {
        if (deadline.hasExpired() || !qemu.waitForReadyRead(static_cast<int>(deadline.remainingTime()))) {
            stop(qemu);
            const QByteArray said = output.right(2000) + qemu.readAllStandardError();
            throw std::runtime_error(("QEMU never said \"" + words + "\", but: " + said).toStdString());
        }
        output += qemu.readAllStandardOutput();
    }
    return output;
}

} // namespace

QString firmwareImage(const QString &board, const QString &program)
{
    return QStringLiteral(CYCLESIGHT_BINARY_DIR "/firmware/%1-%2.elf").arg(program, board);
}

EmulatedBoard::EmulatedBoard(const QString &board, const QString &program) : m_image(firmwareImage(board, program))
{
    m_qemu.start(bootScript, {board, m_image, "-serial", "pty", "-monitor", "stdio"});
    const QString deviceInfo = QString::fromUtf8(readUntil(m_qemu, "(label serial0)"));
    m_port = QRegularExpression("/dev/\\S+").match(deviceInfo).captured();
}

EmulatedBoard::~EmulatedBoard()
{
    unplug();
}

void EmulatedBoard::reset()
{
    m_qemu.write("system_reset\n");
    if (!m_qemu.waitForBytesWritten(patienceMilliseconds)) {
        throw std::runtime_error("QEMU has ended: " + m_qemu.readAllStandardError().toStdString());
    }
}

void EmulatedBoard::unplug()
{
    stop(m_qemu);
}

QByteArray captureFromBoard(const QString &board, const QString &image, const QByteArray &lastWords)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QEMU_ICOUNT", "shift=5,sleep=off");
    QProcess qemu;
    qemu.setProcessEnvironment(environment);
    qemu.start(bootScript, {board, image, "-serial", "stdio", "-monitor", "none"});
    const QByteArray output = readUntil(qemu, lastWords);
    stop(qemu);
    return output.left(output.indexOf(lastWords));
}

} // namespace cyclesight::test
