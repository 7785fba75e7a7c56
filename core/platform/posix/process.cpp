#include "platform/process.h"

#include <QProcess>

#include <algorithm>
#include <atomic>
#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cyclesight {
namespace {

std::atomic<bool> interrupted = false;

void noteInterruption(int /*signal*/)
{
    interrupted = true;
}

} // namespace

void prepareProcess()
{
    std::signal(SIGXFSZ, SIG_IGN);
}

void useOneHeapForAllThreads()
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}

void shieldFromInterruption(QProcess &child)
{
    child.setChildProcessModifier([] { static_cast<void>(std::signal(SIGINT, SIG_IGN)); });
}

QByteArrayList programArguments(int argc, char **argv)
{
    return {argv + std::min(argc, 1), argv + argc};
}

QString elfOfProgram(const QString &program)
{
#ifdef __ELF__
    return program;
#else
    return program + ".elf";
#endif
}

bool hasDisplay()
{
#ifdef Q_OS_MACOS
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

QByteArray qtPlatformWithoutWindows()
{
    return "offscreen";
}

// A recording under nohup is meant to outlive its terminal.
Interruption::Interruption() : m_hangUpIgnored(std::signal(SIGHUP, SIG_IGN) == SIG_IGN)
{
    interrupted = false;
    std::signal(SIGINT, noteInterruption);
    std::signal(SIGTERM, noteInterruption);
    std::signal(SIGHUP, m_hangUpIgnored ? SIG_IGN : noteInterruption);
}

Interruption::~Interruption()
{
    // The signal often comes twice, to the program and to its group. The second must not cut the results short.
    if (!interrupted) {
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGTERM, SIG_DFL);
        std::signal(SIGHUP, m_hangUpIgnored ? SIG_IGN : SIG_DFL);
    }
}

bool Interruption::requested() const
{
    return interrupted;
}

} // namespace cyclesight
