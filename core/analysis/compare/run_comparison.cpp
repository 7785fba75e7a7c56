#include "analysis/compare/run_comparison.h"

#include "analysis/compare/pooling.h"
#include "analysis/stats/distribution.h"
#include "analysis/stats/figure_sum.h"
#include "analysis/stats/shares.h"
#include "model/cancellation.h"

#include <algorithm>
#include <cmath>
#include <map>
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

std::uint64_t valueOfSetting(warning::SettingDiffers::Setting setting, const record::DeviceInfo &probe)
{
    using enum warning::SettingDiffers::Setting;
    switch (setting) {
    case ClockRate:
        return probe.countsCycles && probe.rateKnown ? probe.clockHz : 0;
    case Clock:
        return static_cast<std::uint64_t>(probe.clock);
    case SendsSpans:
        return probe.sendsSpans ? 1 : 0;
    case MaxCounters:
        break;
    }
    return probe.maxCounters;
}

void warnOfSetting(std::vector<Warning> &warnings, const Runs &runs, warning::SettingDiffers::Setting setting)
{
    warning::SettingDiffers difference{setting};
    std::set<std::uint64_t> seen;
    for (const auto &run : runs) {
        for (const Boot &boot : run->session.boots()) {
            const std::uint64_t value = valueOfSetting(setting, boot.probe);
            const bool inScope = boot.end >= run->table.range.from && boot.start <= run->table.range.to;
            if (inScope && seen.insert(value).second) {
                difference.values.push_back({run->title, value});
            }
        }
    }
    if (seen.size() > 1) {
        warnings.push_back({std::move(difference)});
    }
}

/// The probe's measurement of its own cost varies, most of all on a desktop, so only a clear difference counts.
void warnOfProbeCost(std::vector<Warning> &warnings, const Runs &runs)
{
    std::map<record::Ticks, std::string> runByCost;
    for (const auto &run : runs) {
        const std::vector<Boot> boots = run->session.boots();
        if (!boots.empty() && boots.back().probe.costPerSpan != 0 &&
            boots.back().probe.clock != record::ClockKind::Desktop) {
            runByCost.emplace(boots.back().probe.costPerSpan, run->title);
        }
    }
    if (runByCost.empty()) {
        return;
    }
    const auto &[lowest, runOfLowest] = *runByCost.begin();
    const auto &[highest, runOfHighest] = *runByCost.rbegin();
    if (highest > lowest + lowest / 4 + 2) {
        warnings.push_back({warning::ProbeCostDiffers{{runOfLowest, lowest}, {runOfHighest, highest}}});
    }
}

bool affectsMeans(const Warning &own)
{
    if (const auto *recorded = std::get_if<warning::RecordedNote>(&own.evidence)) {
        return recorded->note.kind != record::Note::Kind::LogTextMissing;
    }
    return own.trouble || own.is<warning::Rebooted>() || own.is<warning::NamesMissing>() ||
           own.is<warning::ReportTimesMissing>();
}

std::vector<Warning> warningsAcross(const Runs &runs)
{
    using Setting = warning::SettingDiffers::Setting;
    std::vector<Warning> warnings;
    for (const Setting setting : {Setting::ClockRate, Setting::Clock, Setting::SendsSpans, Setting::MaxCounters}) {
        warnOfSetting(warnings, runs, setting);
    }
    warnOfProbeCost(warnings, runs);
    for (const auto &run : runs) {
        for (const Warning &own : run->warnings) {
            // Two ranges of one session have the same title, and most warnings in common.
            const Warning titled{own.evidence, own.trouble, run->title};
            if (affectsMeans(own) && std::ranges::find(warnings, titled) == warnings.end()) {
                warnings.push_back(titled);
            }
        }
    }
    return warnings;
}

std::optional<RunProblem> firstProblemIn(const Runs &runs)
{
    for (const auto &run : runs) {
        if (std::optional<RunProblem> problem = whyUnusable(*run)) {
            return problem;
        }
    }
    return std::nullopt;
}

