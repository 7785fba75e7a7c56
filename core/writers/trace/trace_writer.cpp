#include "writers/trace/trace_writer.h"

#include "decoders/trace/trace_kinds.h"
#include "writers/output/fields.h"

#include <QObject>

#include <cmath>

namespace cyclesight {
namespace {

QString traceThreadName(const Catalog &catalog, const Lane &lane)
{
    if (lane.owner != noCounter) {
        return QString::fromStdString(catalog.counters.at(indexOf(lane.owner)).name);
    }
    switch (lane.kind) {
    case Lane::Kind::Turns:
        return QObject::tr("running task");
    case Lane::Kind::Async:
        return QObject::tr("sequences");
    case Lane::Kind::Lost:
        return QObject::tr("link");
    default:
        return QObject::tr("main loop");
    }
}

TraceJson::Nanoseconds wholeNanoseconds(double nanoseconds)
{
    return std::llround(std::clamp(nanoseconds, 0.0, 0x1p62));
}

} // namespace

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
    m_json.endEvent();
}

void TraceWriter::add(const Span &span)
{
    const Nanoseconds start = timeOf(span.start);
    const Nanoseconds end = timeOf(span.end);
    SliceNesting &nesting = nestingOf(span.lane);
    if (span.counter == noCounter) {
        beginInLane("i", QObject::tr("spans lost").toStdString(), span.lane, start);
        m_json.beginArguments();
        m_json.time("duration_us", end - start);
    } else if (nesting.admit(start, end, span.depth)) {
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

void TraceWriter::addInstant(const std::string &text, Seconds at, const char *reach)
{
    if (!std::exchange(m_consoleNamed, true)) {
        addName("thread_name", QObject::tr("console"), 0, consoleThread());
    }
    m_json.beginEvent("i", text, 0, consoleThread());
    m_json.time("ts", timeOf(at));
    m_json.text("s", reach);
    m_json.endEvent();
}

/// Ends are rounded before they are subtracted, so that what nested in cycles still nests.
TraceWriter::Nanoseconds TraceWriter::timeOf(Seconds moment) const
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

} // namespace cyclesight
