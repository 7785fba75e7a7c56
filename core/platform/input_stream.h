#pragma once

#include <QByteArray>

#include <filesystem>
#include <optional>
#include <stop_token>

namespace cyclesight {

/// A file, a pipe or, as "-", standard input, read from start to end. Waiting for a quiet pipe can be called off.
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
    std::filesystem::path m_file;
    int m_descriptor = -1;
    std::optional<std::uint64_t> m_size;
};

/// The file's name for a message.
QString describeInput(const std::filesystem::path &file);

} // namespace cyclesight
