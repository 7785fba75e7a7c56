#pragma once

#include <QByteArray>
#include <QString>

#include <filesystem>
#include <optional>
#include <stop_token>

namespace cyclesight {

/// A file, a pipe or, as "-", standard input, read from start to end. Waiting for a quiet pipe can be cancelled.
class InputStream {
public:
    /// Throws InputError, as `read` does.
    explicit InputStream(const std::filesystem::path &file);
    ~InputStream();
    InputStream(const InputStream &) = delete;
    InputStream &operator=(const InputStream &) = delete;

    /// Only a regular file has one.
    std::optional<std::uint64_t> size() const { return m_size; }
    /// Waits for the next bytes. Empty at the end, and once a stop is requested.
    QByteArray read(const std::stop_token &stop);
    /// Whether a read would return at once.
    bool ready() const;

private:
    [[noreturn]] void fail(std::error_code error) const;

    std::filesystem::path m_file;
    std::intptr_t m_handle = -1;
    std::optional<std::uint64_t> m_size;
};

/// Whether `file` is the one that `input` reads, also through a link or as redirected standard input.
bool isSameFile(const std::filesystem::path &input, const std::filesystem::path &file);

/// The file's name for a message.
QString describeInput(const std::filesystem::path &file);

} // namespace cyclesight
