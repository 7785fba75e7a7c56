#include "decoders/trace/trace_parser.h"

#include "decoders/trace/event_collector.h"
#include "model/input_error.h"

#include <QObject>

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <array>
#include <new>
#include <string_view>

namespace cyclesight::trace {
namespace {

/// RapidJSON's input stream, over the pieces. The method names are the library's.
class PieceStream {
public:
    using Ch = char;

    explicit PieceStream(const TextPieces &pieces) : m_pieces(pieces) { refill(); }

    char Peek() const { return *m_next; }
    char Take()
    {
        const char taken = *m_next;
        if (++m_next >= m_end) {
            refill();
        }
        return taken;
    }
    std::size_t Tell() const { return m_bytesBefore + static_cast<std::size_t>(m_next - m_piece.constData()); }
    static char *PutBegin() { return nullptr; }
    static void Put(char) {}
    static std::size_t PutEnd(char *) { return 0; }

    bool ended() const { return m_piece.isEmpty(); }
    qsizetype line() const { return m_linesBefore + QByteArrayView(m_piece.constData(), m_next).count('\n') + 1; }

private:
    /// QByteArray::count looks at one byte at a time.
    static qsizetype lineEndsIn(std::string_view text)
    {
        qsizetype count = 0;
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
            ++count;
        }
        return count;
    }

    void refill()
    {
        m_bytesBefore += static_cast<std::size_t>(m_piece.size());
        m_linesBefore += lineEndsIn({m_piece.constData(), static_cast<std::size_t>(m_piece.size())});
        m_piece = m_next == nullptr || !ended() ? m_pieces() : QByteArray();
        // A QByteArray ends in a zero, which is how RapidJSON knows the end.
        m_next = m_piece.constData();
        m_end = m_next + m_piece.size();
    }

    const TextPieces &m_pieces;
    QByteArray m_piece;
    const char *m_next = nullptr;
    const char *m_end = nullptr;
    std::size_t m_bytesBefore = 0;
    qsizetype m_linesBefore = 0;
};

/// RapidJSON does not check whether an allocation succeeded, and would crash on a text too long for the memory.
class CheckedAllocator : public rapidjson::CrtAllocator {
public:
    void *Realloc(void *old, std::size_t oldSize, std::size_t size)
    {
        void *const block = CrtAllocator::Realloc(old, oldSize, size);
        if (block == nullptr && size != 0) {
            throw std::bad_alloc();
        }
        return block;
    }
};

/// A short key as one number, so that a switch can tell it. A longer one gives 0.
constexpr std::uint32_t packedKey(std::string_view key)
{
    std::uint32_t packed = 0;
    for (const char letter : key.size() <= sizeof packed ? key : std::string_view()) {
        packed = packed << 8 | static_cast<unsigned char>(letter);
    }
    return packed;
}

/// Follows the JSON's structure to the events, and their fields into a RawEvent.
class EventHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, EventHandler> {
public:
    bool StartObject() { return enter(false); }
    bool StartArray() { return enter(true); }
    bool EndObject(rapidjson::SizeType)
    {
        if (level() == 1) {
            m_collector.add(m_event);
            m_event.clear();
        }
        --m_depth;
        return true;
    }
    bool EndArray(rapidjson::SizeType)
    {
        m_inEvents = level() != 0 && m_inEvents;
        --m_depth;
        return true;
    }
    bool Key(const char *text, rapidjson::SizeType length, bool)
    {
        m_afterNumber = false;
        if (level() == 1) {
            m_field = fieldNamed({text, length});
            m_event.empty = false;
        } else if (level() == 2 || m_depth == 1) {
            m_innerKey.assign(text, length);
        }
        return true;
    }
    bool RawNumber(const char *text, rapidjson::SizeType length, bool)
    {
        m_afterNumber = true;
        return take({text, length});
    }
    bool String(const char *text, rapidjson::SizeType length, bool)
    {
        m_afterNumber = false;
        m_commaInTime = level() == 1 && (m_field == Field::At || m_field == Field::Duration) &&
                        std::string_view(text, length).find(',') != std::string_view::npos;
        return !m_commaInTime && take({text, length});
    }

    /// Only one boolean matters: an argument of the metadata in our own export.
    bool Bool(bool value) { return value && level() == 2 && m_innerKey == "parents_first" ? take("true") : true; }

    Events &events() { return m_collector.events(); }
    bool foundEvents() const { return m_eventsDepth != 0; }
    /// The closing bracket of a bare array is optional.
    bool mayEndHere() const { return m_eventsDepth == 1 && m_depth == 1; }
    bool afterNumber() const { return m_afterNumber; }
    bool commaInTime() const { return m_commaInTime; }

private:
    enum class Field : std::uint8_t {
        Other,
        Phase,
        Name,
        Category,
        Process,
        Thread,
        Id,
        ScopedId,
        At,
        Duration,
        Arguments
    };

