#include "capture/open_file.h"

#include "capture/message_translation.h"
#include "capture/recorder.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "platform/input_stream.h"
#include "platform/paths.h"
#include "store/attachments/attached_symbols.h"
#include "symbols/elf/elf_file.h"

#include <QDir>
#include <QScopeGuard>
#include <QStringDecoder>
#include <QTemporaryFile>

#include <utility>

namespace cyclesight {
namespace {

std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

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

    /// Enough to recognise the format, even from a pipe that gives a few bytes at a time.
    QByteArray head()
    {
        QByteArray bytes = next();
        for (QByteArray more = bytes; !more.isEmpty() && std::cmp_less(bytes.size(), InputHead::enoughBytes);
             bytes += more) {
            more = next();
        }
        return bytes;
    }

    [[noreturn]] void refuse(const QString &message) const { throw InputError(message.arg(m_name).toStdString()); }

    const QString &name() const { return m_name; }
    std::optional<std::uint64_t> size() const { return m_stream.size(); }

private:
    QString m_name;
    InputStream m_stream;
    const OpenOptions &m_options;
    std::uint64_t m_bytesRead = 0;
};

/// SQLite cannot read a pipe. The copy loses its name on return, and goes with the session that holds it open.
Session openPipedSession(FileBlocks &blocks, QByteArray block)
{
    std::filesystem::path file;
    const auto cleanUp = qScopeGuard([&file] { removeSession(file); });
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
    file = copy.filesystemFileName();
    return openSession(file);
}

/// Converts a file that starts with a byte-order mark to UTF-8 without one. Any other file passes unchanged.
class Utf8Converter {
public:
    explicit Utf8Converter(const QByteArray &head)
    {
        const std::optional<QStringConverter::Encoding> encoding = QStringConverter::encodingForData(head);
        if (encoding == QStringConverter::Utf8) {
            m_bytesToSkip = 3;
        } else if (encoding) {
            m_decoder.emplace(*encoding);
        }
    }

    QByteArray convert(const QByteArray &block)
    {
        return m_decoder ? m_encoder.encode(QString(m_decoder->decode(block)))
                         : block.mid(std::exchange(m_bytesToSkip, 0));
    }

private:
    std::optional<QStringDecoder> m_decoder;
    QStringEncoder m_encoder{QStringConverter::Utf8};
    qsizetype m_bytesToSkip = 0;
};

/// Anything but a session becomes a temporary one.
Session decodeFile(FileBlocks &blocks, const QByteArray &head, const OpenOptions &options)
{
    if (looksLikeElf(viewOf(head))) {
        blocks.refuse(QObject::tr("%1 is a program, not a Cyclesight session. \"cyclesight size\" reads it."));
    }
    if (head.startsWith("\x1f\x8b") || head.startsWith("PK\3\4")) {
        blocks.refuse(
            QObject::tr("%1 is compressed, not a Cyclesight session. Unpack it first, or save a spreadsheet as CSV."));
    }
    // The title leaves out the folders, because sessions and reports are shared with other people.
    Recorder recorder(
        {.name = blocks.name().toStdString(), .size = blocks.size(), .swo = options.swo, .patterns = options.patterns},
        QFileInfo(blocks.name()).fileName().toStdString());
    if (!options.dictionary.empty()) {
        recorder.setLogFormats(readLogFormats(options.dictionary));
        recorder.setSymbols(SessionSymbols::read(options.dictionary));
    }
    const Decoder &decoder = recorder.decoder();
    Utf8Converter converter(options.swo ? QByteArray() : head);
    std::uint64_t bytesFed = 0;
    for (QByteArray block = head; !block.isEmpty() && (decoder.foundData() || bytesFed <= maxBytesBeforeData);
         block = blocks.next()) {
        block = converter.convert(block);
        recorder.feed(viewOf(block));
        bytesFed += block.size();
    }
    if (bytesFed == 0) {
        blocks.refuse(QObject::tr("%1 is empty."));
    }
    Session session = recorder.finish();
    if (!decoder.foundData()) {
        throw InputError(decoder.whyNoData());
    }
    return session;
}

} // namespace

Session openFile(const std::filesystem::path &file, const OpenOptions &options)
{
    translateMessages();
    FileBlocks blocks(file, options);
    const QByteArray head = blocks.head();
    if (!looksLikeSession(viewOf(head))) {
        return decodeFile(blocks, head, options);
    }
    Session session = blocks.size() && file != "-" ? openSession(file) : openPipedSession(blocks, head);
    const bool hasAddressesToName = !options.dictionary.empty() && needsSymbols(session);
    const auto symbols = hasAddressesToName ? SessionSymbols::read(options.dictionary) : nullptr;
    if (symbols) {
        useSymbols(session, symbols);
    }
    if (options.openedSession) {
        options.openedSession(symbols != nullptr);
    }
    return session;
}

} // namespace cyclesight
