#pragma once

#include <cstdint>
#include <vector>

namespace cyclesight {

/// Admits the slices of one thread of a trace, so long as any two of them nest or are apart. They should come in the
/// order of their ends, inner before outer. Its memory is bounded: where it has forgotten, it refuses.
class SliceNesting {
public:
    /// Times are in any whole unit. `depth` is a hint that helps it to forget the right things.
    bool admit(std::int64_t start, std::int64_t end, std::uint8_t depth);

private:
    struct Stretch {
        std::int64_t start = 0;
        std::int64_t end = 0;
        std::uint8_t depth = 0;
    };

    void forget();

    std::vector<Stretch> m_outermost; ///< Apart and in time order; each admitted slice lies in one.
};

} // namespace cyclesight
