#pragma once

#include <QByteArrayList>
#include <QString>

class QProcess;

/// What this process and its children need of the operating system.
namespace cyclesight {

/// Call it first. On POSIX, a write beyond the user's file size limit then fails, and does not kill the program.
void prepareProcess();

/// By default each thread gets a heap of its own, which stays as large as its largest query. With thousands of counters
/// that adds half to the memory. Call it before any thread is started.
void useOneHeapForAllThreads();

/// Call it before starting the child. Ctrl-C in the terminal then reaches only this process.
void shieldFromInterruption(QProcess &child);

/// The arguments after the program's name, in UTF-8 unless the user typed other bytes.
QByteArrayList programArguments(int argc, char **argv);

/// The ELF file that names the functions of one of our own programs. It may not exist.
QString elfOfProgram(const QString &program);

/// Whether a window could open.
bool hasDisplay();
/// The plug-in with which Qt draws charts and text when no window is wanted.
QByteArray qtPlatformWithoutWindows();

/// While one lives, Ctrl-C, a request to terminate and a closed terminal only set a flag.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption &) = delete;
    Interruption &operator=(const Interruption &) = delete;

    bool requested() const;

private:
    [[maybe_unused]] bool m_hangUpIgnored = false;
};

} // namespace cyclesight
