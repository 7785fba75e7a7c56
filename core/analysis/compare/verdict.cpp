#include "analysis/compare/verdict.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

constexpr double errorRate = 0.05;

double meanOf(std::span<const RunMean> runs)
{
    double sum = 0;
    for (const RunMean &run : runs) {
        sum += run.mean;
    }
    return sum / static_cast<double>(runs.size());
}

/// Of the side's mean, by what each run shows within itself. Unset if one has too little data.
std::optional<Noise> noiseWithin(std::span<const RunMean> runs)
{
    std::optional<Noise> sum;
    for (const RunMean &run : runs) {
        if (!run.noise) {
            return std::nullopt;
        }
        const Noise part{run.noise->variance / std::pow(runs.size(), 2), run.noise->degreesOfFreedom};
        sum = sum ? combined(*sum, part) : part;
    }
    return sum;
}

double squaredDeviations(std::span<const RunMean> runs)
{
    const double mean = meanOf(runs);
    double sum = 0;
    for (const RunMean &run : runs) {
        sum += std::pow(run.mean / mean - 1, 2);
    }
    return sum;
}

/// Of the ratio, by the spread between runs. It is pooled, so that a side with one run borrows the other's.
std::optional<Noise> noiseBetween(std::span<const RunMean> before, std::span<const RunMean> after)
{
    const auto freedom = static_cast<double>(before.size() + after.size() - 2);
    if (freedom == 0) {
        return std::nullopt;
    }
    const double ofOneRun = (squaredDeviations(before) + squaredDeviations(after)) / freedom;
    return Noise{ofOneRun / static_cast<double>(before.size()) + ofOneRun / static_cast<double>(after.size()), freedom};
}

std::optional<Noise> noiseOfRatio(std::span<const RunMean> before, std::span<const RunMean> after)
{
    const std::optional<Noise> between = noiseBetween(before, after);
    const std::optional<Noise> withinBefore = noiseWithin(before);
    const std::optional<Noise> withinAfter = noiseWithin(after);
    if (!withinBefore || !withinAfter) {
        // Code that runs once per boot has no other measure of noise, and a single pair of runs may agree by chance.
        return between && between->degreesOfFreedom >= 2 ? between : std::nullopt;
    }
    const Noise within = combined(*withinBefore, *withinAfter);
    if (!between || between->variance <= within.variance) {
        return within;
    }
    return combined(within, {between->variance - within.variance, between->degreesOfFreedom});
}

RatioInterval intervalAround(double ratio, const Noise &noise, double missRate)
{
    const boost::math::students_t distribution(noise.degreesOfFreedom);
    const double halfWidth = quantile(complement(distribution, missRate / 2)) * std::sqrt(noise.variance);
    const double factor = std::exp(std::min(halfWidth, 20.0));
    return {ratio / factor, ratio * factor};
}

int shiftOfRuns(const RunMean &before, const RunMean &after, double minimumEffect)
{
    // With few calls, only times that lie far apart say anything.
    constexpr double farApart = 3;
    if (before.extremes && after.extremes) {
        if (after.extremes->low > farApart * before.extremes->high) {
            return 1;
        }
        if (before.extremes->low > farApart * after.extremes->high) {
            return -1;
        }
    }
    return before.levels != nullptr && after.levels != nullptr
               ? shiftBetween(*before.levels, *after.levels, std::log(after.scale / before.scale),
                              after.mean / before.mean, minimumEffect)
               : 0;
}

/// For a mean that is too noisy. Every pair of runs must agree.
Judgement judgeByDistribution(std::span<const RunMean> before, std::span<const RunMean> after, double minimumEffect,
                              const Judgement &unsure)
{
    const int shift = shiftOfRuns(before.front(), after.front(), minimumEffect);
    for (const RunMean &earlier : before) {
        for (const RunMean &later : after) {
            if (shift == 0 || shiftOfRuns(earlier, later, minimumEffect) != shift) {
                return unsure;
            }
        }
    }
    return {shift > 0 ? Verdict::Slower : Verdict::Faster, unsure.ratio, std::nullopt, true};
}

} // namespace

Judgement judge(std::span<const RunMean> before, std::span<const RunMean> after, double minimumEffect,
                std::size_t counters)
{
    if (before.empty() != after.empty()) {
        return {before.empty() ? Verdict::Added : Verdict::Removed};
    }
    if (before.empty() || meanOf(before) <= 0) {
        return {};
    }
    const double ratio = meanOf(after) / meanOf(before);
    const std::optional<Noise> noise = ratio > 0 ? noiseOfRatio(before, after) : std::nullopt;
    if (!noise) {
        return ratio > 0 ? judgeByDistribution(before, after, minimumEffect, {Verdict::Unsure, ratio})
                         : Judgement{Verdict::Unsure, ratio};
    }
    const RatioInterval interval = intervalAround(ratio, *noise, errorRate);
    const RatioInterval strict =
        intervalAround(ratio, *noise, errorRate / static_cast<double>(std::max<std::size_t>(counters, 1)));
    // One run cannot show how runs differ, so the whole minimum effect is kept in reserve for that.
    const double reserve = before.size() > 1 && after.size() > 1 ? minimumEffect / 2 : minimumEffect;

    Verdict verdict = Verdict::Unsure;
    if (ratio > 1 + minimumEffect && strict.low > 1 + reserve) {
        verdict = Verdict::Slower;
    } else if (ratio < 1 - minimumEffect && strict.high < 1 - reserve) {
        verdict = Verdict::Faster;
    } else if (interval.low >= 1 - minimumEffect && interval.high <= 1 + minimumEffect) {
        verdict = Verdict::Same;
    }
    const Judgement judgement{verdict, ratio, interval};
    return verdict == Verdict::Unsure ? judgeByDistribution(before, after, minimumEffect, judgement) : judgement;
}

} // namespace cyclesight
