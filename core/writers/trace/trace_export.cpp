#include "writers/trace/trace_export.h"

#include "analysis/stats/coverage.h"
#include "decoders/trace/trace_kinds.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "store/read/stream.h"
#include "text/figure_text.h"
#include "writers/output/fields.h"
#include "writers/trace/slice_nesting.h"
#include "writers/trace/trace_json.h"

#include <QObject>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <span>
#include <utility>

namespace cyclesight {
namespace {

using Nanoseconds = TraceJson::Nanoseconds;

/// A span with its times in the trace.
struct TraceSlice {
    Span span;
    Nanoseconds start = 0;
    Nanoseconds end = 0;
    bool nests = false; ///< It lies inside, around or apart from each other nesting slice of its lane.
};

/// Turns a session's items into the events of a Chrome trace. The session and the output must outlive it.
class TraceWriter {
public:
    /// `origin` is the moment of the session that becomes 0 in the trace.
    TraceWriter(const Session &session, Seconds origin, const OutputPiece &output);

    Nanoseconds timeOf(Seconds moment) const;
    /// Call it in the order of the spans' ends, inner before outer. The slices may be added in another order.
    TraceSlice place(const Span &span);

    /// Comes first. It lets Cyclesight read its own trace back with the same shares and the same nesting.
    void addObservedTime(TimeRange observed);
    void add(const TraceSlice &slice);
    void add(const Reading &reading);
    void add(const Line &line);
    /// `instantScope` is "t" for the console's thread, or "g" for all threads.
    void addInstant(const std::string &text, Seconds at, const char *instantScope);
    void finish() { m_json.finish(); }

private:
    std::size_t consoleThread() const { return m_catalog.lanes.size(); }
    SliceNesting &nestingOf(LaneId id);
    void addName(const char *what, const QString &name, std::uint8_t core, std::size_t thread,
                 std::string_view context = {});
    void addCategory(const Span &span);
    void addSpanArguments(const Span &span, std::optional<Nanoseconds> elapsed = std::nullopt);
    void beginOverlap(const char *phase, const Span &span, Nanoseconds at);
    void beginInLane(const char *phase, std::string_view name, LaneId lane, Nanoseconds at);

