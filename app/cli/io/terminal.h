#pragma once

#include <QElapsedTimer>
#include <QStringList>

#include <string_view>

/// Results go to standard output and all else to standard error, in UTF-8 whatever the locale.
namespace cyclesight::cli {

/// Throws InputError if standard output does not take it.
void printResult(std::string_view text);
void printNote(const QString &line);
void printWarning(const QString &line);
/// The different ones among the first hundred.
QStringList printedWarnings();
void printError(const QString &line);

/// With control characters made visible, so that a board's text cannot steer the terminal.
QString printable(const QString &text);

/// How far long work has come. A terminal gets one line that is rewritten and wiped at the end; a log gets a line
/// after a second and then ever more rarely. Short work shows nothing.
class Progress {
public:
    Progress();
    ~Progress();
    Progress(const Progress &) = delete;
    Progress &operator=(const Progress &) = delete;

    void show(const QString &line);
    /// Call it before printing anything else.
    void wipe();

private:
    bool m_terminal = false;
    QElapsedTimer m_timer;
    qint64 m_dueMilliseconds = 0;
    qsizetype m_width = 0;
};

QString bytesText(std::uint64_t bytes);

} // namespace cyclesight::cli
