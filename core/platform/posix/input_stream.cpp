#include "platform/input_stream.h"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cyclesight {
namespace {

bool becomesReadable(std::intptr_t descriptor, int milliseconds)
{
    pollfd watched{.fd = static_cast<int>(descriptor), .events = POLLIN};
    return ::poll(&watched, 1, milliseconds) > 0;
}

} // namespace

InputStream::InputStream(const std::filesystem::path &file)
    // Without O_NONBLOCK, opening a named pipe would wait for a writer, beyond the reach of a stop.
    : m_file(file), m_handle(file == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : ::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC))
{
    if (m_handle < 0) {
        fail({errno, std::generic_category()});
    }
    struct stat status = {};
    if (::fstat(static_cast<int>(m_handle), &status) == 0 && S_ISREG(status.st_mode)) {
        m_size = status.st_size;
    }
}

InputStream::~InputStream()
{
    ::close(static_cast<int>(m_handle));
}

QByteArray InputStream::read(const std::stop_token &stop)
{
    // The records of a block this size still fit the processor's cache.
    std::array<char, 32 * 1024> block{};
    while (!stop.stop_requested()) {
        if (!becomesReadable(m_handle, 100)) {
            continue;
        }
        const ssize_t count = ::read(static_cast<int>(m_handle), block.data(), block.size());
        if (count >= 0) {
            return {block.data(), count};
        }
        if (errno != EAGAIN && errno != EINTR) {
            fail({errno, std::generic_category()});
        }
    }
    return {};
}

bool InputStream::ready() const
{
    return becomesReadable(m_handle, 0);
}

bool isSameFile(const std::filesystem::path &input, const std::filesystem::path &file)
{
    std::error_code ignored;
    return std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, file, ignored);
}

} // namespace cyclesight
