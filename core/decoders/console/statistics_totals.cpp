#include "decoders/console/statistics_totals.h"

#include <utility>

namespace cyclesight::console {
namespace {

double sumOf(const PrintedStatistics &row)
{
    return row.total.value_or(row.mean * static_cast<double>(row.calls.value_or(0)));
}

/// Whether more calls can lead from the one to the other.
bool continues(const PrintedStatistics &earlier, const PrintedStatistics &later)
{
    if (later.perInterval || !earlier.calls || later.calls < earlier.calls) {
        return false;
    }
    const bool sumFits = later.calls == earlier.calls ? later.mean == earlier.mean : later.total >= earlier.total;
    return sumFits && later.max >= earlier.max && (later.min <= earlier.min || earlier.calls == 0U);
}

} // namespace

std::optional<record::Report> StatisticsTotals::add(const PrintedStatistics &row, double ticksPerUnit,
                                                    record::Report sent)
{
    const std::optional<PrintedStatistics> earlier = std::exchange(m_printed, row);
    const bool fresh = !earlier || !continues(*earlier, row);
    // A row without calls stands for two, so that it can have both a minimum and a maximum.
    const std::uint64_t calls = row.calls ? *row.calls - (fresh ? 0 : earlier->calls.value_or(0)) : 2;
    const double sum = (row.calls ? sumOf(row) - (fresh ? 0 : sumOf(*earlier)) : row.mean * 2) * ticksPerUnit;
    const bool neverRan = !row.calls && row.mean == 0 && row.max.value_or(0) == 0;
    constexpr double most = 0x1p62;
    if (calls == 0 || neverRan || static_cast<double>(sent.sum) + sum > most ||
        static_cast<double>(sent.calls) + static_cast<double>(calls) > most) {
        return std::nullopt;
    }
    const record::Ticks min = boundedTicks(row.min.value_or(row.mean) * ticksPerUnit);
    const record::Ticks max = std::max(boundedTicks(row.max.value_or(row.mean) * ticksPerUnit), min);
    sent.min = sent.calls == 0 ? min : std::min(sent.min, min);
    sent.max = std::max(sent.max, max);
    sent.calls += calls;
    sent.sum = sent.total = sent.sum + boundedTicks(sum);
    sent.self += row.calls ? boundedTicks(sum) : 0;
    sent.recentKnown = fresh;
    sent.recentMin = fresh ? min : 1;
    sent.recentMax = fresh ? max : 0;
    sent.sumsExact = row.total.has_value();
    return sent;
}

} // namespace cyclesight::console
