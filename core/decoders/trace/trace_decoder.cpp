#include "decoders/trace/trace_decoder.h"

#include "decoders/console/console_line.h"
#include "decoders/trace/event_converter.h"
#include "decoders/trace/slice_arrangement.h"
#include "decoders/trace/trace_parser.h"
#include "model/input_error.h"

#include <QObject>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStringList>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <utility>

namespace cyclesight {
namespace trace {
namespace {

QByteArray byteArrayOf(std::string_view bytes)
{
    return {bytes.data(), std::ssize(bytes)};
}

/// Frames end in zeros. So does the text of a file that a crash left, but nothing follows those.
bool holdsFrames(const QByteArray &bytes)
{
    const qsizetype zero = bytes.indexOf('\0');
    return zero >= 0 && bytes.count('\0') != bytes.size() - zero;
}

QByteArray undecoratedLines(const QByteArray &lines)
{
    QStringList plain = QString::fromUtf8(lines).split(u'\n');
    std::ranges::transform(plain, plain.begin(), console::undecorated);
    return plain.join(u'\n').toUtf8();
}

/// Where the JSON of a trace begins, if the text is one: at its start, or after a terminal program's heading.
std::optional<qsizetype> startOfTrace(const QByteArray &text)
{
    static const QRegularExpression opening(R"(^\s*(?:\[\s*(?:\{|\]\s*$|$)|\{\s*(?:"|$)))");
    static const QRegularExpression keyword(R"re("(?:traceEvents|ph)"\s*:)re");
    const QString all = QString::fromUtf8(text);
    if (all.contains(u"\"performance_report\"") || holdsFrames(text)) {
        return std::nullopt;
    }
    // What precedes the list of events can be long, so a file that is JSON from its first byte needs no keyword.
    static const QRegularExpression wholeJson(R"(^\s*(?:\[\s*(?:\{|\]\s*$)|\{\s*"))");
    static const QRegularExpression report("call.?count|Profiling \"|Performance report|│",
                                           QRegularExpression::CaseInsensitiveOption);
    if (!all.contains(keyword) && (!all.contains(wholeJson) || all.contains(report))) {
        return std::nullopt;
    }
    for (qsizetype start = 0; start < text.size();) {
        const qsizetype end = text.indexOf('\n', start) < 0 ? text.size() : text.indexOf('\n', start) + 1;
        if (console::undecorated(QString::fromUtf8(text.mid(start, end - start))).contains(opening)) {
            return start;
        }
        start = end;
    }
    return std::nullopt;
}

QStringList skippedText(const Skipped &skipped)
{
    QStringList parts;
    const auto add = [&](std::uint64_t count, const QString &text) {
        if (count != 0) {
            parts << text.arg(count);
        }
    };
    add(skipped.incomplete, QObject::tr("%1 without a usable phase, time, duration or value"));
    add(skipped.unmatchedEnds, QObject::tr("%1 unmatched ends, without a begin"));
    add(skipped.neverEnded, QObject::tr("%1 begins that never end"));
    add(skipped.flows, QObject::tr("%1 flow events"));
    add(skipped.otherPhases, QObject::tr("%1 of other phases"));
    return parts;
}

/// Lets the caller push text into the JSON parser. RapidJSON can only pull its input, so it runs on its own thread.
class ParserThread {
public:
    ParserThread() : m_events(std::async(std::launch::async, [this] { return parse(); })) {}
    ~ParserThread() { close(); }
    ParserThread(const ParserThread &) = delete;
    ParserThread &operator=(const ParserThread &) = delete;

    /// Waits while the parser is far behind. False if the parser has stopped, which `finish` then explains.
    bool push(QByteArray text)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_closed || m_queue.size() < maxQueued; });
        if (!m_closed && !text.isEmpty()) {
            m_queue.push_back(std::move(text));
            m_changed.notify_all();
        }
        return !m_closed;
    }

    /// Ends the text. Throws what the parser threw.
    Events finish()
    {
        close();
        return m_events.get();
    }

private:
    static constexpr std::size_t maxQueued = 16;

    Events parse()
    {
        const auto releaseCaller = qScopeGuard([this] { close(); });
        return parseEvents([this] { return pull(); });
    }

    QByteArray pull()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_closed || !m_queue.empty(); });
        if (m_queue.empty()) {
            return {};
        }
        QByteArray text = std::move(m_queue.front());
        m_queue.pop_front();
        if (m_queue.size() <= maxQueued / 2) {
            m_changed.notify_all();
        }
        return text;
    }

    void close()
    {
        const std::lock_guard lock(m_mutex);
        m_closed = true;
        m_changed.notify_all();
    }

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<QByteArray> m_queue;
    bool m_closed = false;
    std::future<Events> m_events; ///< Last, so that its destructor joins the thread before the queue is destroyed.
};

