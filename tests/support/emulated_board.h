#pragma once

#include <QProcess>
#include <QString>

namespace cyclesight::test {

/// QEMU running build/firmware/PROGRAM-BOARD.elf at about the pace of the wall clock, for as long as this object lives.
/// What the board sends before the port is opened, and for up to a second after, is lost: a reader attaches late.
/// Failures throw std::runtime_error, with what QEMU said. Needs no event loop.
class EmulatedBoard {
public:
    explicit EmulatedBoard(const QString &board = "mps2-an386", const QString &program = "demo");
    ~EmulatedBoard();

    /// The path of the pseudo-terminal that is the board's UART.
    QString port() const { return m_port; }

    /// The path of the ELF file.
    QString image() const { return m_image; }

    /// Presses the reset button. The port stays open, so its reader sees the new boot from its first frame.
    void reset();

    /// Ends QEMU, which hangs up the port as pulling a cable does.
    void unplug();

private:
    QProcess m_qemu;
    QString m_image;
    QString m_port;
};

/// The path of build/firmware/PROGRAM-BOARD.elf.
QString firmwareImage(const QString &board, const QString &program);

/// Runs an image as fast as it goes, and returns all that its UART sent, from reset until `lastWords`.
QByteArray captureFromBoard(const QString &board, const QString &image, const QByteArray &lastWords);

} // namespace cyclesight::test
