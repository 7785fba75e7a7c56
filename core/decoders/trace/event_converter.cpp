#include "decoders/trace/event_converter.h"

#include "model/cancellation.h"
#include "model/ids.h"
#include "model/input_error.h"

#include <QObject>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace cyclesight::trace {
namespace {

/// Where a thread's spans lie in the session. A key is a place in Events::names.
struct Context {
    record::Key key = record::mainContext;
    std::uint8_t core = 0;
};

void setAsyncNamesApart(Events &events)
{
    if (events.asyncSlices.empty()) {
        return;
    }
    std::set<std::string> inThreads;
    for (const Thread &thread : events.threads) {
        for (const Slice &slice : thread.slices) {
            inThreads.insert(events.names[slice.name].text);
        }
    }
    for (Name &name : events.names) {
        name.text += name.kind == CounterKind::Latency && inThreads.contains(name.text) ? " (async)" : "";
    }
}

bool hasSeveralProcesses(const Events &events)
{
    std::set<std::string> processes;
    for (const Thread &thread : events.threads) {
        if (!thread.slices.empty()) {
            processes.insert(thread.process);
        }
    }
    return processes.size() > 1;
}

std::string titleOf(const Events &events, const Thread &thread, bool withProcess)
{
    const auto process = events.processNames.find(thread.process);
    const std::string owner = process != events.processNames.end() ? process->second : "process " + thread.process;
    const std::string name = thread.name.empty() ? "thread " + thread.id : thread.name;
    return withProcess ? owner + '/' + name : name;
}

/// Adds a name for each thread that has spans, and sets async names apart from those that a thread uses. Returns a
/// context for each thread, and a last one for the async spans.
std::vector<Context> nameContexts(Events &events)
{
    setAsyncNamesApart(events);
    const bool withProcess = !events.own && hasSeveralProcesses(events);
    std::vector<Context> contexts;
    std::set<std::string> titles;
    for (const Thread &thread : events.threads) {
        Context &context = contexts.emplace_back();
        if (events.own) {
            // Our export numbers the four cores from 1, as processes.
            const int process = QByteArray::fromStdString(thread.process).toInt();
            context.core = static_cast<std::uint8_t>(std::clamp(process, 1, 4) - 1);
        }
        const CounterKind kind = thread.ownKind.value_or(CounterKind::Thread);
        if (thread.slices.empty() || kind == CounterKind::Code) {
            continue;
        }
        std::string title = titleOf(events, thread, withProcess);
        if (kind == CounterKind::Thread && !titles.insert(title).second) {
            title += " (" + thread.process + ':' + thread.id + ')';
        }
        context.key = static_cast<record::Key>(events.names.size());
        events.addName({title, kind});
    }
    contexts.emplace_back();
    return contexts;
}

class EventConverter {
public:
    EventConverter(Events &events, const RecordSink &sink) : m_events(events), m_sink(sink) {}

    void run()
    {
        m_contexts = nameContexts(m_events);
        gatherSlices();
        std::ranges::stable_sort(m_events.points, {}, &Point::at);
        std::ranges::stable_sort(m_events.instants, {}, &Instant::at);
        findExtent();
        findLongSlices();
        announceCores();

        // The frames divide the trace into a thousand steps, which a replay goes through.
        const std::int64_t step = std::max<std::int64_t>((m_end - m_start) / 1000, 1);
        std::int64_t nextFrame = m_start + step;
        for (const Slice &slice : m_slices) {
            for (; nextFrame <= slice.end; nextFrame += step) {
                advanceTo(nextFrame);
            }
            add(slice);
        }
        advanceTo(m_end);
        m_sink(m_records);
    }

private:
    void gatherSlices()
    {
        m_slices = std::move(m_events.asyncSlices);
        std::size_t count = m_slices.size();
        for (Slice &slice : m_slices) {
            slice.thread = static_cast<std::uint16_t>(m_events.threads.size());
        }
        for (const Thread &thread : m_events.threads) {
            count += thread.slices.size();
        }
        m_slices.reserve(count);
        for (std::size_t index = 0; index < m_events.threads.size(); ++index) {
            for (Slice slice : std::exchange(m_events.threads[index].slices, {})) {
                slice.thread = static_cast<std::uint16_t>(index);
                m_slices.push_back(slice);
            }
        }
        std::ranges::sort(m_slices, [](const Slice &left, const Slice &right) {
            return std::tie(left.end, right.start, right.depth, left.thread) <
                   std::tie(right.end, left.start, left.depth, right.thread);
        });
    }

