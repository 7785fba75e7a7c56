#include "decoders/trace/event_collector.h"

#include "decoders/decimal_number.h"
#include "decoders/trace/trace_kinds.h"
#include "model/input_error.h"

#include <QLocale>
#include <QObject>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cyclesight::trace {
namespace {

void requireWithin(std::size_t count, std::size_t limit, const QString &message)
{
    if (count > limit) {
        throw InputError(message.arg(QLocale(QLocale::English).toString(static_cast<qulonglong>(limit))).toStdString());
    }
}

} // namespace

void RawEvent::clear()
{
    for (std::string *text : {&phase, &name, &category, &process, &thread, &id}) {
        text->clear();
    }
    localId = false;
    at = duration = std::nullopt;
    arguments.clear();
    empty = true;
}

const std::string *RawEvent::argument(std::string_view key) const
{
    const auto found = std::ranges::find(arguments, key, &std::pair<std::string, std::string>::first);
    return found != arguments.end() ? &found->second : nullptr;
}

std::optional<std::int64_t> nanosecondsOf(std::string_view microseconds)
{
    // A double would lose the nanoseconds of a time that counts from 1970.
    constexpr std::int64_t largest = 4'000'000'000'000'000;
    const char *const end = microseconds.data() + microseconds.size();
    std::int64_t whole = 0;
    auto [next, error] = std::from_chars(microseconds.data(), end, whole);
    std::int64_t tenths = 0;
    if (next != end && *next == '.') {
        for (std::int64_t weight = 1000; ++next != end && *next >= '0' && *next <= '9'; weight /= 10) {
            tenths += (*next - '0') * weight;
        }
    }
    if (error == std::errc() && next == end && whole < largest && whole > -largest) {
        return whole * 1000 + (microseconds.front() == '-' ? -1 : 1) * ((tenths + 5) / 10);
    }
    const std::optional<double> number = finiteNumberOf(microseconds);
    return number && std::abs(*number) < largest ? std::optional<std::int64_t>(std::llround(*number * 1000))
                                                 : std::nullopt;
}

void EventCollector::add(const RawEvent &event)
{
    if (++m_count > maxEvents) {
        requireWithin(m_count, maxEvents, QObject::tr("it has more than %1 events"));
    }
    const char phase = event.phase.size() == 1 ? event.phase.front() : '?';
    if (event.empty) {
        return;
    }
    if (phase == 'M') {
        addMetadata(event);
        return;
    }
    if (!event.at || event.phase.empty()) {
        ++m_events.skipped.incomplete;
        return;
    }
    const std::int64_t at = *event.at;
    switch (phase) {
    case 'X':
        addComplete(event, at);
        break;
    case 'B':
    case 'E': {
        const bool named = phase == 'B' || !event.name.empty();
        const Mark mark{at, named ? std::optional(nameOf(event.name)) : std::nullopt, phase == 'B'};
        threadOf(event).marks.push_back(mark);
        break;
    }
    case 'b':
    case 'e':
    case 'S':
    case 'F':
        addAsync(event, at, phase == 'b' || phase == 'S');
        break;
    case 'i':
    case 'I':
    case 'n':
    case 'R':
        m_events.instants.push_back({at, event.name});
        break;
    case 'C':
        addValues(event, at);
        break;
    case 's':
    case 't':
    case 'f':
        ++m_events.skipped.flows;
        break;
    default:
        ++m_events.skipped.otherPhases;
    }
}

std::uint32_t EventCollector::nameOf(const std::string &text, CounterKind kind)
{
    const auto next = static_cast<std::uint32_t>(m_events.names.size());
    const std::uint32_t number = kind == CounterKind::Code ? m_names.try_emplace(text, next).first->second
                                                           : m_otherNames.try_emplace({kind, text}, next).first->second;
    if (number == next) {
        requireWithin(text.size(), longestName, QObject::tr("a name is longer than %1 bytes"));
        requireWithin(next + 1, maxNames, QObject::tr("it has more than %1 different names"));
        m_events.addName({text.empty() ? "(unnamed)" : text, kind});
    }
    return number;
}

