#pragma once

#include <QFile>
#include <QStorageInfo>
#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>

namespace cyclesight::test {

/// A folder in which only so many bytes can be written while this lives. If CYCLESIGHT_SMALL_DISK names a small file
/// system, that is filled up. Otherwise the size of every file of this process and its children is limited.
class SmallDisk {
public:
    static QString realDisk() { return qEnvironmentVariable("CYCLESIGHT_SMALL_DISK"); }

    explicit SmallDisk(qint64 roomBytes)
        : m_folder((realDisk().isEmpty() ? QDir::tempPath() : realDisk()) + "/disk"),
          m_handler(std::signal(SIGXFSZ, SIG_IGN))
    {
        ::getrlimit(RLIMIT_FSIZE, &m_limit);
        if (realDisk().isEmpty()) {
            const rlimit lowered{static_cast<rlim_t>(roomBytes), m_limit.rlim_max};
            ::setrlimit(RLIMIT_FSIZE, &lowered);
        } else if (QFile filling(path(".filling")); filling.open(QIODevice::WriteOnly)) {
            const QStorageInfo disk(realDisk());
            filling.write(QByteArray(disk.bytesAvailable() - std::max<qint64>(roomBytes, disk.blockSize()), 'x'));
        }
    }

    ~SmallDisk()
    {
        makeRoom();
        std::signal(SIGXFSZ, m_handler);
    }

    SmallDisk(const SmallDisk &) = delete;
    SmallDisk &operator=(const SmallDisk &) = delete;

    void makeRoom() const
    {
        ::setrlimit(RLIMIT_FSIZE, &m_limit);
        QFile::remove(path(".filling"));
    }

    QString path(const QString &name = {}) const { return m_folder.filePath(name); }
    QStringList names() const { return QDir(path()).entryList(QDir::Files); }
    static bool isNamedIn(const QString &message)
    {
        return realDisk().isEmpty() ? message.contains("File too large")
                                    : message.contains("disk is full") || message.contains("No space left");
    }

private:
    QTemporaryDir m_folder;
    void (*m_handler)(int);
    rlimit m_limit{};
};

} // namespace cyclesight::test
