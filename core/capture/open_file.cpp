#include "capture/open_file.h"

#include "capture/message_translation.h"
#include "capture/stream_reader.h"
#include "capture/text_file.h"
#include "decoders/trace/trace_import.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "platform/input_stream.h"
#include "platform/paths.h"

#include <QDir>
#include <QTemporaryFile>

namespace cyclesight {
namespace {

/// A raw capture may start with a long boot log, but a large foreign file must not be read to its end.
constexpr std::uint64_t maxBytesBeforeFrame = std::uint64_t{16} << 20;

/// Enough to tell a format by.
constexpr qsizetype headBytes = 16384;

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

    /// Whole even from a pipe that trickles.
    QByteArray head()
    {
        QByteArray bytes = next();
        for (QByteArray more = bytes; !more.isEmpty() && bytes.size() < headBytes; bytes += more) {
            more = next();
        }
        return bytes;
    }

    [[noreturn]] void refuse(const QString &message) const { throw InputError(message.arg(m_name).toStdString()); }

    const QString &name() const { return m_name; }
    std::uint64_t bytesRead() const { return m_bytesRead; }
    std::uint64_t size() const { return m_stream.size().value_or(0); }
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
    if (blocks.bytesRead() > maxBytesBeforeFrame) {
        blocks.refuse(
            QObject::tr("%1 is not a Cyclesight session, and has no frame of the probe in its first 16 MiB."));
    }
    if (link.textBytes * 10 >= blocks.bytesRead() * 9) {
        blocks.refuse(QObject::tr("%1 holds only text, with no report or table that Cyclesight reads. It is not a "
                                  "Cyclesight session, a capture of the probe or a Chrome trace."));
    }
    blocks.refuse(
        QObject::tr("%1 is not a Cyclesight session, and holds no sound frame of the probe. A capture must be "
                    "made at the right baud rate, and saved as binary."));
}

Session readCaptureOrLog(const FileBlocks &blocks, QByteArray block, const FilePieces &pieces, SessionBuilder &builder,
                         const std::filesystem::path &dictionary)
{
    StreamReader reader(builder);
    if (!dictionary.empty()) {
        reader.setLogFormats(readLogFormats(dictionary));
    }
    const auto recognised = [&] { return reader.sawFrame() || reader.console().foundReports(); };
    for (; !block.isEmpty() && (recognised() || blocks.bytesRead() <= maxBytesBeforeFrame); block = pieces()) {
        reader.read(block);
    }
    reader.finish();
    Session session = builder.finish();
    if (!recognised() && !reader.console().firstProblem().isEmpty()) {
        throw InputError(QObject::tr("%1 has no report that can be read. %2")
                             .arg(blocks.name(), reader.console().firstProblem())
                             .toStdString());
    }
    if (!recognised()) {
        refuseFrameless(blocks, session.status().link);
    }
    return session;
}

Session readTrace(const FileBlocks &blocks, const FilePieces &pieces, SessionBuilder &builder)
{
    constexpr std::uint64_t largestTrace = std::uint64_t{8} << 30;
    if (blocks.size() > largestTrace) {
        blocks.refuse(QObject::tr("%1 is larger than 8 GiB, the limit for a trace."));
    }
    try {
        importTrace(pieces, builder);
    } catch (const InputError &cause) {
        throw InputError(
            QObject::tr("%1 cannot be read: %2.").arg(blocks.name(), QString::fromUtf8(cause.what())).toStdString());
    }
    return builder.finish();
}

/// Anything but a session becomes a temporary one.
Session readUnsaved(FileBlocks &blocks, const QByteArray &head, const std::filesystem::path &dictionary)
{
    if (head.startsWith("\177ELF")) {
        blocks.refuse(QObject::tr("%1 is a program, not a Cyclesight session. \"cyclesight size\" reads it."));
    }
    if (head.startsWith("\x1f\x8b") || head.startsWith("PK\3\4")) {
        blocks.refuse(
            QObject::tr("%1 is compressed, not a Cyclesight session. Unpack it first, or save a spreadsheet as CSV."));
    }
    // Sessions and reports are handed on, and the folders are nobody else's business.
    SessionBuilder builder({}, QFileInfo(blocks.name()).fileName().toStdString());
    const FilePieces pieces = asUtf8(head, [&blocks] { return blocks.next(); });
    const QByteArray text = pieces();
    // A copy of `pieces` would start again.
    const FilePieces rest = std::cref(pieces);
    if (const std::optional<qsizetype> start = startOfTrace(text)) {
        return readTrace(blocks, traceText(text, *start, rest), builder);
    }
    return readCaptureOrLog(blocks, text, rest, builder, dictionary);
}

} // namespace

Session openFile(const std::filesystem::path &file, const OpenOptions &options)
{
    translateMessages();
    FileBlocks blocks(file, options);
    const QByteArray head = blocks.head();
    if (head.isEmpty()) {
        blocks.refuse(QObject::tr("%1 is empty."));
    }
    if (!looksLikeSession({head.constData(), static_cast<std::size_t>(head.size())})) {
        return readUnsaved(blocks, head, options.dictionary);
    }
    if (!options.dictionary.empty() && options.dictionaryUnused) {
        options.dictionaryUnused();
    }
    return blocks.isRegular() && file != "-" ? openSession(file) : openPipedSession(blocks, head);
}

} // namespace cyclesight
