#include "writers/trace/slice_nesting.h"

#include <algorithm>

namespace cyclesight {
namespace {

constexpr std::size_t maxRanges = 4096;

} // namespace

bool SliceNesting::admit(std::int64_t start, std::int64_t end, std::uint8_t depth)
{
    if (!m_outermost.empty() && end < m_outermost.back().end) {
        return false;
    }
    const auto firstInside = std::ranges::lower_bound(m_outermost, start, {}, &Occupied::start);
    if (firstInside != m_outermost.begin() && std::prev(firstInside)->end > start) {
        return false;
    }
    m_outermost.erase(firstInside, m_outermost.end());
    m_outermost.push_back({start, end, depth});
    if (m_outermost.size() > maxRanges) {
        joinOlderRanges();
    }
    return true;
}

/// A parent that is yet to come starts where the depth changes, so older neighbours of one depth can be joined.
void SliceNesting::joinOlderRanges()
{
    constexpr std::size_t older = maxRanges * 3 / 4;
    std::vector<Occupied> kept;
    for (std::size_t index = 0; index < m_outermost.size(); ++index) {
        const Occupied &range = m_outermost[index];
        const bool crowded = kept.size() >= maxRanges / 4;
        if (index > 0 && index < older && (crowded || kept.back().depth == range.depth)) {
            kept.back().end = range.end;
        } else {
            kept.push_back(range);
        }
    }
    m_outermost = std::move(kept);
}

} // namespace cyclesight
