#include "analysis/stats/percentiles.h"

#include "analysis/stats/boot_end.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "analysis/stats/time_ranges.h"
#include "store/read/stream.h"

#include <map>

namespace cyclesight {
namespace {

constexpr double noUpperBound = DurationBounds::unbounded.count;

/// The rank of a percentile among so many calls, counted from 1.
double rankOf(double calls, int percent)
{
    return std::ceil(calls * percent / 100);
}

/// In cycles, with both ends included.
struct Bracket {
    double low = 0;
    double high = noUpperBound;

    void narrowTo(Bracket other)
    {
        low = std::max(low, other.low);
        high = std::min(high, other.high);
    }
};

/// Calls by the least and by the most that they can have taken. It finds the bounds of their percentiles.
class RankedCalls {
public:
    /// With `wholeCycles`, no duration has a fraction.
    explicit RankedCalls(bool wholeCycles) : m_wholeCycles(wholeCycles) {}

    /// `certain` and `possible` are 1 for the kind that the calls are, and -1 to take calls out again.
    void add(const Histogram &low, const Histogram &high, double certain, double possible)
    {
        low.forEachBin([&](Cycles from, Cycles, std::uint64_t count) {
            const auto calls = static_cast<double>(count);
            m_low.push_back({m_wholeCycles ? std::ceil(from.count) : from.count, calls * certain, calls * possible});
        });
        high.forEachBin([&](Cycles, Cycles to, std::uint64_t count) {
            const auto calls = static_cast<double>(count);
            m_high.push_back({m_wholeCycles ? std::ceil(to.count) - 1 : to.count, calls * certain, calls * possible});
        });
        m_certain += static_cast<double>(low.count()) * certain;
        m_possible += static_cast<double>(low.count()) * possible;
    }
    /// Calls of which nothing is known.
    void addUnknown(double calls)
    {
        m_low.push_back({0, 0, calls});
        m_high.push_back({noUpperBound, 0, calls});
        m_possible += calls;
    }
    /// Call it after the last `add`.
    void sort()
    {
        // Calls that are taken out come first, so that a running count is never too high.
        const auto order = [](const Step &step) { return std::pair(step.cycles, step.certain); };
        std::ranges::sort(m_low, {}, order);
        std::ranges::sort(m_high, {}, order);
    }

    double certain() const { return m_certain; }
    double possible() const { return m_possible; }

    /// A percentile is lowest if just the short ones of the possible calls count, and highest if just the long ones do.
    Bracket boundsOf(int percent) const
    {
        Bracket bounds;
        double certain = 0;
        double possible = 0;
        for (const Step &step : m_low) {
            certain += step.certain;
            possible += step.possible;
            if (certain + possible >= std::max(rankOf(m_certain + possible, percent), 1.0)) {
                bounds.low = step.cycles;
                break;
            }
        }
        certain = 0;
        possible = m_possible;
        for (const Step &step : m_high) {
            certain += step.certain;
            possible -= step.possible;
            if (certain >= rankOf(m_certain + possible, percent)) {
                bounds.high = step.cycles;
                break;
            }
        }
        return bounds;
    }

    struct Place {
        Bracket bucket;
        double fraction = 0; ///< Of the bucket's calls, up to and including the percentile's.
    };
    /// The narrowest range around the percentile for whose two ends it is known how many calls are shorter. That is a
    /// bucket of the board, or everything if there are no buckets.
    Place placeOf(int percent) const
    {
        if (m_certain <= m_possible) {
            return {{}, percent / 100.0};
        }
        const double rank = rankOf(m_certain, percent);
        const double tolerance = m_certain / 1000;
        Bracket bucket;
        double callsBelow = 0;
        double begun = 0;
        double ended = 0;
        auto low = m_low.begin();
        for (const Step &high : m_high) {
            ended += high.certain;
            for (; low != m_low.end() && low->cycles <= high.cycles - (m_wholeCycles ? 0 : 1e-6); ++low) {
                begun += low->certain;
            }
            if (begun - ended > tolerance) {
                continue;
            }
            const double calls = (begun + ended) / 2;
            if (calls >= rank) {
                bucket.high = high.cycles;
                return {bucket, (rank - callsBelow) / (calls - callsBelow)};
            }
            bucket.low = high.cycles + (m_wholeCycles ? 1 : 0);
            callsBelow = calls;
        }
        return {{}, percent / 100.0};
    }

private:
    struct Step {
        double cycles = 0;
        double certain = 0;
        double possible = 0;
    };

