#include "analysis/compare/deadline_verdict.h"

#include <boost/math/distributions/binomial.hpp>

namespace cyclesight {
namespace {

bool hangs(const CounterRow &row)
{
    return row.budget && row.isOpenPast(*row.budget);
}

double missRateOf(const CounterRow &row)
{
    return static_cast<double>(row.misses.orZero()) / static_cast<double>(row.calls.orZero());
}

/// The chance that `more` would get so many of all the misses, if both runs missed equally often.
double chanceOfSplit(const CounterRow &fewer, const CounterRow &more)
{
    const auto calls = static_cast<double>(more.calls.orZero());
    const auto misses = static_cast<double>(more.misses.orZero());
    const boost::math::binomial split(misses + static_cast<double>(fewer.misses.orZero()),
                                      calls / (calls + static_cast<double>(fewer.calls.orZero())));
    return cdf(complement(split, misses - 1));
}

bool missesMore(const CounterRow &fewer, const CounterRow &more)
{
    if (!more.budget) {
        return false;
    }
    // Misses of a tighter budget prove nothing, unless the other run would have kept that budget too.
    const bool keptIt = fewer.misses.orZero() == 0 && !hangs(fewer) && fewer.max.orZero() <= *more.budget;
    if (!keptIt && (!fewer.budget || *fewer.budget > *more.budget * 1.001)) {
        return false;
    }
    if (hangs(more) && !hangs(fewer)) {
        return true;
    }
    if (more.misses.orZero() == 0 || hangs(fewer)) {
        return false;
    }
    const double chance = chanceOfSplit(fewer, more);
    if (fewer.misses.orZero() == 0) {
        // Three misses against none, in runs of one length, come by chance in under 5 % of pairs at any rate of misses.
        return chance < (more.max.orZero() > fewer.max.orZero() * 2 ? 0.14 : 0.02);
    }
    // One event often causes several misses, so the bar is far higher than for independent ones.
    return chance < 0.001 && missRateOf(more) > 2 * missRateOf(fewer);
}

} // namespace

std::optional<DeadlineVerdict> judgeDeadline(const CounterRow &before, const CounterRow &after)
{
    if (!before.budget && !after.budget) {
        return std::nullopt;
    }
    if (before.doubt != Doubt::None || after.doubt != Doubt::None) {
        return DeadlineVerdict::Unsure;
    }
    if (missesMore(before, after)) {
        return DeadlineVerdict::Worse;
    }
    if (missesMore(after, before)) {
        return DeadlineVerdict::Better;
    }
    constexpr double similar = 1.25;
    const double earlier = missRateOf(before);
    const double later = missRateOf(after);
    const bool sameBudget = before.budget && after.budget && std::abs(*after.budget / *before.budget - 1) < 0.001;
    const bool keptByBoth = earlier == 0 && later == 0 && (after.budget || after.max.orZero() <= *before.budget);
    return keptByBoth || (sameBudget && later <= earlier * similar && earlier <= later * similar)
               ? DeadlineVerdict::Same
               : DeadlineVerdict::Unsure;
}

} // namespace cyclesight
