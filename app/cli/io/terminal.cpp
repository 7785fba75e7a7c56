#include "cli/io/terminal.h"

#include "model/input_error.h"
#include "platform/files.h"
#include "platform/standard_streams.h"

#include <QLocale>

#include <mutex>

namespace cyclesight::cli {

void printResult(std::string_view text)
{
    if (const std::error_code error = writeToOutput(text)) {
        const QString reason = QString::fromStdString(systemErrorText(error));
        throw InputError(QObject::tr("Cannot write to standard output: %1.").arg(reason).toStdString());
    }
}

void printNote(const QString &line)
{
    writeToErrors(QString(printable(line) + '\n').toStdString());
}

namespace {

std::mutex warningsMutex;
QStringList warningsSoFar;

} // namespace

QStringList printedWarnings()
{
    const std::lock_guard lock(warningsMutex);
    QStringList warnings = warningsSoFar;
    warnings.removeDuplicates();
    return warnings;
}

void printWarning(const QString &line)
{
    constexpr qsizetype maxKept = 100;
    if (const std::lock_guard lock(warningsMutex); warningsSoFar.size() < maxKept) {
        warningsSoFar.append(line);
    }
    printNote(QObject::tr("warning: %1").arg(line));
}

void printError(const QString &line)
{
    printNote("cyclesight: " + line);
}

QString printable(const QString &text)
{
    QString shown;
    for (const QChar character : text) {
        if (character.category() == QChar::Other_Control && character != '\t') {
            shown += QString("\\x%1").arg(uint{character.unicode()}, 2, 16, QChar('0'));
        } else {
            shown += character;
        }
    }
    return shown;
}

Progress::Progress() : m_terminal(errorsGoToTerminal()), m_dueMilliseconds(m_terminal ? 300 : 1000)
{
    m_timer.start();
}

Progress::~Progress()
{
    wipe();
}

void Progress::show(const QString &line)
{
    const qint64 now = m_timer.elapsed();
    if (now < m_dueMilliseconds) {
        return;
    }
    if (m_terminal) {
        writeToErrors(QString('\r' + line.leftJustified(m_width)).toStdString());
        m_width = line.size();
        m_dueMilliseconds = now + 200;
    } else {
        printNote(line);
        m_dueMilliseconds = now + std::min<qint64>(now, 60'000);
    }
}

void Progress::wipe()
{
    if (m_width > 0) {
        writeToErrors(QString('\r' + QString(std::exchange(m_width, 0), ' ') + '\r').toStdString());
    }
}

QString bytesText(std::uint64_t bytes)
{
    return QLocale::c().formattedDataSize(static_cast<qint64>(bytes), 1);
}

} // namespace cyclesight::cli