    static Field fieldNamed(std::string_view key)
    {
        switch (packedKey(key)) {
        case packedKey("ph"):
            return Field::Phase;
        case packedKey("name"):
            return Field::Name;
        case packedKey("cat"):
            return Field::Category;
        case packedKey("pid"):
            return Field::Process;
        case packedKey("tid"):
            return Field::Thread;
        case packedKey("id"):
            return Field::Id;
        case packedKey("id2"):
            return Field::ScopedId;
        case packedKey("ts"):
            return Field::At;
        case packedKey("dur"):
            return Field::Duration;
        case packedKey("args"):
            return Field::Arguments;
        default:
            return Field::Other;
        }
    }

    /// 0 in the list of events, 1 in an event, 2 in its arguments; negative elsewhere.
    int level() const { return m_inEvents ? m_depth - m_eventsDepth : -1; }

    bool enter(bool array)
    {
        ++m_depth;
        if (array && !m_inEvents && (m_depth == 1 || (m_depth == 2 && m_innerKey == "traceEvents"))) {
            m_inEvents = true;
            m_eventsDepth = m_depth;
        } else if (level() == 1 || (level() == 2 && array)) {
            m_field = Field::Other;
        }
        return m_depth <= deepestJson;
    }

    bool take(std::string_view text)
    {
        if (level() == 2 && m_field == Field::Arguments) {
            m_event.arguments.emplace_back(m_innerKey, text.substr(0, longestName));
        } else if (level() == 2 && m_field == Field::ScopedId) {
            m_event.id = text;
            m_event.localId = m_innerKey == "local";
        } else if (level() == 1 && (m_field == Field::At || m_field == Field::Duration)) {
            (m_field == Field::At ? m_event.at : m_event.duration) = nanosecondsOf(text);
        } else if (level() == 1 && m_field != Field::Other && m_field <= Field::Id) {
            static constexpr std::array texts{&RawEvent::phase,   &RawEvent::name,   &RawEvent::category,
                                              &RawEvent::process, &RawEvent::thread, &RawEvent::id};
            m_event.*texts[static_cast<std::size_t>(m_field) - 1] = text;
        }
        return true;
    }

    EventCollector m_collector;
    RawEvent m_event;
    Field m_field = Field::Other;
    std::string m_innerKey;
    int m_depth = 0;
    int m_eventsDepth = 0;
    bool m_inEvents = false;
    bool m_afterNumber = false;
    bool m_commaInTime = false;
};

/// A crash can leave a file's last block as zeros.
bool onlyPaddingFollows(PieceStream &stream)
{
    while (!stream.ended() && (stream.Peek() == '\0' || QChar::isSpace(static_cast<unsigned char>(stream.Peek())))) {
        stream.Take();
    }
    return stream.ended();
}

QString causeOf(rapidjson::ParseErrorCode error, const EventHandler &handler, char next)
{
    if (handler.commaInTime() || (handler.afterNumber() && next >= '0' && next <= '9')) {
        return QObject::tr("a number has a comma in it. The program that wrote it used the locale's decimal comma or "
                           "digit groups; have it write numbers in the C locale");
    }
    if (error == rapidjson::kParseErrorTermination) {
        return QObject::tr("the JSON is nested more than %1 deep").arg(deepestJson);
    }
    return QObject::tr("this is not valid JSON (%1) A quote or a backslash in a name must be escaped")
        .arg(rapidjson::GetParseError_En(error));
}

} // namespace

Events parseEvents(const TextPieces &pieces)
{
    constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag;
    PieceStream stream(pieces);
    EventHandler handler;
    rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, CheckedAllocator> reader;
    const rapidjson::ParseResult result = reader.Parse<flags>(stream, handler);
    const qsizetype line = stream.line();
    const char next = stream.Peek();
    Skipped &skipped = handler.events().skipped;
    if (!result.IsError()) {
        skipped.trailingText = !onlyPaddingFollows(stream);
    } else if (result.Code() != rapidjson::kParseErrorTermination && onlyPaddingFollows(stream)) {
        skipped.cutOff = !handler.mayEndHere();
    } else {
        throw InputError(QObject::tr("in line %1, %2")
                             .arg(QString::number(line), causeOf(result.Code(), handler, next))
                             .toStdString());
    }
    if (!handler.foundEvents()) {
        throw InputError(
            QObject::tr("it is JSON, but has no events: there is no list named traceEvents").toStdString());
    }
    return std::move(handler.events());
}

} // namespace cyclesight::trace
