#pragma once

class QProcess;

/// What this process and its children need of the operating system.
namespace cyclesight {

/// Makes a write beyond the user's file size limit fail with an error. By default it would kill the program.
void prepareProcess();

/// By default each thread gets a heap of its own, which stays as large as its largest query. With thousands of counters
/// that adds half to the memory. Call it before any thread is started.
void useOneHeapForAllThreads();

/// Call it before starting the child. Ctrl-C in the terminal then reaches only this process.
void shieldFromInterruption(QProcess &child);

bool errorsGoToTerminal();
/// Whether a window could open.
bool hasDisplay();

/// While one lives, Ctrl-C, a request to terminate and a closed terminal only set a flag.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption &) = delete;
    Interruption &operator=(const Interruption &) = delete;

    bool requested() const;

private:
    bool m_hangUpIgnored = false;
};

} // namespace cyclesight