Thread &EventCollector::threadOf(const RawEvent &event)
{
    std::vector<Thread> &threads = m_events.threads;
    if (threads.empty() || threads[m_lastThread].id != event.thread || threads[m_lastThread].process != event.process) {
        m_lastThread = m_threads.try_emplace({event.process, event.thread}, threads.size()).first->second;
        if (m_lastThread == threads.size()) {
            requireWithin(threads.size() + 1, maxThreads, QObject::tr("it has more than %1 threads"));
            threads.push_back({event.process, event.thread});
        }
    }
    return threads[m_lastThread];
}

void EventCollector::addComplete(const RawEvent &event, std::int64_t at)
{
    const std::int64_t duration = event.duration.value_or(-1);
    if (duration < 0) {
        ++m_events.skipped.incomplete;
        return;
    }
    Slice slice{at, at + duration};
    if (m_events.own) {
        const auto stated = [&](const char *key, std::int64_t otherwise) {
            const std::string *text = event.argument(key);
            return text != nullptr ? std::clamp<std::int64_t>(nanosecondsOf(*text).value_or(0), 0, duration)
                                   : otherwise;
        };
        slice.net = stated("net_us", duration);
        slice.self = stated("self_us", slice.net);
    }
    slice.name = nameOf(event.name, m_events.own ? kindOfTraceCategory(event.category).value_or(CounterKind::Code)
                                                 : CounterKind::Code);
    threadOf(event).slices.push_back(slice);
}

void EventCollector::addAsync(const RawEvent &event, std::int64_t at, bool begins)
{
    // Our export writes a span that does not nest in its thread as a pair, with its length on the first.
    if (m_events.own) {
        if (const std::string *length = event.argument("elapsed_us"); begins && length != nullptr) {
            RawEvent whole = event;
            whole.duration = nanosecondsOf(*length);
            addComplete(whole, at);
        }
        return;
    }
    const std::string key = event.category + '\n' + event.id + '\n' + (event.localId ? event.process : "");
    const bool named = begins || !event.name.empty();
    m_events.asyncMarks[key].push_back(
        {at, named ? std::optional(nameOf(event.name, CounterKind::Latency)) : std::nullopt, begins});
}

void EventCollector::addValues(const RawEvent &event, std::int64_t at)
{
    for (const auto &[key, text] : event.arguments) {
        const std::optional<double> number = finiteNumberOf(text);
        if (!number) {
            ++m_events.skipped.incomplete;
            continue;
        }
        std::string name = event.name + (event.id.empty() ? "" : ' ' + event.id) + (key == "value" ? "" : '/' + key);
        if (m_processOfValue.try_emplace(name, event.process).first->second != event.process) {
            name += " (process " + event.process + ')';
        }
        m_events.points.push_back({at, nameOf(name, CounterKind::Value), *number});
    }
}

void EventCollector::addMetadata(const RawEvent &event)
{
    const std::string *name = event.argument("name");
    if (name != nullptr && event.name == "process_name") {
        m_events.processNames[event.process] = *name;
    } else if (name != nullptr && event.name == "thread_name") {
        Thread &thread = threadOf(event);
        thread.name = *name;
        if (const std::string *kind = event.argument("context"); m_events.own && kind != nullptr) {
            thread.ownKind = kindOfTraceCategory(*kind);
        }
    } else if (event.name == "cyclesight") {
        const auto time = [&](const char *key) {
            const std::string *text = event.argument(key);
            return text != nullptr ? nanosecondsOf(*text).value_or(0) : 0;
        };
        m_events.own = {time("from_us"), time("to_us")};
        m_events.parentsFirst = event.argument("parents_first") != nullptr;
    }
}

} // namespace cyclesight::trace
