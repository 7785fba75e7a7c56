#include "model/histogram.h"

#include <cmath>

namespace cyclesight {

void Histogram::add(const PackedHistogram &other)
{
    std::uint32_t bin = 0;
    for (const PackedHistogram::Bin &packedBin : other.bins) {
        bin = std::min(bin + packedBin.step, binCount - 1);
        slot(bin) += packedBin.count;
        m_count += packedBin.count;
    }
    m_sum += other.sum;
    m_sumOfSquares += other.sumOfSquares;
}

PackedHistogram Histogram::packed() const
{
    PackedHistogram result{m_sum, m_sumOfSquares, {}};
    std::uint32_t previous = 0;
    for (std::uint32_t offset = 0; offset < m_bins.size(); ++offset) {
        if (m_bins[offset] != 0) {
            result.bins.push_back({m_firstBin + offset - previous, m_bins[offset]});
            previous = m_firstBin + offset;
        }
    }
    return result;
}

Cycles Histogram::deviation() const
{
    const double variance = m_sumOfSquares / static_cast<double>(m_count) - mean().count * mean().count;
    return {std::sqrt(std::max(variance, 0.0))};
}

Cycles Histogram::quantile(double fraction) const
{
    // The small allowance keeps 0.99 * 100 from rounding up to rank 100.
    const double rank = std::max(std::ceil(fraction * static_cast<double>(m_count) - 1e-9), 1.0);
    double seen = 0;
    Cycles result;
    forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
        if (seen < rank) {
            result = (to - from).count <= 1 ? from : (from + to) / 2;
        }
        seen += static_cast<double>(count);
    });
    return result;
}

Cycles Histogram::lowerEdge(std::uint32_t bin)
{
    return {bin == 0 ? 0 : std::bit_cast<double>((bin - 1 + binOfOne) << droppedBits)};
}

void Histogram::widenTo(std::uint32_t bin)
{
    constexpr std::uint32_t slack = 16;
    const std::uint32_t roomyFirst = bin - std::min(bin, slack);
    if (m_bins.empty()) {
        m_firstBin = roomyFirst;
    }
    if (bin < m_firstBin) {
        m_bins.insert(m_bins.begin(), m_firstBin - roomyFirst, 0);
        m_firstBin = roomyFirst;
    } else {
        m_bins.resize(bin - m_firstBin + slack);
    }
}

} // namespace cyclesight
