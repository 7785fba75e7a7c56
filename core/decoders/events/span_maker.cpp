#include "decoders/events/span_maker.h"

#include <algorithm>
#include <utility>

namespace cyclesight {

SpanMaker::SpanMaker(std::span<Records> cores, record::Ticks longSpan)
    : m_cores(cores.size()), m_core(m_cores.data()), m_longSpan(longSpan)
{
    for (std::size_t index = 0; index < cores.size(); ++index) {
        m_cores[index].out = &cores[index];
        m_cores[index].task = &m_cores[index].main;
    }
}

void SpanMaker::advance(record::Ticks now, bool doubtful, std::size_t core)
{
    for (Core &each : m_cores) {
        each.running().ran += now - m_now;
    }
    m_now = now;
    m_doubtful = doubtful;
    m_core = &m_cores[core];
}

bool SpanMaker::enterInterrupt(record::Key key)
{
    if (m_core->interrupts.size() == maxDepth) {
        return false;
    }
    Context &context = m_core->interrupts.emplace_back(Context{key});
    context.open.push_back(opened(key, context));
    return true;
}

void SpanMaker::leaveInterrupt()
{
    if (m_core->interrupts.empty()) {
        return;
    }
    Context &context = m_core->interrupts.back();
    while (context.open.size() > 1) {
        const Open open = context.open.back();
        takeOut(open.key, context);
        m_outlivedInterrupt.insert_or_assign(open.key, open);
    }
    closeInnermost(context);
    m_core->interrupts.pop_back();
}

std::optional<record::Key> SpanMaker::innermostInterrupt(std::size_t core) const
{
    const std::vector<Context> &interrupts = m_cores[core].interrupts;
    return interrupts.empty() ? std::nullopt : std::optional(interrupts.back().key);
}

void SpanMaker::switchTo(record::Key task)
{
    if (m_core->task != &m_core->main) {
        record::Span turn = spanOf(m_core->turn, *m_core->task);
        turn.self = 0;
        append(turn);
    }
    m_core->task =
        task == record::mainContext ? &m_core->main : &m_tasks.try_emplace(task, Context{task}).first->second;
    m_core->turn = opened(task, *m_core->task);
}

bool SpanMaker::start(record::Key key)
{
    Context &context = m_core->running();
    const bool inInterrupt = !m_core->interrupts.empty();
    bool nests = !takeOut(key, context);
    if (context.open.size() == maxDepth) {
        takeOut(context.open[inInterrupt ? 1 : 0].key, context);
        nests = false;
    }
    context.open.push_back(opened(key, context));
    m_startedInTask[key] = inInterrupt ? nullptr : &context;
    m_outlivedInterrupt.erase(key);
    return nests;
}

std::optional<record::Span> SpanMaker::stop(record::Key key)
{
    Context &context = m_core->running();
    if (!context.open.empty() && context.open.back().key == key) {
        closeInnermost(context);
        return std::nullopt;
    }
    std::optional<Open> open = takeOut(key, context);
    if (const auto outlived = m_outlivedInterrupt.find(key); !open && outlived != m_outlivedInterrupt.end()) {
        open = outlived->second;
        m_outlivedInterrupt.erase(outlived);
    }
    if (Context *task = m_startedInTask[key]; !open && task != nullptr) {
        open = takeOut(key, *task);
    }
    if (!open) {
        return std::nullopt;
    }
    return record::Span{
        .key = key, .end = m_now, .elapsed = m_now - open->start, .doubtful = open->doubtful || m_doubtful};
}

void SpanMaker::loseEvents()
{
    Core *const selected = m_core;
    for (Core &core : m_cores) {
        m_core = &core;
        switchTo(record::mainContext);
        core.interrupts.clear();
        core.main.open.clear();
        core.afterGap = true;
    }
    m_core = selected;
    m_tasks.clear();
    m_startedInTask.clear();
    m_outlivedInterrupt.clear();
}

record::Span SpanMaker::spanOf(const Open &open, const Context &context) const
{
    // Two cores may claim one task for a moment, which then runs twice as fast.
    const record::Ticks net = std::min(context.ran - open.ranAtStart, m_now - open.start);
    return {.key = open.key,
            .context = context.key,
            .end = m_now,
            .elapsed = m_now - open.start,
            .net = net,
            .self = net - std::min(open.children, net),
            .doubtful = open.doubtful || m_doubtful};
}

void SpanMaker::append(record::Span span)
{
    span.afterGap = std::exchange(m_core->afterGap, false);
    m_core->out->emplace_back(span);
}

void SpanMaker::closeInnermost(Context &context)
{
    record::Span span = spanOf(context.open.back(), context);
    context.open.pop_back();
    span.depth = static_cast<std::uint8_t>(context.open.size());
    for (std::uint8_t depth = 0; depth < span.depth && m_now - context.open[depth].start >= m_longSpan; ++depth) {
        if (Open &outer = context.open[depth]; !std::exchange(outer.announced, true)) {
            m_core->out->emplace_back(record::OpenSpan{outer.key, outer.start, context.key, depth});
        }
    }
    if (!context.open.empty()) {
        context.open.back().children += span.net;
    }
    append(span);
}

std::optional<SpanMaker::Open> SpanMaker::takeOut(record::Key key, Context &context)
{
    const auto found = std::ranges::find(context.open, key, &Open::key);
    if (found == context.open.end()) {
        return std::nullopt;
    }
    const Open open = *found;
    if (found != context.open.begin()) {
        std::prev(found)->children += open.children;
    }
    context.open.erase(found);
    return open;
}

} // namespace cyclesight
