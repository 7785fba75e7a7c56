#pragma once

#include <QByteArray>
#include <QTemporaryDir>

namespace cyclesight::test {

/// A board's end of a serial cable. The host's end is a link that, like a port's name, outlasts unplugging.
class PseudoTerminal {
public:
    /// Plugged in.
    PseudoTerminal();
    ~PseudoTerminal();
    PseudoTerminal(const PseudoTerminal &) = delete;
    PseudoTerminal &operator=(const PseudoTerminal &) = delete;

    QString path() const { return m_folder.filePath("port"); }
    /// The /dev/pts name, which changes with each plugging.
    QString device() const;

    /// Waits for the host to make room. Throws if it does not within half a minute.
    void write(const QByteArray &bytes);
    /// Writes what there is room for within a moment, and returns how many bytes that was.
    qsizetype offer(const QByteArray &bytes);
    /// What the host has sent so far; it does not wait.
    QByteArray read();
    /// The speed that the host set, as a termios constant such as B9600.
    unsigned speed() const;

    /// Bytes that the host has not read yet are lost, as on a real cable.
    void unplug();
    void plug();

private:
    QTemporaryDir m_folder;
    int m_board = -1;
    int m_host = -1; ///< Held so that the terminal stays raw, and keeps what is written before the host opens it.
};

} // namespace cyclesight::test