void judgeCounters(RunComparison &comparison)
{
    CountersInRuns before = countersIn(comparison.before, comparison.rate);
    CountersInRuns after = countersIn(comparison.after, comparison.rate);
    std::set<std::string_view> names;
    std::size_t shared = 0;
    for (const auto &entry : before) {
        names.insert(entry.first);
        shared += after.count(entry.first);
    }
    for (const auto &entry : after) {
        names.insert(entry.first);
    }
    comparison.counters.reserve(names.size());
    for (const std::string_view name : names) {
        throwIfCancelled();
        CounterChange change{
            .name = std::string(name), .before = pooledRow(before[name]), .after = pooledRow(after[name])};
        change.judgement = judge(meansOf(before[name]), meansOf(after[name]), comparison.minimumEffect, shared);
        if (change.after && after[name].front().run == comparison.after.front().get()) {
            change.counter = change.after->id;
        }
        if (change.before && change.after) {
            change.changes = changesBetween(*change.before, *change.after);
            change.deadline = judgeDeadline(*change.before, *change.after);
        }
        if (change.before && change.after && comparison.problem) {
            change.judgement = {Verdict::Unsure, change.judgement.ratio};
            change.deadline = change.deadline ? std::optional(DeadlineVerdict::Unsure) : std::nullopt;
        }
        comparison.counters.push_back(std::move(change));
    }
    const auto isJudged = [](const CounterChange &change) {
        return change.judgement.hasEvidence() || change.deadline == DeadlineVerdict::Worse;
    };
    if (!comparison.problem && std::ranges::none_of(comparison.counters, isJudged)) {
        comparison.problem =
            shared == 0 ? RunProblem{RunProblem::NoCommonCounter{}} : RunProblem{RunProblem::TooLittleData{}};
    }
}

void compareShares(RunComparison &comparison, const Runs &all)
{
    comparison.loadIncludesUnmeasured =
        std::ranges::all_of(all, [](const auto &run) { return run->table.idleShare.value.has_value(); });
    std::map<std::string, ShareChange> tasks;
    for (const auto &[runs, side] :
         {std::pair(&comparison.before, &ShareChange::before), std::pair(&comparison.after, &ShareChange::after)}) {
        const auto part = [count = static_cast<double>(runs->size())](const Figure<double> &share) {
            return share.value ? Figure<double>{*share.value / count, share.estimated} : share;
        };
        for (const auto &run : *runs) {
            const Table &table = run->table;
            comparison.load.*side +=
                part(comparison.loadIncludesUnmeasured ? makeHeadline(table).load : table.measuredShare);
            for (const TaskRow &task : table.tasks) {
                if (!task.idle) {
                    tasks.try_emplace(task.name, ShareChange{task.name}).first->second.*side += part(task.share);
                }
            }
        }
    }
    for (const auto &[name, task] : tasks) {
        comparison.tasks.push_back(task);
    }
    std::ranges::stable_sort(comparison.tasks, std::greater(), [](const ShareChange &task) {
        return std::abs(task.after.orZero() - task.before.orZero());
    });
}

/// Lowest first: changed deadlines, what got slower or is new and large, what got faster or is gone, and the rest.
int placeOf(const CounterChange &change)
{
    const Verdict verdict = change.judgement.verdict;
    if (change.deadline == DeadlineVerdict::Worse || change.deadline == DeadlineVerdict::Better) {
        return change.deadline == DeadlineVerdict::Worse ? 0 : 1;
    }
    if (verdict <= Verdict::Faster || change.isLargeAndOneSided()) {
        return verdict == Verdict::Slower || verdict == Verdict::Added ? 2 : 3;
    }
    const int unjudged = change.judgement.hasEvidence() ? 0 : 10;
    return 4 + unjudged + static_cast<int>(verdict);
}

/// The change in its share of the CPU, in steps of one point. Smaller ones are too noisy to sort by.
double weightOf(const CounterChange &change)
{
    const auto shareOf = [](const std::optional<CounterRow> &row) { return row ? row->share.orZero() : 0; };
    return placeOf(change) <= 3 ? std::floor(100 * std::abs(shareOf(change.after) - shareOf(change.before))) : 0;
}

} // namespace

bool CounterChange::isLargeAndOneSided() const
{
    constexpr double largeShare = 0.02;
    const std::optional<CounterRow> &row = before ? before : after;
    return before.has_value() != after.has_value() && row->share.orZero() >= largeShare;
}

std::size_t RunComparison::count(DeadlineVerdict verdict) const
{
    return static_cast<std::size_t>(std::ranges::count(counters, verdict, &CounterChange::deadline));
}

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
    RunComparison comparison{.before = std::move(before), .after = std::move(after), .minimumEffect = minimumEffect};
    const std::optional<ClockRate> rate = commonRate(all);
    if (!rate) {
        comparison.problem = RunProblem{RunProblem::NoCommonUnit{}};
        return comparison;
    }
    comparison.rate = *rate;
    comparison.warnings = warningsAcross(all);
    comparison.problem = firstProblemIn(all);
    judgeCounters(comparison);
    compareShares(comparison, all);
    std::ranges::sort(comparison.counters, {}, [](const CounterChange &change) {
        return std::tuple(placeOf(change), -weightOf(change), -std::abs(change.changes.mean.orZero()),
                          std::string_view(change.name));
    });
    return comparison;
}

Distribution overlaidHistograms(const RunComparison &comparison, std::string_view name, int maxBins)
{
    const std::array histograms{pooledHistogram(countersIn(comparison.before, comparison.rate, name)[name]),
                                pooledHistogram(countersIn(comparison.after, comparison.rate, name)[name])};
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
