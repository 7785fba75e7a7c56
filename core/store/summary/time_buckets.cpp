#include "store/summary/time_buckets.h"

namespace cyclesight {

void TimeBuckets::add(const Interval &interval)
{
    const Totals &totals = interval.totals;
    add(interval.counter, interval.end,
        {0, totals.calls, totals.misses, totals.sum.count, totals.self.count, totals.min.count, totals.max.count,
         totals.net.count});
}

void TimeBuckets::add(const Reading &reading)
{
    add(reading.counter, reading.at, {0, 1, 0, reading.number, 0, reading.number, reading.number});
}

void TimeBuckets::add(const Summary &summary)
{
    const Seconds width = summary.grid.width();
    const Seconds firstMiddle = summary.grid.startOf(0) + width / 2;
    for (const CellRow &row : summary.cells) {
        for (const Cell &cell : row.cells) {
            add(row.counter, firstMiddle + width * cell.bucket, cell);
        }
    }
}

std::span<const TimeBuckets::Bucket> TimeBuckets::operator[](CounterId counter) const
{
    return indexOf(counter) < m_rows.size() ? m_rows[indexOf(counter)] : std::span<const Bucket>();
}

void TimeBuckets::writeTo(Summary &summary) const
{
    summary.grid = m_grid;
    for (std::uint32_t index = 0; index < m_rows.size(); ++index) {
        CellRow row{CounterId{index}, {}};
        for (std::uint32_t bucket = 0; bucket < m_rows[index].size(); ++bucket) {
            if (const Cell &cell = m_rows[index][bucket].cell; cell.calls != 0) {
                row.cells.push_back(cell);
                row.cells.back().bucket = bucket;
            }
        }
        if (!row.cells.empty()) {
            summary.cells.push_back(std::move(row));
        }
    }
}

void TimeBuckets::makeRow(CounterId counter)
{
    grownAt(m_rows, indexOf(counter)).resize(m_grid.count);
}

} // namespace cyclesight
