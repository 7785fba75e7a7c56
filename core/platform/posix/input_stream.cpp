#include "platform/input_stream.h"

#include "model/input_error.h"
#include "platform/paths.h"

#include <QObject>

#include <array>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cyclesight {
namespace {

[[noreturn]] void failToRead(const std::filesystem::path &file, int error)
{
    const QString reason = QString::fromStdString(std::generic_category().message(error));
    throw InputError(QObject::tr("Cannot read %1: %2.").arg(describeInput(file), reason).toStdString());
}

bool becomesReadable(int descriptor, int milliseconds)
{
    pollfd watched{.fd = descriptor, .events = POLLIN};
    return ::poll(&watched, 1, milliseconds) > 0;
}

} // namespace

InputStream::InputStream(const std::filesystem::path &file)
    // Without O_NONBLOCK, opening a named pipe would wait for a writer, beyond the reach of a stop.
    : m_file(file), m_descriptor(file == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                             : ::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC))
{
    if (m_descriptor < 0) {
        failToRead(file, errno);
    }
    struct stat status = {};
    if (::fstat(m_descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        m_size = status.st_size;
    }
}

InputStream::~InputStream()
{
    ::close(m_descriptor);
}

QByteArray InputStream::read(const std::stop_token &stop)
{
    // The records of a block this size still fit the processor's cache.
    std::array<char, 32 * 1024> block{};
    while (!stop.stop_requested()) {
        if (!becomesReadable(m_descriptor, 100)) {
            continue;
        }
        const ssize_t count = ::read(m_descriptor, block.data(), block.size());
        if (count >= 0) {
            return {block.data(), count};
        }
        if (errno != EAGAIN && errno != EINTR) {
            failToRead(m_file, errno);
        }
    }
    return {};
}

bool InputStream::ready() const
{
    return becomesReadable(m_descriptor, 0);
}

bool isSameFile(const std::filesystem::path &input, const std::filesystem::path &file)
{
    std::error_code ignored;
    return std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, file, ignored);
}

QString describeInput(const std::filesystem::path &file)
{
    return file == "-" ? QObject::tr("standard input") : fromPath(file);
}

} // namespace cyclesight
