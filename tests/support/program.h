#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

/// Runs build/bin/cyclesight as a user's script would: with no display, and with settings and data folders of its own.
namespace cyclesight::test {

struct Outcome {
    int status = -1; ///< -1 if it crashed, was killed or timed out.
    QByteArray output;
    QString errors;

    QJsonObject json() const;
};

class Program {
public:
    Program();
    /// Kills it, if it still runs.
    ~Program();

    /// For redirections and the like, before `start`.
    QProcess &process() { return m_process; }
    void start(const QStringList &arguments);
    void sendSignal(int number);
    /// Waits, for up to half a minute, until standard error holds `text`.
    bool says(const QString &text);
    /// Closes its standard input, and waits for its end.
    Outcome finish();

private:
    QTemporaryDir m_home;
    QProcess m_process;
    QByteArray m_errors;
};

Outcome runProgram(const QStringList &arguments, const QByteArray &input = {});

/// The entry of that name in the `counters` of `stats --format json`; empty if there is none.
QJsonObject counterNamed(const QJsonObject &stats, const QString &name);

} // namespace cyclesight::test
