#include "analysis/compare/levels.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cyclesight {
namespace {

constexpr std::size_t minSlices = 6;

/// How far the mean of a random walk lies from its start, if it has these steps. Second differences take out a ramp,
/// and their median the jumps between phases.
double driftOf(std::span<const double> logarithms)
{
    std::vector<double> bends;
    for (std::size_t index = 2; index < logarithms.size(); ++index) {
        bends.push_back(std::abs(logarithms[index] - 2 * logarithms[index - 1] + logarithms[index - 2]));
    }
    const auto middle = bends.begin() + std::ssize(bends) / 2;
    std::ranges::nth_element(bends, middle);
    constexpr double deviationPerMedian = 1.4826;
    const double step = *middle * deviationPerMedian / std::numbers::sqrt2;
    return step * std::sqrt(static_cast<double>(logarithms.size()) / 3);
}

double quantileOf(const Levels &levels, double fraction)
{
    const double place = fraction * static_cast<double>(levels.sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(double{levels.sorted[below]}, double{levels.sorted[std::min(below + 1, levels.sorted.size() - 1)]},
                     place - std::floor(place));
}

/// Whether `upper` has a whole phase above all of `lower`, or `lower` one below all of `upper`. The other run may have
/// one stray slice, as a slow first call makes.
bool hasPhaseApart(const Levels &lower, const Levels &upper, double offset, double distance)
{
    const auto phase = [](const Levels &levels) { return std::max<std::size_t>(levels.sorted.size() / 12, 3); };
    const auto strays = [](const Levels &levels) -> std::size_t { return levels.sorted.size() >= 16 ? 1 : 0; };
    const auto fromTop = [](const Levels &levels, std::size_t place) {
        return levels.sorted[levels.sorted.size() - 1 - place];
    };
    return fromTop(upper, phase(upper) - 1) + offset - fromTop(lower, strays(lower)) > distance ||
           upper.sorted[strays(upper)] + offset - lower.sorted[phase(lower) - 1] > distance;
}

bool liesAbove(const Levels &lower, const Levels &upper, double offset, double meanRatio, double minimumEffect)
{
    // No drift doubles a time, and a smaller change than the floor is for the test of the means to judge.
    constexpr double floor = 0.08;
    const double margin = std::clamp(3 * std::hypot(lower.drift, upper.drift), floor, std::numbers::ln2);
    double least = HUGE_VAL;
    constexpr int quantiles = 7;
    for (int index = 1; index <= quantiles; ++index) {
        // A phase may take a somewhat larger part of one run, so each level is set against a slightly lower one too.
        const double fraction = index / (quantiles + 1.0);
        const double level = quantileOf(upper, fraction) + offset;
        least = std::min(least, level - quantileOf(lower, fraction - 0.1));
    }
    const double effect = std::log1p(minimumEffect);
    const bool ends = quantileOf(upper, 0.1) + offset - quantileOf(lower, 0.1) > margin &&
                      quantileOf(upper, 0.85) + offset - quantileOf(lower, 0.85) > margin;
    if (ends && least > std::max(margin, effect) && meanRatio > 1 + minimumEffect) {
        return true;
    }
    const double large = std::max(1.2, 1 + 2 * minimumEffect);
    return least > -margin && meanRatio > large &&
           hasPhaseApart(lower, upper, offset, std::max(std::log(1.4), 1.5 * margin));
}

} // namespace

Levels levelsOf(std::span<const double> means)
{
    if (means.size() < minSlices || std::ranges::min(means) <= 0) {
        return {};
    }
    std::vector<double> logarithms;
    std::ranges::transform(means, std::back_inserter(logarithms), [](double mean) { return std::log(mean); });
    Levels levels{{logarithms.begin(), logarithms.end()}, driftOf(logarithms)};
    // Over short slices, jitter passes for drift. Over long ones, the jumps between phases do.
    constexpr std::size_t joined = 4;
    if (logarithms.size() >= 2 * joined * minSlices) {
        std::vector<double> coarse(logarithms.size() / joined);
        for (std::size_t index = 0; index < coarse.size() * joined; ++index) {
            coarse[index / joined] += logarithms[index] / joined;
        }
        levels.drift = std::min(levels.drift, driftOf(coarse));
    }
    std::ranges::sort(levels.sorted);
    return levels;
}

int shiftBetween(const Levels &before, const Levels &after, double offset, double meanRatio, double minimumEffect)
{
    if (before.sorted.empty() || after.sorted.empty()) {
        return 0;
    }
    return liesAbove(before, after, offset, meanRatio, minimumEffect)                              ? 1
           : liesAbove(after, before, -offset, 1 / meanRatio, minimumEffect / (1 - minimumEffect)) ? -1
                                                                                                   : 0;
}

} // namespace cyclesight
