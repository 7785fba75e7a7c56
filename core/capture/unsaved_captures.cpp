#include "capture/unsaved_captures.h"

#include "model/input_error.h"
#include "platform/paths.h"
#include "store/read/session.h"

#include <QDir>
#include <QObject>
#include <QStandardPaths>

#include <algorithm>

namespace cyclesight {
namespace {

/// Release 0.1 kept captures in Qt's folder for the application, which has the name twice: cyclesight/cyclesight.
std::filesystem::path formerUnsavedFolder()
{
    return unsavedFolder().parent_path() / "cyclesight" / "unsaved";
}

/// Not yet taken. The lock of a program that died counts as free, and that of a living one never does.
std::unique_ptr<QLockFile> lockOf(const std::filesystem::path &file)
{
    auto lock = std::make_unique<QLockFile>(fromPath(file) + ".lock");
    lock->setStaleLockTime(0);
    return lock;
}

/// A capture that does not open is listed all the same: opening it tells the user why, and they can discard it.
UnsavedCapture describeUnsaved(const QFileInfo &file)
{
    UnsavedCapture capture{.file = file.filesystemFilePath(),
                           .source = file.completeBaseName(),
                           .startedAt = file.lastModified(),
                           .bytes = static_cast<std::uint64_t>(file.size())};
    try {
        const Session session = openSession(capture.file);
        const auto start = session.catalog().startedAt.time_since_epoch();
        if (start.count() != 0) {
            capture.startedAt =
                QDateTime::fromMSecsSinceEpoch(std::chrono::duration_cast<std::chrono::milliseconds>(start).count());
        }
        capture.source = QString::fromStdString(session.catalog().source);
        capture.length = session.extent().length();
    } catch (const InputError &) {
        capture.length = {};
    }
    return capture;
}

} // namespace

std::filesystem::path unsavedFolder()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "cyclesight" / "unsaved";
}

bool isUnsaved(const std::filesystem::path &file)
{
    std::error_code ignored;
    return std::filesystem::equivalent(file.parent_path(), unsavedFolder(), ignored) ||
           std::filesystem::equivalent(file.parent_path(), formerUnsavedFolder(), ignored);
}

std::vector<UnsavedCapture> listUnsavedCaptures()
{
    std::vector<UnsavedCapture> captures;
    const auto filesIn = [](const QDir &folder) { return folder.entryInfoList({"*.cys"}, QDir::Files, QDir::Time); };
    for (const QFileInfo &file : filesIn(unsavedFolder()) + filesIn(formerUnsavedFolder())) {
        const std::unique_ptr<QLockFile> lock = lockOf(file.filesystemFilePath());
        // On a full disk no lock can be made, and that is when the user most needs the list.
        if (lock->tryLock() || lock->error() != QLockFile::LockFailedError) {
            captures.push_back(describeUnsaved(file));
        }
    }
    std::stable_sort(captures.begin(), captures.end(), [](const UnsavedCapture &first, const UnsavedCapture &second) {
        return first.startedAt > second.startedAt;
    });
    return captures;
}

void saveUnsavedCapture(const std::filesystem::path &file, const std::filesystem::path &destination)
{
    std::error_code ignored;
    if (!std::filesystem::equivalent(file, destination, ignored)) {
        saveSession(openSession(file), destination);
        discardUnsavedCapture(file);
    }
}

void discardUnsavedCapture(const std::filesystem::path &file)
{
    if (isUnsaved(file)) {
        removeSession(file);
    }
}

UnsavedClaim::UnsavedClaim()
{
    const QDir folder(unsavedFolder());
    folder.mkpath(".");
    const QString stem = QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss");
    for (int attempt = 1;; ++attempt) {
        m_file = toPath(folder.filePath(stem + (attempt > 1 ? QString("_%1").arg(attempt) : QString()) + ".cys"));
        m_lock = lockOf(m_file);
        if (m_lock->tryLock()) {
            if (!QFile::exists(m_file)) {
                return;
            }
        } else if (m_lock->error() != QLockFile::LockFailedError) {
            throw InputError(
                QObject::tr("Cannot write to the folder %1. Is the disk full?").arg(folder.path()).toStdString());
        }
    }
}

} // namespace cyclesight
