#pragma once

#include "model/records.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace cyclesight {

/// Makes spans from a stream of events, such as "interrupt 5 begins". It does on the host what the probe does on the
/// board. An end whose start was not seen gives no span.
class SpanMaker {
public:
    static constexpr std::size_t maxDepth = 200; ///< Of interrupts, and of the spans in one context.

    /// Appends the spans of each core to that core's records, which must outlive it. A span that has been open for
    /// `longSpan` is announced, so that its children find their place in the call tree.
    explicit SpanMaker(std::span<Records> cores, record::Ticks longSpan = ~record::Ticks{0});
    SpanMaker(const SpanMaker &) = delete;
    SpanMaker &operator=(const SpanMaker &) = delete;

    /// Sets the time and the core of the events that follow. Time never goes back. A span is doubtful if its start or
    /// its end is.
    void advance(record::Ticks now, bool doubtful = false, std::size_t core = 0);

    /// False if they nest too deeply.
    [[nodiscard]] bool enterInterrupt(record::Key key);
    /// Ends the innermost one, if there is one.
    void leaveInterrupt();
    std::optional<record::Key> innermostInterrupt(std::size_t core) const;

    /// Ends the turn of the running task. With the main context, no task runs from now on.
    void switchTo(record::Key task);
    record::Key runningTask() const { return m_core->task->key; }
    record::Ticks turnLength() const { return m_now - m_core->turn.start; }

    /// Begins a span in the running context. False if one of that key was open there, or they nest too deeply: that one
    /// or the outermost is then forgotten.
    bool start(record::Key key);
    /// Ends it. If it did not nest, because it began in another context or a later span is still open, it is not
    /// appended but returned, without net and self time.
    std::optional<record::Span> stop(record::Key key);

    /// Ends the turns of all cores and forgets all that is open, because events are missing. The next span follows a
    /// gap.
    void loseEvents();

private:
    struct Open {
        record::Key key{};
        record::Ticks start = 0;
        record::Ticks ranAtStart = 0;
        record::Ticks children = 0;
        bool doubtful = false;
        bool announced = false;
    };
    struct Context {
        record::Key key = record::mainContext;
        record::Ticks ran = 0; ///< Its time on a core so far.
        std::vector<Open> open{};
    };
    struct Core {
        Records *out = nullptr;
        Context main{};
        Context *task = nullptr; ///< `main`, or one of `m_tasks`.
        Open turn{};
        std::vector<Context> interrupts{};
        bool afterGap = false;

        Context &running() { return interrupts.empty() ? *task : interrupts.back(); }
    };

    Open opened(record::Key key, const Context &context) const { return {key, m_now, context.ran, 0, m_doubtful}; }
    record::Span spanOf(const Open &open, const Context &context) const;
    void append(record::Span span);
    void closeInnermost(Context &context);
    static std::optional<Open> takeOut(record::Key key, Context &context);

    std::vector<Core> m_cores;
    Core *m_core;
    record::Ticks m_longSpan;
    record::Ticks m_now = 0;
    bool m_doubtful = false;
    std::map<record::Key, Context> m_tasks;
    std::map<record::Key, Context *> m_startedInTask; ///< Where each key was last started, if not in an interrupt.
    std::map<record::Key, Open> m_outlivedInterrupt;
};

} // namespace cyclesight
