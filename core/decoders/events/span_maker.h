#pragma once

#include "model/records.h"

#include <optional>
#include <vector>

namespace cyclesight {

/// Makes the spans of one core from a stream of events, such as "interrupt 5 begins". It does on the host what the
/// probe does on the board. An end whose start was not seen gives no span.
class SpanMaker {
public:
    static constexpr std::size_t maxDepth = 200; ///< Of interrupts, and of the spans in one context.

    /// Appends spans to `out`, which must outlive it.
    explicit SpanMaker(Records &out) : m_out(out) {}
    SpanMaker(const SpanMaker &) = delete;
    SpanMaker &operator=(const SpanMaker &) = delete;

    /// Sets the time of the events that follow. It never goes back. A span with a `doubtful` end or start is doubtful.
    void advance(record::Ticks now, bool doubtful = false);

    /// False if they nest too deeply.
    [[nodiscard]] bool enterInterrupt(record::Key key);
    /// Ends the innermost one, if there is one.
    void leaveInterrupt();
    std::optional<record::Key> innermostInterrupt() const;

    /// Forgets all that is open, because events are missing. The next span follows a gap.
    void loseEvents();

private:
    struct Open {
        record::Key key{};
        record::Ticks start = 0;
        record::Ticks ranAtStart = 0;
        record::Ticks children = 0;
        bool doubtful = false;
    };
    struct Context {
        record::Key key = record::mainContext;
        record::Ticks ran = 0; ///< Its time on the core so far.
        std::vector<Open> open{};
    };

    void close(Context &context);

    Records &m_out;
    record::Ticks m_now = 0;
    bool m_doubtful = false;
    bool m_afterGap = false;
    std::vector<Context> m_interrupts;
};

} // namespace cyclesight
