#pragma once

#include "store/summary/accumulator.h"

namespace cyclesight {

/// Picks each counter's candidates for the worst moments: its longest span, and up to `maxEach` that missed their
/// budget or took twice the mean. A counter that seldom ran has no mean to speak of, so all its spans are kept.
class NotableSpans {
public:
    static constexpr std::size_t maxEach = 20;

    /// The accumulator must cover all that will be added, and outlive this.
    explicit NotableSpans(const Accumulator &accumulator) : m_accumulator(accumulator) {}

    void add(const Span &span);
    void add(const Summary &summary);

    /// By counter, misses first, then the longest.
    std::vector<Span> spans();

private:
    const Accumulator &m_accumulator;
    std::vector<std::vector<Span>> m_byCounter;
};

} // namespace cyclesight