    bool m_wholeCycles;
    std::vector<Step> m_low;
    std::vector<Step> m_high;
    double m_certain = 0;
    double m_possible = 0;
};

/// So many calls cannot all lie far from the mean.
Bracket boundsFromMean(const Totals &totals, int percent)
{
    const auto calls = static_cast<double>(totals.calls);
    const double rank = rankOf(calls, percent);
    const double min = totals.min.count;
    const double max = totals.max.count;
    if (rank == calls || rank == 1) {
        return rank == 1 ? Bracket{min, min} : Bracket{max, max};
    }
    if ((totals.qualityFlags & Totals::Times) != 0) {
        return {min, max};
    }
    return {std::max(min, max - (calls * max - totals.sum.count) / rank),
            std::min(max, min + (totals.sum.count - calls * min) / (calls - rank + 1))};
}

/// The quantile of those durations that lie in the bucket, if there are any.
std::optional<Cycles> quantileWithin(const Histogram &histogram, const RankedCalls::Place &place)
{
    Histogram within;
    histogram.forEachBin([&](Cycles from, Cycles to, std::uint64_t count) {
        if (from.count >= place.bucket.low && from.count <= place.bucket.high) {
            within.add((to - from).count <= 1 ? from : (from + to) / 2, count);
        }
    });
    return within.count() != 0 ? std::optional(within.quantile(place.fraction)) : std::nullopt;
}

/// The spans that end after the time that their counter's totals cover.
Accumulator uncountedSpansOf(const Session &session, TimeRange selection, std::span<const CounterId> counters)
{
    Accumulator spans({Summary::CounterTotals | Summary::Histograms, CounterSet(counters)});
    if (counters.empty()) {
        return spans;
    }
    for (const auto &end : bootEndsIn(session, selection)) {
        const TimeRange newest =
            withItsEnd({std::min(end->earliest, end->others.coveredTo), end->boot.end}).clippedTo(selection);
        spansOf(session).forEach(newest, [&](const Span &span) {
            if (newest.contains(span.end) && spans.request().counters.contains(span.counter) &&
                span.end > end->of(span.counter, session.catalog().lanes.at(indexOf(span.lane)).core).coveredTo) {
                spans.add(span);
            }
        });
    }
    return spans;
}

std::uint64_t countOf(const Accumulator::Entry &spans)
{
    return spans.ordinary.count() + spans.captured.count();
}

/// Whether the spans, apart from those with the totals `unreported`, are just the calls that the evidence counts.
bool areAllCalls(const Accumulator::Entry &spans, const Totals &unreported, const CounterEvidence &evidence)
{
    const Cycles excess = spans.totals.sum - unreported.sum - evidence.totals.sum;
    return !evidence.reported ||
           (!evidence.sumsEstimated && countOf(spans) - unreported.calls == evidence.totals.calls &&
            std::abs(excess.count) <= 0.01 + evidence.totals.sum.count * 1e-12);
}

/// Works out the percentiles of one counter that has calls.
class PercentileFinder {
public:
    PercentileFinder(const CounterEvidence &evidence, const DurationBounds &bounds, const Accumulator::Entry &spans,
                     bool wholeCycles)
        : m_evidence(evidence), m_spans(spans), m_sample(unbiasedHistogram(spans, evidence.totals.calls)),
          m_reported(wholeCycles), m_arrived(wholeCycles)
    {
        m_reported.add(bounds.certain.low, bounds.certain.high, 1, 0);
        m_reported.add(bounds.possible.low, bounds.possible.high, 0, 1);
        m_reported.sort();
    }

    /// Lets the spans narrow the bounds. For that, each of them must be one of the calls that the reports count.
    void useSpans(const Accumulator::Entry &unreported)
    {
        m_allArrived = areAllCalls(m_spans, unreported.totals, m_evidence);
        const auto arrived = static_cast<double>(countOf(m_spans) - countOf(unreported));
        const double missing = m_allArrived ? 0 : m_reported.certain() + m_reported.possible() - arrived;
        if (!m_allArrived && missing <= 0) {
            return;
        }
        for (const auto &[histogram, sign] :
             {std::pair(&m_spans.ordinary, 1), std::pair(&m_spans.captured, 1), std::pair(&unreported.ordinary, -1),
              std::pair(&unreported.captured, -1)}) {
            m_arrived.add(*histogram, *histogram, sign, 0);
        }
        m_arrived.addUnknown(missing);
        m_arrived.sort();
    }

    /// Lets the board's count of budget misses narrow the bounds.
    void useMisses(const CounterState &state) { m_state = state; }

