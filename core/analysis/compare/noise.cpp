#include "analysis/compare/noise.h"

#include "analysis/stats/coverage.h"
#include "store/read/stream.h"
#include "store/summary/time_buckets.h"

namespace cyclesight {
namespace {

constexpr std::size_t maxNoiseBlocks = 8;
constexpr std::size_t minBlocks = 4;
constexpr std::size_t maxNoiseSlices = 64;
constexpr double minCalls = 16;

/// A random walk's mean strays from its start with twice the variance that the walk shows around that mean. Drift that
/// returns strays less.
constexpr double driftWeight = 1.5;

Segment sumOf(std::span<const Segment> segments)
{
    Segment whole;
    for (const Segment &segment : segments) {
        whole.calls += segment.calls;
        whole.sum += segment.sum;
    }
    return whole;
}

/// Joins neighbours into exactly `count` stretches, with as equal calls as may be. There must be that many at least.
std::vector<Segment> joinedInto(std::span<const Segment> segments, std::size_t count)
{
    std::vector<Segment> joined(count);
    double callsLeft = sumOf(segments).calls;
    std::size_t next = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t later = count - 1 - index;
        const double fairCalls = callsLeft / static_cast<double>(later + 1);
        Segment &part = joined[index];
        do {
            part.calls += segments[next].calls;
            part.sum += segments[next].sum;
            ++next;
        } while (next + later < segments.size() && part.calls + segments[next].calls / 2 <= fairCalls);
        callsLeft -= part.calls;
    }
    return joined;
}

/// Each part's pull on the mean of the whole, as a fraction of it. They add up to 0.
std::vector<double> pullsOf(std::span<const Segment> parts, const Segment &whole)
{
    std::vector<double> pulls;
    for (const Segment &part : parts) {
        pulls.push_back(part.sum / whole.sum - part.calls / whole.calls);
    }
    return pulls;
}

/// What reaches past the range stays out, because the code may have changed just there.
template <typename Item>
TimeBuckets bucketsWithin(const StreamView<Item> &stream, TimeRange range, const Grid &grid)
{
    TimeBuckets timeBuckets(grid);
    stream.walk(
        range,
        [&](const Extent &extent) {
            return extent.endsWithin(range) && extent.lastEnd - extent.firstEnd <= grid.width() * summaryBuckets;
        },
        timeBuckets.request(), [&](const Summary &summary, const BlockIndex::Step &) { timeBuckets.add(summary); },
        [&](std::span<const Item> items, std::uint64_t) {
            for (const Item &item : items) {
                if (range.contains(item.end) && (std::is_same_v<Item, Span> || item.start >= range.from)) {
                    timeBuckets.add(item);
                }
            }
        });
    return timeBuckets;
}

std::vector<Segment> segmentsOf(std::span<const TimeBuckets::Bucket> buckets)
{
    std::vector<Segment> segments;
    for (const TimeBuckets::Bucket &bucket : buckets) {
        if (bucket.cell.calls != 0) {
            segments.push_back({static_cast<double>(bucket.cell.calls), bucket.cell.sum});
        }
    }
    return segments;
}

/// Whether next to all of the row's calls and time are in them. A lost spike could hold much of the noise.
bool standFor(std::span<const Segment> segments, const CounterRow &row)
{
    const Segment whole = sumOf(segments);
    return whole.calls >= 0.9 * static_cast<double>(row.calls.orZero()) &&
           std::abs(whole.sum - row.mean.orZero().count * whole.calls) <= 0.005 * whole.sum;
}

/// With nothing known of their order, calls are taken to vary as much as their extremes allow (the Bhatia–Davis bound),
/// and not to average out at all.
std::optional<Noise> noiseByExtremes(const CounterRow &row)
{
    const auto calls = static_cast<double>(row.calls.orZero());
    const Cycles mean = row.mean.orZero();
    if (calls < minCalls || mean <= Cycles{} || std::isinf(row.bounds().max.high.count)) {
        return std::nullopt;
    }
    return Noise{std::max((row.max.orZero() / mean - 1) * (1 - row.min.orZero() / mean), 0.0), calls - 1};
}

} // namespace

Noise combined(const Noise &first, const Noise &second)
{
    const double variance = first.variance + second.variance;
    if (variance <= 0) {
        return {0, first.degreesOfFreedom + second.degreesOfFreedom};
    }
    const auto doubt = [&](const Noise &part) { return std::pow(part.variance / variance, 2) / part.degreesOfFreedom; };
    return {variance, 1 / (doubt(first) + doubt(second))};
}

std::optional<Noise> noiseOver(std::span<const Segment> segments)
{
    const Segment whole = sumOf(segments);
    if (segments.size() < minBlocks || whole.calls < minCalls || whole.sum <= 0) {
        return std::nullopt;
    }
    const std::vector<double> blockPulls =
        pullsOf(joinedInto(segments, std::min(segments.size(), maxNoiseBlocks)), whole);
    const std::vector<double> slicePulls =
        pullsOf(joinedInto(segments, std::min(segments.size(), maxNoiseSlices)), whole);
    const auto blocks = static_cast<double>(blockPulls.size());
    const auto slices = static_cast<double>(slicePulls.size());

    double ofBlocks = 0;
    for (const double pull : blockPulls) {
        ofBlocks += pull * pull * blocks / (blocks - 1);
    }
    // Neighbouring slices differ by jitter alone, since drift is slow.
    double ofJitter = 0;
    for (std::size_t index = 1; index < slicePulls.size(); ++index) {
        ofJitter += std::pow(slicePulls[index] - slicePulls[index - 1], 2) / 2 * slices / (slices - 1);
    }
    // Drift does not average out over the blocks. Where slices are as long as blocks, half of it passes for jitter.
    const double drift = std::max(ofBlocks - ofJitter, 0.0) * blocks * (1 + blocks / slices);
    return Noise{ofBlocks + driftWeight * drift, blocks - 1};
}

std::vector<Variation> measureVariation(const Session &session, const Scope &scope, const Table &table)
{
    // With thousands of counters, finer buckets would take hundreds of megabytes.
    const std::size_t buckets =
        std::clamp<std::size_t>((1U << 18) / (session.counterCount() + 1), 8, 8 * maxNoiseSlices);
    const Grid grid = Grid::covering(table.range, static_cast<int>(buckets));
    const TimeRange selection = selectionOf(session, scope);
    const TimeBuckets reports = bucketsWithin(intervalsOf(session), selection, grid);
    const TimeBuckets spans = bucketsWithin(spansOf(session), selection, grid);

    std::vector<Variation> variations;
    for (const CounterRow &row : table.rows) {
        const std::vector<Segment> reported = segmentsOf(reports[row.id]);
        const std::vector<Segment> received = segmentsOf(spans[row.id]);
        const bool spansShowMore = received.size() > reported.size() && standFor(received, row);
        const std::vector<Segment> &segments = spansShowMore ? received : reported;
        const std::optional<Noise> noise = noiseOver(segments);
        std::vector<double> means;
        for (const Segment &slice : joinedInto(segments, std::min(segments.size(), maxNoiseSlices))) {
            means.push_back(slice.sum / slice.calls);
        }
        variations.push_back({noise ? noise : noiseByExtremes(row), noise ? levelsOf(means) : Levels{}});
    }
    return variations;
}

} // namespace cyclesight
