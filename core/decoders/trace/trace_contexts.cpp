#include "decoders/trace/trace_contexts.h"

#include <QByteArray>

#include <algorithm>
#include <set>

namespace cyclesight::trace {
namespace {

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

} // namespace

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

} // namespace cyclesight::trace