    void findExtent()
    {
        const auto cover = [this](std::int64_t from, std::int64_t to) {
            m_start = std::min(m_start, from);
            m_end = std::max(m_end, to);
        };
        m_used.resize(m_events.names.size());
        for (const Slice &slice : m_slices) {
            // In our own export, a span may have begun before the range.
            cover(m_events.own ? slice.end : slice.start, slice.end);
            m_used[slice.name] = true;
            if (const record::Key context = m_contexts[slice.thread].key; context != record::mainContext) {
                m_used[indexOf(context)] = true;
            }
        }
        for (const Point &point : m_events.points) {
            cover(point.at, point.at);
            m_used[point.name] = true;
        }
        for (const Instant &instant : m_events.instants) {
            cover(instant.at, instant.at);
        }
        if (m_events.own) {
            cover(m_events.own->start, m_events.own->end);
        }
        // A session counts up to 2^61 ticks. Halves are compared because the whole difference could overflow.
        constexpr std::int64_t longestTrace = std::chrono::nanoseconds(std::chrono::years(70)).count();
        if (m_end / 2 - m_start / 2 > longestTrace / 2) {
            throw InputError(QObject::tr("its events lie more than 70 years apart").toStdString());
        }
    }

    void findLongSlices()
    {
        constexpr std::int64_t longSlice = 50'000'000;
        for (const Slice &slice : m_slices) {
            if (slice.end - slice.start > longSlice && m_events.names[slice.name].kind == CounterKind::Code) {
                m_longSlices.push_back(&slice);
            }
        }
        std::ranges::sort(m_longSlices, std::greater(),
                          [](const Slice *slice) { return std::pair(slice->start, slice->depth); });
    }

    void announceCores()
    {
        const int cores = std::ranges::max(m_contexts, {}, &Context::core).core + 1;
        for (int core = 0; core < cores; ++core) {
            m_core = static_cast<std::uint8_t>(core);
            m_records.emplace_back(record::Frame{.core = m_core, .first = true});
            m_records.emplace_back(record::DeviceInfo{
                .clockHz = 1'000'000'000, .capabilities = {.totals = false, .uptime = false}, .countsCycles = false});
            for (std::uint32_t index = 0; index < m_events.names.size(); ++index) {
                if (m_used[index]) {
                    m_records.emplace_back(
                        record::Name{record::Key{index}, m_events.names[index].kind, m_events.names[index].text});
                }
            }
        }
    }

    record::Ticks ticksOf(std::int64_t moment) const { return static_cast<record::Ticks>(moment - m_start); }

    void switchTo(std::uint8_t core)
    {
        if (std::exchange(m_core, core) != core) {
            m_records.emplace_back(record::Frame{.core = core, .sentAt = m_sentAt});
        }
    }

    void advanceTo(std::int64_t moment)
    {
        m_sentAt = ticksOf(moment);
        for (; m_nextPoint < m_events.points.size() && m_events.points[m_nextPoint].at <= moment; ++m_nextPoint) {
            const Point &point = m_events.points[m_nextPoint];
            send(record::Value{record::Key{point.name}, ticksOf(point.at), point.number});
        }
        for (; m_nextInstant < m_events.instants.size() && m_events.instants[m_nextInstant].at <= moment;
             ++m_nextInstant) {
            Instant &instant = m_events.instants[m_nextInstant];
            send(record::Log{.at = ticksOf(instant.at), .text = instant.text.empty() ? " " : std::move(instant.text)});
        }
        m_records.emplace_back(record::Frame{.core = m_core, .sentAt = m_sentAt});
    }

    void add(const Slice &slice)
    {
        // The session places a child in the call tree before a long parent ends, so it must know of that parent.
        for (; !m_longSlices.empty() && m_longSlices.back()->start <= slice.end; m_longSlices.pop_back()) {
            const Slice &open = *m_longSlices.back();
            switchTo(m_contexts[open.thread].core);
            send(
                record::OpenSpan{record::Key{open.name}, ticksOf(open.start), m_contexts[open.thread].key, open.depth});
        }
        const Context &context = m_contexts[slice.thread];
        switchTo(context.core);
        send(record::Span{record::Key{slice.name}, context.key, ticksOf(slice.end),
                          static_cast<record::Ticks>(slice.end - slice.start), static_cast<record::Ticks>(slice.net),
                          static_cast<record::Ticks>(slice.self), slice.depth, slice.recursive});
    }

    template <typename Each>
    void send(Each &&each)
    {
        m_records.emplace_back(std::forward<Each>(each));
        if (m_records.size() >= 4096) {
            throwIfCancelled();
            m_sink(m_records);
            m_records.clear();
        }
    }

    Events &m_events;
    const RecordSink &m_sink;
    Records m_records;
    std::vector<Context> m_contexts;
    std::vector<Slice> m_slices;
    std::vector<const Slice *> m_longSlices; ///< The earliest last.
    std::vector<bool> m_used;
    std::int64_t m_start = INT64_MAX;
    std::int64_t m_end = INT64_MIN;
    record::Ticks m_sentAt = 0;
    std::size_t m_nextPoint = 0;
    std::size_t m_nextInstant = 0;
    std::uint8_t m_core = 0;
};

} // namespace

void convertEvents(Events events, const RecordSink &sink)
{
    EventConverter(events, sink).run();
}

} // namespace cyclesight::trace
