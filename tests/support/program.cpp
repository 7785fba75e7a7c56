#include "support/program.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>

namespace cyclesight::test {

QJsonObject Outcome::json() const
{
    return QJsonDocument::fromJson(output).object();
}

Program::Program()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    environment.insert("XDG_CONFIG_HOME", m_home.filePath("config"));
    environment.insert("XDG_DATA_HOME", m_home.filePath("data"));
    m_process.setProcessEnvironment(environment);
}

Program::~Program()
{
    m_process.kill();
    m_process.waitForFinished();
}

void Program::start(const QStringList &arguments)
{
    m_process.start(CYCLESIGHT_BINARY_DIR "/bin/cyclesight", arguments);
    m_process.waitForStarted();
}

void Program::sendSignal(int number)
{
    if (m_process.processId() > 0) {
        ::kill(static_cast<pid_t>(m_process.processId()), number);
    }
}

bool Program::says(const QString &text)
{
    const QDeadlineTimer deadline(std::chrono::seconds(30));
    bool running = true;
    while (running && !deadline.hasExpired() && !m_errors.contains(text.toUtf8())) {
        m_process.waitForFinished(20);
        running = m_process.state() != QProcess::NotRunning;
        m_errors += m_process.readAllStandardError();
    }
    return m_errors.contains(text.toUtf8());
}

Outcome Program::finish()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished(120'000);
    const bool exited = m_process.state() == QProcess::NotRunning && m_process.exitStatus() == QProcess::NormalExit &&
                        m_process.error() != QProcess::FailedToStart;
    m_errors += m_process.readAllStandardError();
    return {exited ? m_process.exitCode() : -1, m_process.readAllStandardOutput(), QString::fromUtf8(m_errors)};
}

Outcome runProgram(const QStringList &arguments, const QByteArray &input)
{
    Program program;
    program.start(arguments);
    program.process().write(input);
    return program.finish();
}

QJsonObject counterNamed(const QJsonObject &stats, const QString &name)
{
    for (const auto counter : stats["counters"].toArray()) {
        if (counter.toObject()["name"] == name) {
            return counter.toObject();
        }
    }
    return {};
}

} // namespace cyclesight::test
