#include "formats/trace_export.h"

#include "analysis/coverage.h"
#include "analysis/figure_text.h"
#include "formats/output_file.h"
#include "formats/slice_nesting.h"
#include "formats/trace_kinds.h"
#include "model/input_error.h"
#include "store/stream.h"

#include <rapidjson/writer.h>

#include <charconv>

namespace cyclesight {
namespace {

using Nanoseconds = std::int64_t;

/// JSON must be UTF-8, and a board's text may not be.
std::string validUtf8(const std::string &text)
{
    return QString::fromStdString(text).toStdString();
}

QString traceThreadName(const Catalog &catalog, const Lane &lane)
{
    if (lane.owner != noCounter) {
        return QString::fromStdString(catalog.counters.at(indexOf(lane.owner)).name);
    }
    switch (lane.kind) {
    case Lane::Kind::Turns:
        return QObject::tr("running task");
    case Lane::Kind::Loose:
        return QObject::tr("sequences");
    case Lane::Kind::Lost:
        return QObject::tr("link");
    default:
        return QObject::tr("main loop");
    }
}

/// Turns a session's items into events, and hands them on in pieces.
class TraceWriter {
public:
    /// `origin` is the moment of the session that becomes 0 in the trace.
    TraceWriter(const Session &session, Seconds origin, const OutputPiece &output)
        : m_catalog(session.catalog()), m_origin(origin), m_output(output), m_json(m_buffer),
          m_nesting(m_catalog.lanes.size())
    {
        for (const Counter &counter : m_catalog.counters) {
            m_names.push_back(validUtf8(counter.name));
        }
        m_output("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    }

    /// Comes first. It lets Cyclesight read its own trace back with the same shares.
    void addObservedTime(TimeRange observed)
    {
        beginEvent("M", "cyclesight", 0, 0);
        beginArguments();
        timeField("from_us", timeOf(observed.from));
        timeField("to_us", timeOf(observed.to));
        m_json.EndObject();
        endEvent();
    }

    void add(const Span &span)
    {
        const Nanoseconds start = timeOf(span.start);
        const Nanoseconds end = timeOf(span.end);
        SliceNesting &nesting = nestingOf(span.lane);
        if (span.counter == noCounter) {
            beginInLane("i", QObject::tr("spans lost").toStdString(), span.lane, start);
            beginArguments();
            timeField("duration_us", end - start);
            m_json.EndObject();
        } else if (nesting.admit(start, end, span.depth)) {
            beginInLane("X", m_names[indexOf(span.counter)], span.lane, start);
            timeField("dur", end - start);
            addCategory(span);
            addSpanArguments(span);
        } else {
            ++m_overlaps;
            beginOverlap("b", span, start);
            addSpanArguments(span, end - start);
            endEvent();
            beginOverlap("e", span, end);
        }
        endEvent();
    }

    void add(const Reading &reading)
    {
        beginEvent("C", m_names[indexOf(reading.counter)], 0, consoleThread());
        timeField("ts", timeOf(reading.at));
        beginArguments();
        m_json.Key("value");
        m_json.Double(reading.number);
        m_json.EndObject();
        endEvent();
    }

    void add(const Line &line) { addInstant(validUtf8(line.text), line.at, "t"); }

    /// `reach` is "t" for the console's thread, or "g" for all.
    void addInstant(const std::string &text, Seconds at, const char *reach)
    {
        if (!std::exchange(m_consoleNamed, true)) {
            addName("thread_name", QObject::tr("console"), 0, consoleThread());
        }
        beginEvent("i", text, 0, consoleThread());
        timeField("ts", timeOf(at));
        textField("s", reach);
        endEvent();
    }

    void finish()
    {
        flush();
        m_output("\n]}\n");
    }

private:
    /// Ends are rounded before they are subtracted, so that what nested in cycles still nests.
    Nanoseconds timeOf(Seconds moment) const
    {
        return std::max<Nanoseconds>(std::llround((moment - m_origin).count() * 1e9), 0);
    }
    std::size_t consoleThread() const { return m_catalog.lanes.size(); }

    SliceNesting &nestingOf(LaneId id)
    {
        std::optional<SliceNesting> &nesting = m_nesting.at(indexOf(id));
        if (!nesting) {
            const Lane &lane = m_catalog.lanes[indexOf(id)];
            if (!std::exchange(m_coresNamed.at(lane.core), true)) {
                addName("process_name", QObject::tr("core %1").arg(lane.core), lane.core, indexOf(id));
            }
            const CounterKind context =
                lane.kind == Lane::Kind::Context ? m_catalog.counters.at(indexOf(lane.owner)).kind : CounterKind::Code;
            addName("thread_name", traceThreadName(m_catalog, lane), lane.core, indexOf(id), traceCategoryOf(context));
            nesting.emplace();
        }
        return *nesting;
    }

    void addName(const char *what, const QString &name, std::uint8_t core, std::size_t thread,
                 std::string_view context = {})
    {
        beginEvent("M", what, core, thread);
        beginArguments();
        textField("name", name.toStdString());
        if (!context.empty()) {
            textField("context", context);
        }
        m_json.EndObject();
        endEvent();
    }

    void addCategory(const Span &span)
    {
        textField("cat", traceCategoryOf(m_catalog.counters[indexOf(span.counter)].kind));
    }

    void addSpanArguments(const Span &span, std::optional<Nanoseconds> elapsed = std::nullopt)
    {
        const CounterKind kind = m_catalog.counters[indexOf(span.counter)].kind;
        const bool preempted = (ownsTime(kind) || kind == CounterKind::Task) && span.net < span.elapsed;
        const bool hasChildren = ownsTime(kind) && span.self < span.net;
        if (!preempted && !hasChildren && !span.missed && !elapsed) {
            return;
        }
        const auto nanoseconds = [this](Cycles cycles) {
            return std::llround(m_catalog.rate.microseconds(cycles) * 1000);
        };
        beginArguments();
        if (elapsed) {
            timeField("elapsed_us", *elapsed);
        }
        if (preempted) {
            timeField("net_us", nanoseconds(span.net));
        }
        if (hasChildren) {
            timeField("self_us", nanoseconds(span.self));
        }
        if (span.missed) {
            m_json.Key("missed_budget");
            m_json.Bool(true);
        }
        m_json.EndObject();
    }

    void beginOverlap(const char *phase, const Span &span, Nanoseconds at)
    {
        beginInLane(phase, m_names[indexOf(span.counter)], span.lane, at);
        addCategory(span);
        m_json.Key("id");
        m_json.Uint64(m_overlaps);
    }

    void beginInLane(const char *phase, std::string_view name, LaneId lane, Nanoseconds at)
    {
        beginEvent(phase, name, m_catalog.lanes[indexOf(lane)].core, indexOf(lane));
        timeField("ts", at);
    }

    void beginEvent(const char *phase, std::string_view name, std::uint8_t core, std::size_t thread)
    {
        if (std::exchange(m_begun, true)) {
            m_buffer.Put(',');
        }
        m_buffer.Put('\n');
        m_json.Reset(m_buffer);
        m_json.StartObject();
        textField("name", name);
        textField("ph", phase);
        m_json.Key("pid");
        m_json.Uint(core + 1U);
        m_json.Key("tid");
        m_json.Uint64(thread + 1);
    }

    void beginArguments()
    {
        m_json.Key("args");
        m_json.StartObject();
    }

    void endEvent()
    {
        constexpr std::size_t pieceBytes = 1 << 18;
        m_json.EndObject();
        if (m_buffer.GetSize() >= pieceBytes) {
            flush();
        }
    }

    void textField(const char *key, std::string_view text)
    {
        m_json.Key(key);
        m_json.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    }

    /// In microseconds. The shortest digits that read back as the same double are the exact ones.
    void timeField(const char *key, Nanoseconds time)
    {
        std::array<char, 32> digits{};
        const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<double>(time) / 1000,
                                       std::chars_format::fixed);
        m_json.Key(key);
        m_json.RawValue(digits.data(), static_cast<std::size_t>(end.ptr - digits.data()), rapidjson::kNumberType);
    }

    void flush()
    {
        m_output({m_buffer.GetString(), m_buffer.GetSize()});
        m_buffer.Clear();
    }

    const Catalog &m_catalog;
    Seconds m_origin;
    const OutputPiece &m_output;
    rapidjson::StringBuffer m_buffer;
    rapidjson::Writer<rapidjson::StringBuffer> m_json;
    std::vector<std::string> m_names;                   ///< By CounterId.
    std::vector<std::optional<SliceNesting>> m_nesting; ///< By LaneId; set once the lane is named.
    std::array<bool, 256> m_coresNamed{};
    bool m_consoleNamed = false;
    bool m_begun = false;
    std::uint64_t m_overlaps = 0;
};

/// After a late attach a span may start before the session does, and Perfetto refuses negative times.
Seconds traceOrigin(const Session &session, TimeRange range)
{
    Seconds origin{};
    spansOf(session).forEach({TimeRange::always().from, Seconds{}}, [&](const Span &span) {
        origin = range.contains(span.end) ? std::min(origin, span.start) : origin;
    });
    return origin;
}

/// Spans arrive nearly in the order of their ends; a captured spike comes a little early.
std::uint64_t writeTraceSpans(const Session &session, TimeRange range, TraceWriter &writer)
{
    constexpr std::size_t sortedTogether = 1 << 17;
    std::vector<Span> waiting;
    std::uint64_t written = 0;
    const auto writeOldest = [&](std::size_t count) {
        std::ranges::sort(waiting, {}, [](const Span &span) { return std::tuple(span.end, -span.start, -span.depth); });
        for (const Span &span : std::span(waiting).first(count)) {
            writer.add(span);
            written += span.counter != noCounter && isTimed(session.counter(span.counter).kind) ? 1 : 0;
        }
        waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(count));
    };
    const auto take = [&](const Span &span) {
        if (range.contains(span.end)) {
            waiting.push_back(span);
        }
        if (waiting.size() == sortedTogether) {
            writeOldest(sortedTogether * 3 / 4);
        }
    };
    std::ranges::for_each(*session.streams().keepsakes, take);
    spansOf(session).forEach(range, take);
    writeOldest(waiting.size());
    return written;
}

} // namespace

QString saveChromeTrace(const Session &session, const Scope &scope, const std::filesystem::path &file)
{
    if (!session.rate().secondsKnown) {
        throw InputError(
            QObject::tr("A trace needs times, and this input gives cycles without a clock rate.").toStdString());
    }
    const TimeRange range = selectionOf(session, scope);
    std::uint64_t spans = 0;
    writeOutputFile(file, [&](const OutputPiece &output) {
        TraceWriter writer(session, traceOrigin(session, range), output);
        const std::vector<Boot> boots = session.boots();
        writer.addObservedTime(range.clippedTo({Seconds{}, boots.empty() ? Seconds{} : boots.back().reportedTo}));
        spans = writeTraceSpans(session, range, writer);
        const auto addIfInRange = [&](const auto &item) {
            if (range.contains(item.at)) {
                writer.add(item);
            }
        };
        readingsOf(session).forEach(range, addIfInRange);
        linesOf(session).forEach(range, addIfInRange);
        for (std::size_t index = 1; index < boots.size(); ++index) {
            if (range.contains(boots[index].start)) {
                writer.addInstant(QObject::tr("reboot").toStdString(), boots[index].start, "g");
            }
        }
        writer.finish();
    });
    const Table table = makeTable(session, scope);
    return spans >= table.calls
               ? QString()
               : QObject::tr("The trace holds %1 of %2 calls; the session lacks the spans of the others.")
                     .arg(countText({spans}), countText({table.calls, !table.exact}));
}

} // namespace cyclesight
