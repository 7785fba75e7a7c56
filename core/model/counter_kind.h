#pragma once

#include <cstdint>

namespace cyclesight {

/// What a name stands for. Session files store these numbers.
enum class CounterKind : std::uint8_t {
    Code = 0,
    Interrupt = 1, ///< Also a context.
    Task = 2,      ///< A context. Each time slice on the core is a span, whose net time leaves out interrupts.
    Thread = 3,    ///< A context that runs in parallel with the others, and has no spans of its own.
    Sequence = 4,
    Stage = 5, ///< Named SEQUENCE/STAGE.
    Latency = 6,
    Value = 7, ///< A plotted metric; it has no spans.
    Heap = 8,  ///< Like a value: the bytes in use.
    Core = 9,  ///< A core but the first. Its intervals repeat its counters' self time and, as net time, its idle time.
    Unknown = 255, ///< From a newer probe. Its records are dropped, and it is never stored.
};

/// Whether the kind's spans own moments of a core, and so have net time, self time and a share.
constexpr bool ownsTime(CounterKind kind)
{
    return kind == CounterKind::Code || kind == CounterKind::Interrupt;
}

/// Whether the kind is a row of the counter table.
constexpr bool isTimed(CounterKind kind)
{
    return ownsTime(kind) || kind == CounterKind::Sequence || kind == CounterKind::Stage ||
           kind == CounterKind::Latency;
}

} // namespace cyclesight
