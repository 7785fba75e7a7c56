#include "capture/open_file.h"

#include "capture/stream_reader.h"
#include "model/input_error.h"
#include "sources/input_stream.h"
#include "sources/paths.h"
#include "store/cancellation.h"

#include <QDir>
#include <QTemporaryFile>

namespace cyclesight {
namespace {

/// A raw capture may start with a long boot log, but a large foreign file must not be read to its end.
constexpr std::uint64_t mostBytesBeforeFrame = std::uint64_t{16} << 20;

/// A file's blocks, with progress and cancellation.
class FileBlocks {
public:
    FileBlocks(const std::filesystem::path &file, const OpenOptions &options)
        : m_name(describeInput(file)), m_stream(file), m_options(options)
    {
    }

    /// Empty at the end.
    QByteArray next()
    {
        QByteArray block = m_stream.read(m_options.stop);
        if (m_options.stop.stop_requested()) {
            throw Cancelled();
        }
        m_bytesRead += block.size();
        if (m_options.progress) {
            m_options.progress(m_bytesRead, m_stream.size());
        }
        return block;
    }

    /// Enough to tell the format by, even from a pipe that trickles.
    QByteArray head()
    {
        QByteArray bytes = next();
        for (QByteArray more = bytes; !more.isEmpty() && bytes.size() < 128; bytes += more) {
            more = next();
        }
        return bytes;
    }

    [[noreturn]] void refuse(const QString &message) const { throw InputError(message.arg(m_name).toStdString()); }

    const QString &name() const { return m_name; }
    std::uint64_t bytesRead() const { return m_bytesRead; }
    bool isRegular() const { return m_stream.size().has_value(); }

private:
    QString m_name;
    InputStream m_stream;
    const OpenOptions &m_options;
    std::uint64_t m_bytesRead = 0;
};

/// SQLite cannot read a pipe. The copy loses its name on return, and goes with the session that holds it open.
Session openPipedSession(FileBlocks &blocks, QByteArray block)
{
    QTemporaryFile copy(QDir::temp().filePath("cyclesight-XXXXXX.cys"));
    bool written = copy.open();
    for (; written && !block.isEmpty(); block = blocks.next()) {
        written = copy.write(block) == block.size() && copy.flush();
    }
    if (!written) {
        throw InputError(QObject::tr("Cannot keep a copy of %1 in %2: %3.")
                             .arg(blocks.name(), QDir::tempPath(), copy.errorString())
                             .toStdString());
    }
    const std::filesystem::path file = copy.filesystemFileName();
    const auto cleanUp = qScopeGuard([&file] { removeSession(file); });
    return openSession(file);
}

[[noreturn]] void refuseFrameless(const FileBlocks &blocks, const LinkCounts &link)
{
    if (link.framesOfUnknownVersion > 0) {
        blocks.refuse(QObject::tr("%2 is a capture in protocol version %1, which needs a newer Cyclesight.")
                          .arg(link.unknownVersion));
    }
    if (blocks.bytesRead() > mostBytesBeforeFrame) {
        blocks.refuse(
            QObject::tr("%1 is not a Cyclesight session, and has no frame of the probe in its first 16 MiB."));
    }
    if (link.textBytes * 10 >= blocks.bytesRead() * 9) {
        blocks.refuse(QObject::tr("%1 holds only text. It is not a Cyclesight session or a capture of the probe."));
    }
    blocks.refuse(
        QObject::tr("%1 is not a Cyclesight session, and holds no sound frame of the probe. A capture must be "
                    "made at the right baud rate, and saved as binary."));
}

Session readRawCapture(FileBlocks &blocks, QByteArray block, const std::filesystem::path &dictionary)
{
    // Sessions and reports are handed on, and the folders are nobody else's business.
    SessionBuilder builder({}, QFileInfo(blocks.name()).fileName().toStdString());
    StreamReader reader(builder);
    if (!dictionary.empty()) {
        reader.setLogFormats(readLogFormats(dictionary));
    }
    while (!block.isEmpty() && (reader.sawFrame() || blocks.bytesRead() <= mostBytesBeforeFrame)) {
        reader.read(block);
        block = blocks.next();
    }
    reader.finish();
    Session session = builder.finish();
    if (!reader.sawFrame()) {
        refuseFrameless(blocks, session.status().link);
    }
    return session;
}

} // namespace

Session openFile(const std::filesystem::path &file, const OpenOptions &options)
{
    FileBlocks blocks(file, options);
    const QByteArray head = blocks.head();
    if (head.isEmpty()) {
        blocks.refuse(QObject::tr("%1 is empty."));
    }
    if (!looksLikeSession({head.constData(), static_cast<std::size_t>(head.size())})) {
        return readRawCapture(blocks, head, options.dictionary);
    }
    if (!options.dictionary.empty() && options.dictionaryUnused) {
        options.dictionaryUnused();
    }
    return blocks.isRegular() && file != "-" ? openSession(file) : openPipedSession(blocks, head);
}

} // namespace cyclesight
