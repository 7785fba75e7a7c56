#include "store/write/report_difference.h"

#include <bit>

namespace cyclesight {
namespace {

using Buckets = record::DurationBuckets;

/// The board keeps each bucket's count modulo this.
constexpr std::uint64_t countWrap = 1 << 16;

/// The bucket that has a call of this length, or the last one.
std::size_t bucketOf(const Buckets &buckets, double ticks)
{
    std::size_t bucket = 0;
    while (bucket + 1 < Buckets::size && static_cast<double>(buckets.lowest(bucket + 1)) <= ticks) {
        ++bucket;
    }
    return bucket;
}

/// Empty if a report has no buckets, or if they contradict its other figures.
DurationBands bandsOfBuckets(const record::Report &earlier, const record::Report &later, const Timebase &timebase)
{
    if (!later.buckets || later.buckets->shift + Buckets::size > 64 ||
        (earlier.calls != 0 && (!earlier.buckets || earlier.buckets->shift != later.buckets->shift))) {
        return {};
    }
    const Buckets &buckets = *later.buckets;
    const Buckets before = earlier.buckets.value_or(Buckets{});
    DurationBands bands;
    constexpr std::size_t usualBands = 4;
    bands.reserve(usualBands);
    std::uint64_t unplaced = later.calls - earlier.calls;
    auto unplacedTime = static_cast<double>(later.sum - earlier.sum);
    for (std::size_t bucket = 0; bucket < Buckets::size; ++bucket) {
        const auto calls = static_cast<std::uint16_t>(buckets.counts[bucket] - before.counts[bucket]);
        if (calls == 0) {
            continue;
        }
        // The extremes of the boot seldom change, so these edges take little room in the file.
        const record::Ticks low = std::max(buckets.lowest(bucket), later.min);
        const record::Ticks high = std::min(buckets.highest(bucket), later.max);
        if (low > high || calls > unplaced) {
            return {};
        }
        bands.push_back({timebase.duration(low), timebase.duration(high), calls});
        unplaced -= calls;
        unplacedTime -= static_cast<double>(low) * calls;
    }
    if (unplaced % countWrap != 0) {
        return {};
    }
    if (unplaced != 0) {
        // Some counts have wrapped. Each wrap hides many calls in one bucket, so that bucket cannot be a very slow one.
        const auto min = static_cast<double>(later.min);
        const double slowestMean = min + (unplacedTime - min * static_cast<double>(unplaced)) / countWrap;
        const record::Ticks high =
            std::clamp(buckets.highest(bucketOf(buckets, slowestMean + 1)), later.min, later.max);
        bands.push_back({timebase.duration(later.min), timebase.duration(high), unplaced});
    }
    return bands;
}

} // namespace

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

DurationBands bandsBetween(const record::Report &earlier, const record::Report &later, const Timebase &timebase,
                           const Totals &totals)
{
    const bool extremesExact = (totals.qualityFlags & Totals::ExtremesOfPart) == 0;
    const auto octaveOf = [&](Cycles time) { return std::bit_width(static_cast<std::uint64_t>(timebase.ticks(time))); };
    if (totals.calls == 0 || later.min > later.max || (extremesExact && octaveOf(totals.min) == octaveOf(totals.max))) {
        return {};
    }
    DurationBands bands = bandsOfBuckets(earlier, later, timebase);
    if (bands.empty() && !extremesExact) {
        bands.push_back({timebase.duration(later.min), timebase.duration(later.max), totals.calls});
    }
    return bands;
}

} // namespace cyclesight
