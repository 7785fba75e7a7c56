#pragma once

#include "model/units.h"

#include <bit>
#include <cstdint>
#include <vector>

namespace cyclesight {

/// A Histogram in about two bytes per bin that is not empty, as summaries store it.
struct EncodedHistogram {
    double sum = 0;
    double sumOfSquares = 0;
    /// Two LEB128 numbers per bin: the distance from the previous bin's index, and the count.
    std::vector<std::uint8_t> bins;
};

/// The distribution of some durations, in 128 bins per octave. A quantile is accurate to 0.4 %, and exact under 256
/// cycles. Two histograms merge without further loss.
class Histogram {
public:
    static constexpr std::uint32_t binCount = 66 * 128;

    void add(Cycles duration, std::uint64_t count = 1)
    {
        addToBin(binOf(duration), count);
        m_sum += duration.count * static_cast<double>(count);
        m_sumOfSquares += duration.count * duration.count * static_cast<double>(count);
    }
    void add(const Histogram &other);
    void addEncoded(const EncodedHistogram &other);
    EncodedHistogram encoded() const;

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
        forEachIndex([&](std::uint32_t bin, std::uint64_t count) { visit(lowerEdge(bin), lowerEdge(bin + 1), count); });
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

    template <typename Visit>
    void forEachIndex(Visit visit) const
    {
        for (const auto &[bin, count] : m_sparse) {
            visit(bin, count);
        }
        for (std::uint32_t offset = 0; offset < m_dense.size(); ++offset) {
            if (m_dense[offset] != 0) {
                visit(m_firstBin + offset, m_dense[offset]);
            }
        }
    }
    void addToBin(std::uint32_t bin, std::uint64_t count)
    {
        m_count += count;
        if (bin - m_firstBin < m_dense.size()) {
            m_dense[bin - m_firstBin] += count;
        } else if (count != 0) {
            addToNewBin(bin, count);
        }
    }
    void addToNewBin(std::uint32_t bin, std::uint64_t count);

    /// Only one of these two is in use. A few bins are a sorted list, because a session may have thousands of counters
    /// that seldom run. More are an array that starts at `m_firstBin`.
    std::vector<std::pair<std::uint32_t, std::uint64_t>> m_sparse;
    std::vector<std::uint64_t> m_dense;
    std::uint32_t m_firstBin = 0;
    std::uint64_t m_count = 0;
    double m_sum = 0;
    double m_sumOfSquares = 0;
};

} // namespace cyclesight
