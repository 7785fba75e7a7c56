#include "store/summary/accumulator.h"

namespace cyclesight {
namespace {

template <typename Element>
const Element &elementOf(const std::vector<Element> &elements, CounterId counter)
{
    static const Element none;
    return indexOf(counter) < elements.size() ? elements[indexOf(counter)] : none;
}

} // namespace

Totals apportioned(const Totals &totals, double fraction)
{
    Totals part = totals;
    part.calls = static_cast<std::uint64_t>(std::llround(static_cast<double>(totals.calls) * fraction));
    // Times follow the rounded calls, so that the mean stays what it was.
    const double scale =
        static_cast<double>(part.calls) / static_cast<double>(std::max<std::uint64_t>(totals.calls, 1));
    part.misses = static_cast<std::uint64_t>(std::llround(static_cast<double>(totals.misses) * scale));
    for (Cycles *time : {&part.sum, &part.total, &part.net, &part.self}) {
        *time = *time * scale;
    }
    part.qualityFlags |= Totals::Sums | Totals::ExtremesOfPart;
    return part;
}

void Accumulator::add(const Reading &reading)
{
    const Cycles number{reading.number};
    add(reading.counter, {.calls = 1, .sum = number, .min = number, .max = number, .maxAt = reading.at});
}

void Accumulator::add(const Summary &summary)
{
    for (const CounterSummary &counter : summary.counters) {
        add(counter.counter, counter.totals);
    }
    for (const CounterHistograms &histograms : summary.histograms) {
        grownAt(m_ordinary, indexOf(histograms.counter)).addEncoded(histograms.ordinary);
        if (!histograms.captured.bins.empty()) {
            grownAt(m_captured, indexOf(histograms.counter)).addEncoded(histograms.captured);
        }
    }
    for (const PathSummary &path : summary.paths) {
        add(path);
    }
    if (m_request.wants(Summary::BoundsOfDurations)) {
        addBounds(summary, true);
    }
}

void Accumulator::addBounds(const Summary &summary, bool areCertain)
{
    auto stored = summary.bounds.begin();
    for (const CounterSummary &row : summary.counters) {
        DurationBounds &bounds = grownAt(m_bounds, indexOf(row.counter));
        if (stored != summary.bounds.end() && stored->counter == row.counter) {
            bounds.add(*stored++, areCertain);
        } else {
            Totals totals = row.totals;
            totals.qualityFlags |= areCertain ? 0 : Totals::Sums;
            bounds.add(totals, {});
        }
    }
}

void Accumulator::addPart(const Summary &summary, TimeRange range)
{
    const std::size_t rows = std::min(summary.counters.size(), summary.cells.size());
    for (std::size_t row = 0; row < rows; ++row) {
        const Totals &whole = summary.counters[row].totals;
        for (const Cell &cell : summary.cells[row].cells) {
            const TimeRange bucket{summary.grid.startOf(cell.bucket), summary.grid.startOf(cell.bucket + 1)};
            if (bucket.clippedTo(range).length() == Seconds{}) {
                continue;
            }
            const double ofWhole = cell.sum / std::max(whole.sum.count, 1.0);
            const Totals totals{cell.calls,  cell.misses, {cell.sum}, whole.total * ofWhole, whole.net * ofWhole,
                                {cell.self}, {cell.min},  {cell.max}, bucket.middle(),       whole.qualityFlags};
            add(summary.counters[row].counter, apportioned(totals, bucket.clippedTo(range).length() / bucket.length()));
        }
    }
}

Accumulator::Entry Accumulator::operator[](CounterId counter) const
{
    return {elementOf(m_totals, counter), elementOf(m_ordinary, counter), elementOf(m_captured, counter)};
}

const DurationBounds &Accumulator::boundsOf(CounterId counter) const
{
    return elementOf(m_bounds, counter);
}

Summary Accumulator::summary() const
{
    Summary summary;
    for (std::uint32_t index = 0; index < m_totals.size(); ++index) {
        const Entry entry = (*this)[CounterId{index}];
        if (entry.totals.calls != 0) {
            summary.counters.push_back({CounterId{index}, entry.totals});
        }
        if (entry.ordinary.count() != 0 || entry.captured.count() != 0) {
            summary.histograms.push_back({CounterId{index}, entry.ordinary.encoded(), entry.captured.encoded()});
        }
        if (index < m_bounds.size() && entry.totals.calls != 0 && !m_bounds[index].followFrom(entry.totals)) {
            summary.bounds.push_back(m_bounds[index].encoded(CounterId{index}));
        }
    }
    std::ranges::copy_if(m_paths, std::back_inserter(summary.paths),
                         [](const PathSummary &path) { return path.calls != 0; });
    return summary;
}

} // namespace cyclesight
