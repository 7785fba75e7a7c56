#include "model/histogram.h"

#include <cmath>

namespace cyclesight {

void Histogram::add(const Histogram &other)
{
    other.forEachIndex([this](std::uint32_t bin, std::uint64_t count) { addToBin(bin, count); });
    m_sum += other.m_sum;
    m_sumOfSquares += other.m_sumOfSquares;
}

void Histogram::addEncoded(const EncodedHistogram &other)
{
    const std::uint8_t *next = other.bins.data();
    const std::uint8_t *const end = next + other.bins.size();
    const auto number = [&] {
        std::uint64_t value = 0;
        for (int shift = 0; next != end && shift < 64; shift += 7) {
            value |= std::uint64_t{*next & 0x7FU} << shift;
            if (*next++ < 0x80) {
                break;
            }
        }
        return value;
    };
    std::uint64_t bin = 0;
    while (next != end) {
        bin = std::min<std::uint64_t>(bin + number(), binCount - 1);
        addToBin(static_cast<std::uint32_t>(bin), number());
    }
    m_sum += other.sum;
    m_sumOfSquares += other.sumOfSquares;
}

EncodedHistogram Histogram::encoded() const
{
    EncodedHistogram result{m_sum, m_sumOfSquares, {}};
    std::uint32_t previous = 0;
    forEachIndex([&](std::uint32_t bin, std::uint64_t count) {
        for (std::uint64_t number : {std::uint64_t{bin - previous}, count}) {
            for (; number >= 0x80; number >>= 7) {
                result.bins.push_back(static_cast<std::uint8_t>(number | 0x80));
            }
            result.bins.push_back(static_cast<std::uint8_t>(number));
        }
        previous = bin;
    });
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

void Histogram::addToNewBin(std::uint32_t bin, std::uint64_t count)
{
    constexpr std::size_t maxSparse = 32;
    if (m_dense.empty()) {
        const auto place = std::ranges::lower_bound(m_sparse, bin, {}, [](const auto &entry) { return entry.first; });
        if (place != m_sparse.end() && place->first == bin) {
            place->second += count;
            return;
        }
        m_sparse.insert(place, {bin, count});
        if (m_sparse.size() > maxSparse) {
            m_firstBin = m_sparse.front().first;
            m_dense.resize(m_sparse.back().first - m_firstBin + 1);
            for (const auto &[index, number] : std::exchange(m_sparse, {})) {
                m_dense[index - m_firstBin] = number;
            }
        }
        return;
    }
    constexpr std::uint32_t slack = 16;
    if (bin < m_firstBin) {
        const std::uint32_t first = bin - std::min(bin, slack);
        m_dense.insert(m_dense.begin(), m_firstBin - first, 0);
        m_firstBin = first;
    } else {
        m_dense.resize(bin - m_firstBin + slack);
    }
    m_dense[bin - m_firstBin] = count;
}

} // namespace cyclesight