class TraceDecoder final : public Decoder {
public:
    TraceDecoder(const InputInfo &input, RecordSink sink)
        : m_inputName(QString::fromStdString(input.name)), m_sink(std::move(sink))
    {
        if (input.size > std::uint64_t{8} << 30) {
            throw InputError(
                QObject::tr("%1 is larger than 8 GiB, the limit for a trace.").arg(m_inputName).toStdString());
        }
    }

    void feed(std::string_view bytes, ArrivalTime /*arrival*/) override
    {
        if (m_finished) {
            return;
        }
        QByteArray text = std::exchange(m_started, true) ? byteArrayOf(bytes) : withoutHeading(byteArrayOf(bytes));
        if (m_decorated) {
            const qsizetype end = text.lastIndexOf('\n') + 1;
            if (end == 0) {
                m_unfinishedLine += text;
                return;
            }
            text = undecoratedLines(std::exchange(m_unfinishedLine, text.mid(end)) + text.left(end));
        }
        if (!m_parser.push(std::move(text))) {
            finish();
        }
    }

    void finish() override
    {
        // The parser stops at the end of the JSON, which may come before the end of the input.
        if (std::exchange(m_finished, true)) {
            return;
        }
        m_parser.push(undecoratedLines(m_unfinishedLine));
        try {
            Events events = m_parser.finish();
            arrangeSlices(events);
            Records warnings = checkEvents(events);
            m_sink(warnings);
            convertEvents(std::move(events), m_sink);
        } catch (const InputError &cause) {
            throw InputError(
                QObject::tr("%1 cannot be read: %2.").arg(m_inputName, QString::fromUtf8(cause.what())).toStdString());
        }
    }

    bool foundData() const override { return true; }

private:
    /// Also finds out whether a terminal program has put time stamps or colours on the lines.
    QByteArray withoutHeading(const QByteArray &head)
    {
        const qsizetype start = startOfTrace(head).value_or(0);
        const QString firstLine = QString::fromUtf8(head.mid(start, 200)).section(u'\n', 0, 0);
        m_decorated = console::undecorated(firstLine).trimmed() != firstLine.trimmed() || head.contains('\x1b');
        // Blank lines replace the heading, so that an error names the right line.
        return QByteArray(head.left(start).count('\n'), '\n') + head.mid(start);
    }

    /// Returns the warnings. Throws InputError if no event can be used.
    static Records checkEvents(const Events &events)
    {
        const QString skipped = skippedText(events.skipped).join("; ");
        const bool anySlices =
            std::ranges::any_of(events.threads, [](const Thread &thread) { return !thread.slices.empty(); });
        if (!anySlices && events.asyncSlices.empty() && events.points.empty() && events.instants.empty()) {
            throw InputError((skipped.isEmpty()
                                  ? QObject::tr("it is a trace with no events")
                                  : QObject::tr("it is a trace with no events that can be used (%1)").arg(skipped))
                                 .toStdString());
        }
        Records warnings;
        const auto warnIf = [&warnings](bool condition, const QString &text) {
            if (condition) {
                warnings.emplace_back(record::Note{.text = text.toStdString()});
            }
        };
        warnIf(events.skipped.cutOff,
               QObject::tr("The trace is cut off, as a crash leaves it. The events up to there were read."));
        warnIf(events.skipped.trailingText, QObject::tr("Text after the end of the trace's JSON was not read."));
        warnIf(!skipped.isEmpty(), QObject::tr("Events skipped: %1.").arg(skipped));
        return warnings;
    }

    QString m_inputName;
    RecordSink m_sink;
    bool m_started = false;
    bool m_finished = false;
    bool m_decorated = false;
    QByteArray m_unfinishedLine;
    ParserThread m_parser;
};

FormatMatch recogniseTrace(const InputHead &head, const InputInfo &input)
{
    if (input.live) {
        return FormatMatch::No;
    }
    if (!head.complete) {
        return FormatMatch::NeedsMoreBytes;
    }
    return startOfTrace(byteArrayOf(head.bytes)) ? FormatMatch::Yes : FormatMatch::No;
}

} // namespace
} // namespace trace

InputFormat traceFormat()
{
    return {.recognise = trace::recogniseTrace,
            .makeDecoder = [](const InputInfo &input, RecordSink sink) -> std::unique_ptr<Decoder> {
                return std::make_unique<trace::TraceDecoder>(input, std::move(sink));
            }};
}

} // namespace cyclesight
