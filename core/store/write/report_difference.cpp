#include "store/write/report_difference.h"

namespace cyclesight {

bool follows(const record::Report &earlier, const record::Report &later)
{
    return later.calls >= earlier.calls && later.sum >= earlier.sum && later.total >= earlier.total &&
           later.net >= earlier.net && later.self >= earlier.self && later.misses >= earlier.misses;
}

Totals difference(const record::Report &earlier, const record::Report &later, const Timebase &timebase,
                  bool lossBetween)
{
    const std::uint64_t calls = later.calls - earlier.calls;
    if (calls == 0) {
        return {};
    }
    const record::Ticks sum = later.sum - earlier.sum;
    // The extremes enclose the mean, whatever else is known.
    record::Ticks min = sum / calls;
    record::Ticks max = min + (sum % calls != 0 ? 1 : 0);
    if (later.min <= later.recentMin && later.recentMin <= later.recentMax && later.recentMax <= later.max &&
        calls > 1) {
        min = std::min(min, later.recentMin);
        max = std::max(max, later.recentMax);
    }
    const bool newMin = earlier.calls == 0 || later.min < earlier.min;
    const bool newMax = earlier.calls == 0 || later.max > earlier.max;
    min = newMin ? later.min : min;
    // A report whose sum contradicts its extremes must not turn them round.
    max = std::max(newMax ? later.max : max, min);
    const bool sure = (!lossBetween && later.recentKnown) || calls == 1 || (newMin && newMax) || later.min == later.max;
    return {.calls = calls,
            .misses = later.misses - earlier.misses,
            .sum = timebase.duration(sum),
            .total = timebase.duration(later.total - earlier.total),
            .net = timebase.duration(later.net - earlier.net),
            .self = timebase.duration(later.self - earlier.self),
            .min = timebase.duration(min),
            .max = timebase.duration(max),
            .qualityFlags =
                static_cast<std::uint8_t>((sure ? 0 : Totals::ExtremesOfPart) | (later.sumsExact ? 0 : Totals::Times))};
}

} // namespace cyclesight
