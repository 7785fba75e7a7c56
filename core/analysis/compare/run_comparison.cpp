#include "analysis/compare/run_comparison.h"

#include "analysis/compare/pooling.h"
#include "analysis/compare/run_differences.h"
#include "analysis/stats/distribution.h"
#include "text/phrases.h"

#include <set>

namespace cyclesight {
namespace {

Figure<double> relativeChange(const Figure<Cycles> &before, const Figure<Cycles> &after)
{
    if (!before.value || !after.value || *before.value <= Cycles{}) {
        return {};
    }
    return {*after.value / *before.value - 1, before.estimated || after.estimated};
}

FigureChanges changesBetween(const CounterRow &before, const CounterRow &after)
{
    FigureChanges changes{relativeChange(before.mean, after.mean), relativeChange(before.p50, after.p50),
                          relativeChange(before.p99, after.p99), relativeChange(before.max, after.max)};
    if (before.share.value && after.share.value) {
        changes.share = {*after.share.value - *before.share.value, before.share.estimated || after.share.estimated};
    }
    return changes;
}

QString firstFlawIn(const Runs &runs)
{
    for (const auto &run : runs) {
        if (const QString flaw = whyUnusable(*run); !flaw.isEmpty()) {
            return Phrases::tr("%1: %2").arg(run->title, flaw);
        }
    }
    return {};
}

void judgeCounters(RunComparison &comparison)
{
    Appearances before = appearancesIn(comparison.before, comparison.rate);
    Appearances after = appearancesIn(comparison.after, comparison.rate);
    std::set<std::string> names;
    std::size_t shared = 0;
    for (const auto &entry : before) {
        names.insert(entry.first);
        shared += after.count(entry.first);
    }
    for (const auto &entry : after) {
        names.insert(entry.first);
    }
    for (const std::string &name : names) {
        CounterChange change{.name = name, .before = pooledRow(before[name]), .after = pooledRow(after[name])};
        change.judgement = judge(meansOf(before[name]), meansOf(after[name]), comparison.minimumEffect, shared);
        if (change.after && after[name].front().run == comparison.after.front().get()) {
            change.counter = change.after->id;
        }
        if (change.before && change.after) {
            change.changes = changesBetween(*change.before, *change.after);
        }
        if (change.before && change.after && !comparison.obstacle.isEmpty()) {
            change.judgement = {Verdict::Unsure, change.judgement.ratio};
        }
        comparison.counters.push_back(std::move(change));
    }
    const auto hasInterval = [](const CounterChange &change) { return change.judgement.interval.has_value(); };
    if (comparison.obstacle.isEmpty() && std::ranges::none_of(comparison.counters, hasInterval)) {
        comparison.obstacle = shared == 0 ? Phrases::tr("The two sides have no counter in common.")
                                          : Phrases::tr("There is too little data to judge any counter. Record for "
                                                        "longer, or give several runs a side.");
    }
}

} // namespace

const CounterChange *RunComparison::find(std::string_view name) const
{
    const auto found = std::ranges::find(counters, name, &CounterChange::name);
    return found != counters.end() ? &*found : nullptr;
}

std::size_t RunComparison::count(Verdict verdict) const
{
    return static_cast<std::size_t>(std::ranges::count_if(
        counters, [verdict](const CounterChange &change) { return change.judgement.verdict == verdict; }));
}

RunComparison compareRuns(Runs before, Runs after, double minimumEffect)
{
    Runs all = before;
    all.insert(all.end(), after.begin(), after.end());
    RunComparison comparison{.before = std::move(before),
                             .after = std::move(after),
                             .minimumEffect = minimumEffect,
                             .rate = commonRate(all),
                             .warnings = warningsAcross(all),
                             .obstacle = firstFlawIn(all)};
    judgeCounters(comparison);
    std::ranges::stable_sort(comparison.counters, {}, [](const CounterChange &change) {
        const bool unjudged = change.judgement.verdict >= Verdict::Unsure && !change.judgement.interval;
        return std::tuple(unjudged, change.judgement.verdict, -std::abs(change.changes.mean.orZero()));
    });
    return comparison;
}

Distribution overlaidHistograms(const RunComparison &comparison, std::string_view name, int maxBins)
{
    const std::array histograms{pooledHistogram(appearancesIn(comparison.before, comparison.rate)[std::string(name)]),
                                pooledHistogram(appearancesIn(comparison.after, comparison.rate)[std::string(name)])};
    Distribution histogram = distributionOf(histograms, comparison.rate, maxBins);
    if (const CounterChange *change = comparison.find(name)) {
        const std::array rows{change->before.value_or(CounterRow{}), change->after.value_or(CounterRow{})};
        for (std::size_t side = 0; side < rows.size(); ++side) {
            histogram.series[side].p50 = rows[side].p50;
            histogram.series[side].p99 = rows[side].p99;
        }
    }
    return histogram;
}

} // namespace cyclesight
