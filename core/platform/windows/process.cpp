#include "platform/process.h"

#include <QFileInfo>
#include <QProcess>

#include <windows.h>

#include <shellapi.h>

#include <atomic>

namespace cyclesight {
namespace {

std::atomic<bool> interrupted = false;

BOOL WINAPI noteInterruption(DWORD event)
{
    interrupted = true;
    // For a closed console, Windows ends the program when this returns, or after five seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

} // namespace

void prepareProcess()
{
    // Qt keeps the stack of its compiled regular expressions in a thread_local object. Where MinGW emulates those, it
    // destroys that object after freeing it, and the program crashes when a thread ends.
    qputenv("QT_ENABLE_REGEXP_JIT", "0");
}

void useOneHeapForAllThreads() {}

void shieldFromInterruption(QProcess &child)
{
    // It gets a hidden console of its own.
    child.setCreateProcessArgumentsModifier(
        [](QProcess::CreateProcessArguments *arguments) { arguments->flags |= CREATE_NO_WINDOW; });
}

// `argv` has lost the characters that the system's code page lacks, and may have had its wildcards expanded.
QByteArrayList programArguments(int /*argc*/, char ** /*argv*/)
{
    int count = 0;
    wchar_t **const words = CommandLineToArgvW(GetCommandLineW(), &count);
    QByteArrayList arguments;
    for (int index = 1; index < count; ++index) {
        arguments.append(QString::fromWCharArray(words[index]).toUtf8());
    }
    LocalFree(words);
    return arguments;
}

QString elfOfProgram(const QString &program)
{
    const QFileInfo file(program);
    return file.path() + '/' + file.completeBaseName() + ".elf";
}

bool hasDisplay()
{
    return true;
}

// The off-screen plug-in does not find the system's fonts. This one needs no window either.
QByteArray qtPlatformWithoutWindows()
{
    return "windows";
}

Interruption::Interruption()
{
    interrupted = false;
    SetConsoleCtrlHandler(noteInterruption, TRUE);
}

Interruption::~Interruption()
{
    // A second Ctrl-C must not cut the results short.
    if (!interrupted) {
        SetConsoleCtrlHandler(noteInterruption, FALSE);
    }
}

bool Interruption::requested() const
{
    return interrupted;
}

} // namespace cyclesight
