#include "decoders/systemview/recording_converter.h"

#include "model/cancellation.h"
#include "symbols/logs/log_format.h"

#include <QObject>

#include <algorithm>
#include <utility>

namespace cyclesight::systemview {

RecordingConverter::RecordingConverter(const Event &init, std::size_t cores, bool live, RecordSink sink)
    : m_hz(init.numbers[0]), m_live(live), m_sink(std::move(sink)), m_out(cores), m_cores(cores),
      m_spans(m_out, m_hz / 2), m_names(m_out, init.numbers[2], init.numbers[3]), m_waits(m_names, m_out.front())
{
    Records start;
    for (std::size_t core = 0; core < cores; ++core) {
        start.emplace_back(record::Frame{.core = static_cast<std::uint8_t>(core), .first = true});
        start.emplace_back(record::DeviceInfo{.clockHz = m_hz,
                                              .clock = record::ClockKind::User,
                                              .capabilities = {.totals = false, .uptime = false},
                                              .countsCycles = m_hz == init.numbers[1]});
    }
    m_sink(start);
}

bool RecordingConverter::add(const Event &event, record::Ticks at, std::size_t core)
{
    using enum EventId;
    using Of = EventNames::Of;
    const std::uint32_t first = event.numbers[0];
    if (event.id == Overflow) {
        loseEvents();
    }
    // A replay steps from frame to frame.
    if (++m_eventsHeld >= 4096 || at - m_flushedAt > m_hz / 100) {
        flush(0);
    }
    m_now = at;
    m_core = core;
    // Until the clock has moved, it may be one that stands still.
    m_spans.advance(at, at == 0, core);
    switch (event.id) {
    case EnterInterrupt:
        return enterInterrupt(first);
    case LeaveInterrupt:
    case LeaveToScheduler:
        m_spans.leaveInterrupt();
        m_cores[core].switchesInInterrupt = 0;
        break;
    case Description:
        m_names.describe(event.text);
        break;
    case ResourceName:
        m_names.name(Of::Timer, first, event.text);
        break;
    case StartMarker:
        m_hasWork = true;
        if (!m_spans.start(m_names.keyOf(Of::Marker, first)) && !std::exchange(m_hadOpenMarker, true)) {
            note(QObject::tr(
                     "Some markers were started and never stopped, first before a start of \"%1\". They are left out.")
                     .arg(QString::fromStdString(m_names.textOf(Of::Marker, first))));
        }
        break;
    case StopMarker:
        stopMarker(first);
        break;
    case EnterTimer:
        m_spans.start(m_cores[core].timer.emplace(m_names.keyOf(Of::Timer, first)));
        break;
    case LeaveTimer:
        if (const std::optional<record::Key> timer = std::exchange(m_cores[core].timer, std::nullopt)) {
            m_spans.stop(*timer);
        }
        break;
    case Print:
        print(event);
        break;
    case Extended:
        takeExtended(event);
        break;
    default:
        takeTaskEvent(event);
    }
    return !m_names.full();
}

void RecordingConverter::takeTaskEvent(const Event &event)
{
    using enum EventId;
    using Of = EventNames::Of;
    const std::uint32_t id = event.numbers[0];
    switch (event.id) {
    case TaskRuns:
        switchTo(m_names.keyOf(Of::Task, id), id);
        break;
    case Idle:
        switchTo(m_names.keyOf(Of::Idle, static_cast<std::uint32_t>(m_core)));
        m_waits.goIdle(m_core);
        break;
    case TaskStops:
        switchTo(record::mainContext);
        break;
    case TaskReady:
        m_waits.wake(id, waker(), m_now);
        break;
    case TaskBlocked:
        m_waits.block(id, m_now);
        break;
    case TaskDetails:
        m_names.name(Of::Task, id, event.text);
        m_waits.setPriority(id, static_cast<std::int32_t>(event.numbers[1]));
        break;
    case TaskCreated:
        m_waits.end(id, m_now);
        break;
    case TaskEnded:
        m_waits.end(id, m_now);
        m_names.endTask(id);
        break;
    default:
        break;
    }
}

/// ESP-IDF copies a wake-up to every core's events, so its cause is known only if one core was busy.
record::Key RecordingConverter::waker()
{
    record::Key found = record::mainContext;
    for (std::size_t core = 0; core < m_cores.size(); ++core) {
        const std::optional<record::Key> interrupt = m_spans.innermostInterrupt(core);
        const std::optional<std::uint32_t> task = m_cores[core].task;
        if (!interrupt && !task) {
            continue;
        }
        if (found != record::mainContext) {
            return record::mainContext;
        }
        found = interrupt ? *interrupt : m_names.keyOf(EventNames::Of::Task, task.value_or(0));
    }
    return found;
}

bool RecordingConverter::enterInterrupt(std::uint32_t number)
{
    m_hasWork = true;
    const record::Key key = m_names.keyOf(EventNames::Of::Interrupt, number);
    if (m_spans.innermostInterrupt(m_core) == key) {
        noteOpenInterrupt();
    }
    return m_spans.enterInterrupt(key);
}

void RecordingConverter::switchTo(record::Key task, std::optional<std::uint32_t> id)
{
    m_hasWork = true;
    // Some kernels switch before the interrupt has ended, but none does so twice.
    if (task != record::mainContext && m_spans.innermostInterrupt(m_core) &&
        ++m_cores[m_core].switchesInInterrupt > 1) {
        noteOpenInterrupt();
    }
    if (task != m_spans.runningTask()) {
        m_spans.switchTo(task);
        if (const std::optional<std::uint32_t> earlier = std::exchange(m_cores[m_core].task, id)) {
            m_waits.endTurn(*earlier, m_core, m_now);
        }
    }
    if (id) {
        m_waits.startTurn(*id, task, m_core, m_now);
    }
}

void RecordingConverter::noteOpenInterrupt()
{
    note(QObject::tr("Some interrupts never end. Each SEGGER_SYSVIEW_RecordEnterISR needs its RecordExitISR."));
    loseEvents();
}

void RecordingConverter::stopMarker(std::uint32_t marker)
{
    if (std::optional<record::Span> span = m_spans.stop(m_names.keyOf(EventNames::Of::Marker, marker))) {
        span->key = m_names.keyOf(EventNames::Of::AsyncMarker, marker);
        m_out[m_core].emplace_back(*span);
    }
}

void RecordingConverter::print(const Event &event)
{
    constexpr std::array<const char *, 4> levels{"", "warning: ", "error: ", ""};
    std::vector<std::uint32_t> arguments;
    for (std::string_view rest = event.rest; arguments.size() < event.numbers[1] && !rest.empty();) {
        arguments.push_back(takeNumber(rest).value_or(0));
    }
    log(levels[event.numbers[0] % levels.size()] +
        (arguments.empty() ? std::string(event.text) : formatLog(event.text, arguments)));
}

void RecordingConverter::takeExtended(const Event &event)
{
    if (event.numbers[0] == 0) {
        log(m_names.textOf(EventNames::Of::Marker, event.numbers[1]));
    } else if (event.numbers[0] == 1) {
        m_names.name(EventNames::Of::Marker, event.numbers[1], event.text);
    }
}

void RecordingConverter::log(std::string text)
{
    if (!text.empty()) {
        m_out[m_core].emplace_back(record::Log{.at = m_now, .text = std::move(text)});
    }
}

void RecordingConverter::flush(std::size_t bytes)
{
    throwIfCancelled();
    // A turn counts when it ends, and a board may be idle for as long as the user watches.
    if (m_live && m_spans.turnLength() > m_hz / 4 && m_names.isIdle(m_spans.runningTask())) {
        m_spans.switchTo(m_spans.runningTask());
    }
    // The work of a report is shared among as many events as there are tasks.
    m_eventsSinceReport += m_eventsHeld;
    if (m_now - m_reportedAt >= m_hz / 20 && m_eventsSinceReport >= m_waits.size()) {
        m_waits.report(m_now);
        m_reportedAt = m_now;
        m_eventsSinceReport = 0;
    }
    for (std::size_t core = 0; core < m_out.size(); ++core) {
        Records &records = m_out[core];
        Records first{record::Frame{.core = static_cast<std::uint8_t>(core),
                                    .bytes = static_cast<std::uint32_t>(std::exchange(bytes, 0)),
                                    .sentAt = m_now}};
        m_sink(first);
        m_sink(records);
        records.clear();
    }
    m_flushedAt = m_now;
    m_eventsHeld = 0;
}

void RecordingConverter::loseEvents()
{
    m_spans.loseEvents();
    m_waits.loseEvents(m_now);
    std::ranges::fill(m_cores, CoreState{});
    if (!std::exchange(m_lostEvents, true)) {
        m_out.front().emplace_back(record::Note{record::Note::Kind::EventsLost});
    }
}

void RecordingConverter::finish()
{
    if (m_now == 0 && m_hasWork) {
        note(QObject::tr("The recording's clock stands still, so only the counts are right. On a Cortex-M, the "
                         "firmware must switch on the cycle counter when no J-Link does."));
    }
    if (m_waits.hasRefused()) {
        note(QObject::tr("The recording has more than 1,024 tasks. The states of the later ones are not known."));
    }
    m_waits.report(m_now, true);
    m_reportedAt = m_now;
    m_spans.loseEvents();
    flush(0);
}

void RecordingConverter::note(const QString &text)
{
    if (m_notes.insert(text).second) {
        m_out.front().emplace_back(record::Note{.text = text.toStdString()});
    }
}

} // namespace cyclesight::systemview