    std::pair<Figure<Cycles>, PercentileBounds> find(int percent, bool hasBuckets) const
    {
        const Totals &totals = m_evidence.totals;
        const bool doubtful = m_evidence.doubt != Doubt::None || (!m_evidence.reported && m_evidence.sumsEstimated);
        const auto [low, high] = boundsOf(percent);
        const PercentileBounds bounds{{Cycles{low}, doubtful},
                                      high < noUpperBound / 2 ? Figure<Cycles>{Cycles{high}, doubtful}
                                                              : Figure<Cycles>{}};
        if (totals.min == totals.max && !m_evidence.extremesEstimated) {
            return {{totals.min, doubtful}, bounds};
        }
        const RankedCalls::Place everything{{}, percent / 100.0};
        const RankedCalls::Place place = m_allArrived ? everything : m_reported.placeOf(percent);
        std::optional<Cycles> value = quantileWithin(m_sample, place);
        if (!value && hasBuckets) {
            value = quantileWithin(m_spans.captured, place);
        } else if (!value) {
            value = quantileWithin(m_sample, everything);
        }
        if (value) {
            value = std::clamp(*value, m_spans.totals.min, std::max(m_spans.totals.min, m_spans.totals.max));
        } else if (hasBuckets && bounds.high.value) {
            value = Cycles{std::lerp(low, high, place.fraction)};
        } else {
            return {{}, bounds};
        }
        // The newest spans are in no report yet, and a percentile must not pass the maximum beside it.
        value = std::clamp(*value, totals.min, std::max(totals.min, totals.max));
        return {{Cycles{std::clamp(value->count, low, high)}, true}, bounds};
    }

private:
    Bracket boundsOf(int percent) const
    {
        Bracket bounds = m_evidence.reported ? m_reported.boundsOf(percent) : Bracket{};
        if (m_arrived.certain() > 0) {
            bounds.narrowTo(m_arrived.boundsOf(percent));
        }
        if (m_evidence.reported ? !m_evidence.extremesEstimated && m_reported.possible() == 0
                                : (m_evidence.totals.qualityFlags & Totals::Sums) == 0) {
            bounds.narrowTo(boundsFromMean(m_evidence.totals, percent));
        }
        bounds.narrowTo(boundsFromMisses(bounds, percent));
        // They cross only by rounding, or if the input contradicts itself.
        bounds.high = std::max(bounds.high, m_evidence.extremesEstimated ? 0 : m_evidence.totals.min.count);
        return {std::min(bounds.low, bounds.high), bounds.high};
    }

    Bracket boundsFromMisses(Bracket known, int percent) const
    {
        const double budget = m_state.budget.count;
        if (m_evidence.sumsEstimated || budget == 0 || budget < known.low || budget >= known.high) {
            return {};
        }
        const auto calls = static_cast<double>(m_evidence.totals.calls);
        const auto misses = static_cast<double>(m_evidence.totals.misses);
        const auto unjudged = static_cast<double>(m_state.callsOfOtherBudgets);
        const double callsAbove = calls - rankOf(calls, percent);
        if (misses - unjudged > callsAbove) {
            return {.low = std::nextafter(budget, noUpperBound)};
        }
        return misses + unjudged <= callsAbove ? Bracket{.high = budget} : Bracket{};
    }

    const CounterEvidence &m_evidence;
    CounterState m_state;
    Accumulator::Entry m_spans;
    Histogram m_sample;
    RankedCalls m_reported;
    RankedCalls m_arrived; ///< Empty unless the spans narrow the bounds.
    bool m_allArrived = false;
};

} // namespace

std::vector<Percentiles> percentilesOf(const Session &session, const Scope &scope, std::span<const CounterId> counters,
                                       const Accumulator &spans, std::span<const CounterEvidence> evidence)
{
    const TimeRange selection = selectionOf(session, scope);
    const std::vector<Boot> boots = bootsIn(session, selection);
    const bool hasBuckets = std::ranges::any_of(boots, &Boot::sendsBuckets);
    const bool wholeCycles = std::ranges::all_of(
        boots, [&](const Boot &boot) { return static_cast<double>(boot.probe.clockHz) == session.rate().hz; });

    const bool followsBudgets = std::ranges::all_of(boots, [](const Boot &boot) { return boot.rounds.has_value(); });
    Accumulator bounds = accumulateBounds(session, selection, CounterSet(counters));
    for (const TotalsBeforeAttach &beforeAttach : totalsBeforeAttachOf(session)) {
        if (countsIn(scope, selection, beforeAttach)) {
            bounds.add(beforeAttach.counter, beforeAttach.totals, beforeAttach.bands);
        }
    }
    const auto allArrived = [&](CounterId counter) {
        return areAllCalls(spans[counter], {}, evidence[indexOf(counter)]);
    };
    const auto mostArrived = [&](CounterId counter) {
        const std::uint64_t calls = evidence[indexOf(counter)].totals.calls;
        return calls != 0 && countOf(spans[counter]) >= calls - calls / 10;
    };
    std::vector<CounterId> nearlyComplete;
    std::ranges::copy_if(counters, std::back_inserter(nearlyComplete),
                         [&](CounterId counter) { return mostArrived(counter) && !allArrived(counter); });
    const Accumulator unreported = uncountedSpansOf(session, selection, nearlyComplete);

    std::vector<Percentiles> results(counters.size());
    for (std::size_t index = 0; index < counters.size(); ++index) {
        const CounterId counter = counters[index];
        if (evidence[indexOf(counter)].totals.calls == 0) {
            continue;
        }
        PercentileFinder finder(evidence[indexOf(counter)], bounds.boundsOf(counter), spans[counter], wholeCycles);
        if (mostArrived(counter) || allArrived(counter)) {
            finder.useSpans(unreported[counter]);
        }
        if (followsBudgets) {
            finder.useMisses(session.stateOf(counter));
        }
        Percentiles &result = results[index];
        std::tie(result.p50, result.p50Bounds) = finder.find(50, hasBuckets);
        std::tie(result.p99, result.p99Bounds) = finder.find(99, hasBuckets);
        if (evidence[indexOf(counter)].extremesEstimated) {
            result.maxBounds = finder.find(100, hasBuckets).second;
        }
    }
    return results;
}

} // namespace cyclesight