    const Catalog &m_catalog;
    Seconds m_origin;
    TraceJson m_json;
    std::vector<std::string> m_names;                   ///< By CounterId.
    std::vector<std::optional<SliceNesting>> m_nesting; ///< By LaneId; set once the lane is named.
    std::array<bool, 256> m_coresNamed{};
    bool m_consoleNamed = false;
    std::uint64_t m_overlaps = 0;
};

QString traceThreadName(const Catalog &catalog, const Lane &lane)
{
    if (lane.owner != noCounter) {
        return QString::fromStdString(catalog.counters.at(indexOf(lane.owner)).name);
    }
    switch (lane.kind) {
    case Lane::Kind::TaskSwitches:
        return QObject::tr("running task");
    case Lane::Kind::Async:
        return QObject::tr("sequences");
    case Lane::Kind::Lost:
        return QObject::tr("link");
    default:
        return QObject::tr("main loop");
    }
}

Nanoseconds wholeNanoseconds(double nanoseconds)
{
    return std::llround(std::clamp(nanoseconds, 0.0, 0x1p62));
}

TraceWriter::TraceWriter(const Session &session, Seconds origin, const OutputPiece &output)
    : m_catalog(session.catalog()), m_origin(origin), m_json(output), m_nesting(m_catalog.lanes.size())
{
    for (const Counter &counter : m_catalog.counters) {
        m_names.push_back(validUtf8(counter.name));
    }
}

void TraceWriter::addObservedTime(TimeRange observed)
{
    m_json.beginEvent("M", "cyclesight", 0, 0);
    m_json.beginArguments();
    m_json.time("from_us", timeOf(observed.from));
    m_json.time("to_us", timeOf(observed.to));
    m_json.flag("parents_first");
    m_json.endEvent();
}

TraceSlice TraceWriter::place(const Span &span)
{
    TraceSlice slice{span, timeOf(span.start), timeOf(span.end)};
    SliceNesting &nesting = nestingOf(span.lane);
    slice.nests = span.counter != noCounter && nesting.admit(slice.start, slice.end, span.depth);
    return slice;
}

void TraceWriter::add(const TraceSlice &slice)
{
    const auto &[span, start, end, nests] = slice;
    if (span.counter == noCounter) {
        beginInLane("i", QObject::tr("spans lost").toStdString(), span.lane, start);
        m_json.beginArguments();
        m_json.time("duration_us", end - start);
    } else if (nests) {
        beginInLane("X", m_names[indexOf(span.counter)], span.lane, start);
        m_json.time("dur", end - start);
        addCategory(span);
        addSpanArguments(span);
    } else {
        ++m_overlaps;
        beginOverlap("b", span, start);
        addSpanArguments(span, end - start);
        m_json.endEvent();
        beginOverlap("e", span, end);
    }
    m_json.endEvent();
}

void TraceWriter::add(const Reading &reading)
{
    m_json.beginEvent("C", m_names[indexOf(reading.counter)], 0, consoleThread());
    m_json.time("ts", timeOf(reading.at));
    m_json.beginArguments();
    m_json.number("value", reading.number);
    m_json.endEvent();
}

void TraceWriter::add(const Line &line)
{
    addInstant(validUtf8(line.text), line.at, "t");
}

void TraceWriter::addInstant(const std::string &text, Seconds at, const char *instantScope)
{
    if (!std::exchange(m_consoleNamed, true)) {
        addName("thread_name", QObject::tr("console"), 0, consoleThread());
    }
    m_json.beginEvent("i", text, 0, consoleThread());
    m_json.time("ts", timeOf(at));
    m_json.text("s", instantScope);
    m_json.endEvent();
}

/// Ends are rounded before they are subtracted, so that what nested in cycles still nests.
Nanoseconds TraceWriter::timeOf(Seconds moment) const
{
    return wholeNanoseconds((moment - m_origin).count() * 1e9);
}

SliceNesting &TraceWriter::nestingOf(LaneId id)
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

void TraceWriter::addName(const char *what, const QString &name, std::uint8_t core, std::size_t thread,
                          std::string_view context)
{
    m_json.beginEvent("M", what, core, thread);
    m_json.beginArguments();
    m_json.text("name", name.toStdString());
    if (!context.empty()) {
        m_json.text("context", context);
    }
    m_json.endEvent();
}

void TraceWriter::addCategory(const Span &span)
{
    m_json.text("cat", traceCategoryOf(m_catalog.counters[indexOf(span.counter)].kind));
}

void TraceWriter::addSpanArguments(const Span &span, std::optional<Nanoseconds> elapsed)
{
    const CounterKind kind = m_catalog.counters[indexOf(span.counter)].kind;
    const bool preempted = (ownsTime(kind) || kind == CounterKind::Task) && span.net < span.elapsed;
    const bool hasChildren = ownsTime(kind) && span.self < span.net;
    if (!preempted && !hasChildren && !span.missed && !elapsed) {
        return;
    }
    m_json.beginArguments();
    if (elapsed) {
        m_json.time("elapsed_us", *elapsed);
    }
    if (preempted) {
        m_json.time("net_us", wholeNanoseconds(m_catalog.rate.microseconds(span.net) * 1000));
    }
    if (hasChildren) {
        m_json.time("self_us", wholeNanoseconds(m_catalog.rate.microseconds(span.self) * 1000));
    }
    if (span.missed) {
        m_json.flag("missed_budget");
    }
}

void TraceWriter::beginOverlap(const char *phase, const Span &span, Nanoseconds at)
{
    beginInLane(phase, m_names[indexOf(span.counter)], span.lane, at);
    addCategory(span);
    m_json.count("id", m_overlaps);
}

void TraceWriter::beginInLane(const char *phase, std::string_view name, LaneId lane, Nanoseconds at)
{
    m_json.beginEvent(phase, name, m_catalog.lanes[indexOf(lane)].core, indexOf(lane));
    m_json.time("ts", at);
}

/// Writes spans with bounded memory. Viewers nest slices that start together in the order of the file, so a parent must
/// be written before a child with the same start. But spans are stored nearly in the order of their ends. So they are
/// sorted in batches, and a child waits for a later batch if its parent has not ended yet.
class SpanBatches {
public:
    SpanBatches(const Session &session, TimeRange range, TraceWriter &writer)
        : m_session(session), m_range(range), m_writer(writer)
    {
    }

