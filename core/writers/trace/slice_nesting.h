#pragma once

#include <cstdint>
#include <vector>

namespace cyclesight {

/// Admits the slices of one thread of a trace, as long as any two of them nest or are apart. They should come in the
/// order of their ends, inner before outer. Its memory is bounded: it joins old slices, and then refuses a slice that
/// starts between them.
class SliceNesting {
public:
    /// Times are in any whole unit. `depth` is a hint at which slices can be joined.
    bool admit(std::int64_t start, std::int64_t end, std::uint8_t depth);

private:
    struct Occupied {
        std::int64_t start = 0;
        std::int64_t end = 0;
        std::uint8_t depth = 0;
    };

    void joinOlderRanges();

    std::vector<Occupied> m_outermost; ///< Apart and in time order; each admitted slice lies in one.
};

} // namespace cyclesight
