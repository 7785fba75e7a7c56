#pragma once

#include <QTemporaryDir>

namespace cyclesight::test {

/// A folder for one test's files.
class ScratchFolder {
public:
    QString path(const QString &name = {}) const { return m_folder.filePath(name); }
    /// Returns the file's path.
    QString write(const QString &name, const QByteArray &content) const;
    /// Empty if there is no such file.
    QByteArray read(const QString &name) const;
    /// Sorted, hidden ones included.
    QStringList names() const;

private:
    QTemporaryDir m_folder;
};

} // namespace cyclesight::test