    /// Returns how many calls were written.
    std::uint64_t writeAll()
    {
        const auto take = [this](const Span &span) {
            if (m_range.contains(span.end)) {
                m_unsorted.push_back(span);
            }
            if (m_unsorted.size() == batchSpans) {
                // The newest quarter stays, because the spans captured around a spike arrive a little early.
                writeOldest(batchSpans * 3 / 4);
            }
        };
        std::ranges::for_each(*m_session.streams().pinnedSpans, take);
        spansOf(m_session).forEach(m_range, take);
        writeOldest(m_unsorted.size());
        return m_calls;
    }

private:
    static constexpr std::size_t batchSpans = 1 << 17;
    using LaneStarts = std::set<std::pair<LaneId, Nanoseconds>>;

    void writeOldest(std::size_t count)
    {
        std::ranges::sort(m_unsorted, {},
                          [](const Span &span) { return std::tuple(span.end, -span.start, -span.depth); });
        std::vector<TraceSlice> slices = std::exchange(m_waitingForParent, {});
        for (const Span &span : std::span(m_unsorted).first(count)) {
            slices.push_back(m_writer.place(span));
            m_calls += span.counter != noCounter && isTimed(m_session.counter(span.counter).kind) ? 1 : 0;
        }
        m_unsorted.erase(m_unsorted.begin(), m_unsorted.begin() + static_cast<std::ptrdiff_t>(count));
        LaneStarts stillOpen;
        if (!m_unsorted.empty()) {
            const Seconds reached = slices.back().span.end;
            stillOpen = startsOfSpansOpenAt(reached);
            const TimeRange whole = m_range.clippedTo(m_session.extent());
            reportProgress(reached < whole.to ? std::max((reached - whole.from) / (whole.to - whole.from), 0.0) : 1);
        }
        std::ranges::sort(
            slices, {}, [](const TraceSlice &slice) { return std::tuple(slice.start, -slice.end, slice.span.depth); });
        for (const TraceSlice &slice : slices) {
            // With a stuck clock all spans start together, hence the limit.
            if (stillOpen.contains({slice.span.lane, slice.start}) && m_waitingForParent.size() < batchSpans) {
                m_waitingForParent.push_back(slice);
            } else {
                m_writer.add(slice);
            }
        }
    }

    LaneStarts startsOfSpansOpenAt(Seconds moment) const
    {
        LaneStarts starts;
        const Nanoseconds now = m_writer.timeOf(moment);
        const auto addIfOpen = [&](const Span &span) {
            if (span.end >= moment && m_writer.timeOf(span.start) <= now) {
                starts.emplace(span.lane, m_writer.timeOf(span.start));
            }
        };
        std::ranges::for_each(m_unsorted, addIfOpen);
        spansOf(m_session).forEach({moment, moment + std::chrono::microseconds(1)}, addIfOpen);
        return starts;
    }

    const Session &m_session;
    TimeRange m_range;
    TraceWriter &m_writer;
    std::vector<Span> m_unsorted;
    std::vector<TraceSlice> m_waitingForParent;
    std::uint64_t m_calls = 0;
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

} // namespace

QString saveChromeTrace(const Session &session, const Scope &scope, const std::filesystem::path &file)
{
    if (!session.rate().secondsKnown) {
        throw InputError(
            QObject::tr("A trace needs times, and this input gives cycles without a clock rate.").toStdString());
    }
    const TimeRange range = selectionOf(session, scope);
    const Table table = makeTable(session, scope);
    std::uint64_t spans = 0;
    writeOutputFile(file, [&](const OutputPiece &output) {
        TraceWriter writer(session, traceOrigin(session, range), output);
        const std::vector<Boot> boots = session.boots();
        writer.addObservedTime(range.clippedTo({Seconds{}, boots.empty() ? Seconds{} : boots.back().reportedTo}));
        spans = SpanBatches(session, range, writer).writeAll();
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
    return spans >= table.calls
               ? QString()
               : QObject::tr("The trace holds %1 of %2 calls; the session lacks the spans of the others.")
                     .arg(countText({spans}), countText({table.calls, !table.exact}));
}

} // namespace cyclesight
