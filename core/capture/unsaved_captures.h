#pragma once

#include <QDateTime>
#include <QLockFile>

#include <filesystem>
#include <memory>
#include <vector>

/// Captures that nobody has named yet. They live in the user's data folder until they are saved or discarded.
namespace cyclesight {

struct UnsavedCapture {
    std::filesystem::path file;
    QString source;
    QDateTime startedAt;
    std::chrono::duration<double> length{};
    std::uint64_t bytes = 0;
};

std::filesystem::path unsavedFolder();
bool isUnsaved(const std::filesystem::path &file);

/// Newest first, without those that a running capture holds, in this program or another.
std::vector<UnsavedCapture> listUnsavedCaptures();

/// Replaces `destination` with the capture, and only then removes it from the folder. Throws InputError.
void saveUnsavedCapture(const std::filesystem::path &file, const std::filesystem::path &destination);
void discardUnsavedCapture(const std::filesystem::path &file);

/// A new name in the folder, which is not listed while this lives.
class UnsavedClaim {
public:
    /// Throws InputError if the folder cannot be written.
    UnsavedClaim();

    const std::filesystem::path &file() const { return m_file; }

private:
    std::filesystem::path m_file;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace cyclesight
