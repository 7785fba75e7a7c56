#pragma once

#include "model/units.h"

#include <bit>
#include <cstdint>
#include <vector>

namespace cyclesight {

/// A Histogram without its empty bins, as summaries keep it.
struct PackedHistogram {
    struct Bin {
        std::uint32_t step = 0; ///< From the previous bin's index.
        std::uint64_t count = 0;
    };
    double sum = 0;
    double sumOfSquares = 0;
    std::vector<Bin> bins;
};

/// The distribution of some durations, in 128 bins an octave: a quantile is good to 0.4 %, and exact under 256 cycles.
/// Two samples merge without further loss.
class Histogram {
public:
    static constexpr std::uint32_t binCount = 66 * 128;

    void add(Cycles duration)
    {
        ++slot(binOf(duration));
        ++m_count;
        m_sum += duration.count;
        m_sumOfSquares += duration.count * duration.count;
    }
    void add(const PackedHistogram &other);
    PackedHistogram packed() const;

    std::uint64_t count() const { return m_count; }
    /// The next three need at least one duration.
    Cycles mean() const { return {m_sum / static_cast<double>(m_count)}; }
    Cycles deviation() const;
    /// By nearest rank.
    Cycles quantile(double fraction) const;

    /// Calls `visit(from, to, count)` for each bin that is not empty, shortest first.
    template <typename Visit>
    void forEachBin(Visit visit) const
    {
        for (std::uint32_t offset = 0; offset < m_bins.size(); ++offset) {
            if (m_bins[offset] != 0) {
                visit(lowerEdge(m_firstBin + offset), lowerEdge(m_firstBin + offset + 1), m_bins[offset]);
            }
        }
    }

private:
    // A double's exponent and top seven mantissa bits are a logarithm already.
    static constexpr int droppedBits = 45;
    static constexpr std::uint64_t binOfOne = 1023 * 128;

    static std::uint32_t binOf(Cycles duration)
    {
        if (!(duration.count >= 1)) {
            return 0;
        }
        const std::uint64_t bin = (std::bit_cast<std::uint64_t>(duration.count) >> droppedBits) - binOfOne + 1;
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(bin, binCount - 1));
    }
    static Cycles lowerEdge(std::uint32_t bin);

    std::uint64_t &slot(std::uint32_t bin)
    {
        if (bin - m_firstBin >= m_bins.size()) {
            widenTo(bin);
        }
        return m_bins[bin - m_firstBin];
    }
    void widenTo(std::uint32_t bin);

    std::vector<std::uint64_t> m_bins;
    std::uint32_t m_firstBin = 0;
    std::uint64_t m_count = 0;
    double m_sum = 0;
    double m_sumOfSquares = 0;
};

} // namespace cyclesight
