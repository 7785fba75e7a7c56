#include "analysis/timeline/session_outline.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "store/read/stream.h"

namespace cyclesight {
namespace {

/// A sink for StreamView::aggregate. Spans go in first, since they tell the exact moment of what reports tell again.
class Outliner {
public:
    Outliner(const Session &session, const Grid &grid, const ChosenBudgets &budgets)
        : m_session(session), m_budgets(budgets), m_grid(grid), m_find(grid),
          m_fromReports(session.status().intervals != 0), m_self(grid.count), m_spikes(grid.count),
          m_means(session.catalog().counters.size(), Cycles{HUGE_VAL})
    {
        const Accumulator accumulator = m_fromReports ? accumulateReports(session, TimeRange::always())
                                                      : accumulateSpans(session, TimeRange::always(), {});
        for (std::uint32_t index = 0; index < m_means.size(); ++index) {
            const Totals &totals = accumulator[CounterId{index}].totals;
            if (totals.calls != 0 && isTimed(session.counter(CounterId{index}).kind)) {
                m_means[index] = totals.sum / static_cast<double>(totals.calls);
            }
        }
    }

    static SummaryRequest request() { return {Summary::Cells | Summary::Notable}; }

    void aggregate()
    {
        m_takesLoad = !m_fromReports;
        spansOf(m_session).aggregate(m_grid.range(), m_grid.width(), *this);
        m_takesLoad = true;
        intervalsOf(m_session).aggregate(m_grid.range(), m_grid.width(), *this);
    }

    void add(const Span &span)
    {
        if (span.counter != noCounter) {
            addLoad(span.counter, {span.start, span.end}, span.self);
            addSpike({span.counter, {span.end, span.end}, span.elapsed, 0, span.missed});
        }
    }

    void add(const Interval &interval)
    {
        const TimeRange range{interval.start, interval.end};
        addLoad(interval.counter, range, interval.totals.self);
        addSpike({interval.counter, range, interval.totals.max, 0, interval.totals.misses != 0});
    }

    void add(const Summary &summary)
    {
        for (const Span &span : summary.notable) {
            addSpike({span.counter, {span.end, span.end}, span.elapsed, 0, span.missed});
        }
        for (const CellRow &row : summary.cells) {
            for (const Cell &cell : row.cells) {
                const TimeRange range{summary.grid.startOf(cell.bucket), summary.grid.startOf(cell.bucket + 1)};
                addLoad(row.counter, range, {cell.self});
                addSpike({row.counter, range, {cell.max}, 0, cell.misses != 0});
            }
        }
    }

    SessionOutline outline() const
    {
        SessionOutline outline{m_session.extent()};
        const std::vector<Boot> boots = m_session.boots();
        const int cores = boots.empty() ? 1 : parallelismOf(m_session, boots.back());
        for (std::uint32_t column = 0; column < m_grid.count; ++column) {
            const TimeRange range = rangeOf(column).clippedTo(outline.range);
            if (range.length() > Seconds{}) {
                const double load = m_self[column] / m_session.rate().cycles(range.length() * cores);
                outline.columns.push_back({range, std::min(load, 1.0)});
            }
        }
        std::ranges::copy_if(m_spikes, std::back_inserter(outline.spikes),
                             [](const OutlineSpike &spike) { return spike.counter != noCounter; });
        Cycles largest{1};
        for (const OutlineSpike &spike : outline.spikes) {
            largest = std::max(largest, excessOf(spike));
        }
        for (OutlineSpike &spike : outline.spikes) {
            spike.height = std::sqrt(excessOf(spike) / largest);
            spike.ends = spike.ends.clippedTo(outline.range);
        }
        return outline;
    }

private:
    TimeRange rangeOf(std::uint32_t column) const { return {m_grid.startOf(column), m_grid.startOf(column + 1)}; }
    Cycles meanOf(CounterId counter) const { return m_means.at(indexOf(counter)); }
    Cycles excessOf(const OutlineSpike &spike) const
    {
        return std::max(spike.elapsed - meanOf(spike.counter), Cycles{});
    }

    void addLoad(CounterId counter, TimeRange range, Cycles self)
    {
        if (!m_takesLoad || !ownsTime(m_session.counter(counter).kind) || range.length() == Seconds{}) {
            return;
        }
        for (std::uint32_t column = m_find(range.from); column <= m_find(range.to); ++column) {
            m_self[column] += self * (rangeOf(column).clippedTo(range).length() / range.length());
        }
    }

    void addSpike(OutlineSpike spike)
    {
        if (const std::optional<Cycles> limit = m_budgets.of(spike.counter)) {
            spike.missed = spike.elapsed > *limit;
        }
        if ((!spike.missed && spike.elapsed <= meanOf(spike.counter) * 2) || spike.ends.from > m_session.extent().to) {
            return;
        }
        const auto weight = [&](const OutlineSpike &each) { return std::pair(each.missed, excessOf(each)); };
        // A summary files a report under its end, which may be some time after the call's.
        constexpr Seconds reportDelay(1);
        const bool vague = spike.ends.length() > Seconds{};
        const std::uint32_t first = m_find(spike.ends.from);
        for (std::uint32_t column = m_find(spike.ends.from - (vague ? reportDelay : Seconds{}));
             column <= m_find(spike.ends.to); ++column) {
            const OutlineSpike &known = m_spikes[column];
            const bool same = known.counter == spike.counter && known.elapsed == spike.elapsed;
            if (known.counter != noCounter && (column >= first ? weight(known) >= weight(spike) : same)) {
                return;
            }
        }
        m_spikes[m_find(spike.ends.middle())] = spike;
    }

    const Session &m_session;
    const ChosenBudgets &m_budgets;
    Grid m_grid;
    BucketFinder m_find;
    bool m_fromReports;
    bool m_takesLoad = false;
    std::vector<Cycles> m_self;
    std::vector<OutlineSpike> m_spikes;
    std::vector<Cycles> m_means;
};

} // namespace

SessionOutline outlineSession(const Session &session, int columns, const ChosenBudgets &budgets)
{
    Outliner outliner(session, Grid::covering(session.extent(), columns), budgets);
    outliner.aggregate();
    return outliner.outline();
}

} // namespace cyclesight
