#include "formats/trace/trace_import.h"

#include "formats/trace/slice_arrangement.h"
#include "model/input_error.h"
#include "store/cancellation.h"

#include <QObject>
#include <QStringList>

#include <set>
#include <span>

namespace cyclesight {
namespace trace {
namespace {

/// Plays a trace to the builder as a probe with a 1 GHz clock would have sent it: each span as it ends.
class TracePlayer {
public:
    TracePlayer(Events &events, SessionBuilder &builder) : m_events(events), m_builder(builder) {}

    void play()
    {
        nameContexts();
        gatherSlices();
        std::ranges::stable_sort(m_events.points, {}, &Point::at);
        std::ranges::stable_sort(m_events.instants, {}, &Instant::at);
        measure();
        greet();

        // A thousand steps make a replay, and name the spans that stay open for longer than one.
        const std::int64_t step = std::max<std::int64_t>((m_end - m_start) / 1000, 1);
        m_nextFrame = m_start + step;
        for (const Slice &slice : m_slices) {
            while (m_nextFrame <= slice.end) {
                advanceTo(std::exchange(m_nextFrame, m_nextFrame + step));
            }
            add(slice);
        }
        advanceTo(m_end);
        m_builder.add(m_records);
    }

private:
    struct Context {
        record::Key key = record::mainContext;
        std::uint8_t core = 0;
    };

    std::string titleOf(const Thread &thread, bool severalProcesses) const
    {
        const auto process = m_events.processNames.find(thread.process);
        const std::string owner =
            process != m_events.processNames.end() ? process->second : "process " + thread.process;
        const std::string name = thread.name.empty() ? "thread " + thread.id : thread.name;
        return severalProcesses && !m_events.own ? owner + '/' + name : name;
    }

    void nameContexts()
    {
        std::set<std::string> processes;
        std::set<std::string> codeNames;
        for (const Thread &thread : m_events.threads) {
            if (!thread.slices.empty()) {
                processes.insert(thread.process);
            }
            for (const Slice &slice : m_events.asyncSlices.empty() ? std::span<const Slice>() : thread.slices) {
                codeNames.insert(m_events.names[slice.name].text);
            }
        }
        for (Name &name : m_events.names) {
            name.text += name.kind == CounterKind::Latency && codeNames.contains(name.text) ? " (async)" : "";
        }
        std::set<std::string> titles;
        for (const Thread &thread : m_events.threads) {
            Context &context = m_contexts.emplace_back();
            const CounterKind kind = thread.ownKind.value_or(CounterKind::Thread);
            if (m_events.own) {
                context.core =
                    static_cast<std::uint8_t>(std::clamp(QByteArray::fromStdString(thread.process).toInt() - 1, 0, 3));
            }
            if (thread.slices.empty() || kind == CounterKind::Code) {
                continue;
            }
            std::string title = titleOf(thread, processes.size() > 1);
            if (kind == CounterKind::Thread && !titles.insert(title).second) {
                title += " (" + thread.process + ':' + thread.id + ')';
            }
            context.key = static_cast<record::Key>(m_events.names.size());
            m_events.names.push_back({title, kind});
        }
        m_contexts.emplace_back();
    }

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

    void measure()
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
        for (const Slice &slice : m_slices) {
            if (slice.end - slice.start > longSlice && m_events.names[slice.name].kind == CounterKind::Code) {
                m_longSlices.push_back(&slice);
            }
        }
        std::ranges::sort(m_longSlices, std::greater(),
                          [](const Slice *slice) { return std::pair(slice->start, slice->depth); });
    }

    void greet()
    {
        m_cores = std::ranges::max(m_contexts, {}, &Context::core).core + 1;
        for (int core = 0; core < m_cores; ++core) {
            m_core = static_cast<std::uint8_t>(core);
            m_records.emplace_back(record::Frame{.core = m_core, .first = true});
            m_records.emplace_back(
                record::Greeting{.clockHz = 1'000'000'000, .origin = record::Origin::Trace, .countsCycles = false});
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
            pass(record::Value{record::Key{point.name}, ticksOf(point.at), point.number});
        }
        for (; m_nextInstant < m_events.instants.size() && m_events.instants[m_nextInstant].at <= moment;
             ++m_nextInstant) {
            Instant &instant = m_events.instants[m_nextInstant];
            pass(record::Log{.at = ticksOf(instant.at), .text = instant.text.empty() ? " " : std::move(instant.text)});
        }
        m_records.emplace_back(record::Frame{.core = m_core, .sentAt = m_sentAt});
    }

    void add(const Slice &slice)
    {
        // The builder places a child in the call tree before a long parent ends, so it must know of that parent.
        for (; !m_longSlices.empty() && m_longSlices.back()->start <= slice.end; m_longSlices.pop_back()) {
            const Slice &open = *m_longSlices.back();
            switchTo(m_contexts[open.thread].core);
            pass(
                record::OpenSpan{record::Key{open.name}, ticksOf(open.start), m_contexts[open.thread].key, open.depth});
        }
        const Context &context = m_contexts[slice.thread];
        switchTo(context.core);
        pass(record::Span{record::Key{slice.name}, context.key, ticksOf(slice.end),
                          static_cast<record::Ticks>(slice.end - slice.start), static_cast<record::Ticks>(slice.net),
                          static_cast<record::Ticks>(slice.self), slice.depth, slice.recursive});
    }

    template <typename Each>
    void pass(Each &&each)
    {
        m_records.emplace_back(std::forward<Each>(each));
        if (m_records.size() >= 4096) {
            throwIfCancelled();
            m_builder.add(m_records);
            m_records.clear();
        }
    }

    static constexpr std::int64_t longSlice = 50'000'000;

    Events &m_events;
    SessionBuilder &m_builder;
    Records m_records;
    std::vector<Context> m_contexts; ///< By thread; the last is for async spans.
    std::vector<Slice> m_slices;
    std::vector<const Slice *> m_longSlices; ///< The earliest last.
    std::vector<bool> m_used;
    std::int64_t m_start = INT64_MAX;
    std::int64_t m_end = INT64_MIN;
    std::int64_t m_nextFrame = 0;
    record::Ticks m_sentAt = 0;
    std::size_t m_nextPoint = 0;
    std::size_t m_nextInstant = 0;
    int m_cores = 1;
    std::uint8_t m_core = 0;
};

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

} // namespace
} // namespace trace

void importTrace(const trace::TextPieces &pieces, SessionBuilder &builder)
{
    trace::Events events = trace::parseEvents(pieces);
    trace::arrangeSlices(events);
    const QStringList skipped = trace::skippedText(events.skipped);
    const bool anySlices =
        std::ranges::any_of(events.threads, [](const trace::Thread &thread) { return !thread.slices.empty(); });
    if (!anySlices && events.asyncSlices.empty() && events.points.empty() && events.instants.empty()) {
        throw InputError(
            (skipped.isEmpty()
                 ? QObject::tr("it is a trace with no events")
                 : QObject::tr("it is a trace with no events that can be used (%1)").arg(skipped.join("; ")))
                .toStdString());
    }
    if (events.skipped.cutOff) {
        builder.addNote(
            QObject::tr("The trace is cut off, as a crash leaves it. The events up to there were read.").toStdString());
    }
    if (events.skipped.trailingText) {
        builder.addNote(QObject::tr("Text after the end of the trace's JSON was not read.").toStdString());
    }
    if (!skipped.isEmpty()) {
        builder.addNote(QObject::tr("Events skipped: %1.").arg(skipped.join("; ")).toStdString());
    }
    trace::TracePlayer(events, builder).play();
}

} // namespace cyclesight
