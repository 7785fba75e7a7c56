#include "analysis/compare/call_changes.h"

#include "analysis/compare/pooling.h"

#include <algorithm>
#include <map>

namespace cyclesight {
namespace {

struct CallTimes {
    Cycles sum;
    double runs = 0;
    bool estimated = false;

    Figure<Cycles> mean() const { return runs == 0 ? Figure<Cycles>{} : Figure<Cycles>{sum / runs, estimated}; }
};

std::map<std::uint64_t, CallTimes> callTimesByKey(const Runs &runs, const ClockRate &common)
{
    std::map<std::uint64_t, CallTimes> byKey;
    for (const auto &run : runs) {
        for (const CallNode &node : run->calls.nodes) {
            if (node.calls.orZero() != 0) {
                CallTimes &times = byKey[node.key];
                times.sum += node.total.orZero() * scaleTo(common, *run) / static_cast<double>(node.calls.orZero());
                times.runs += 1;
                times.estimated = times.estimated || node.total.estimated || node.calls.estimated;
            }
        }
    }
    return byKey;
}

bool hasAllSpans(const std::shared_ptr<const MeasuredRun> &run)
{
    return run->calls.spans >= run->calls.calls;
}

} // namespace

std::vector<CallChange> changesOfCalls(const RunComparison &comparison)
{
    std::map<std::uint64_t, CallTimes> before = callTimesByKey(comparison.before, comparison.rate);
    std::map<std::uint64_t, CallTimes> after = callTimesByKey(comparison.after, comparison.rate);
    std::map<std::string, const CounterChange *> counters;
    for (const CounterChange &counter : comparison.counters) {
        counters[counter.name] = &counter;
    }
    const bool knowsAllChains = std::ranges::all_of(comparison.before, hasAllSpans);

    std::vector<CallChange> changes;
    for (const CallNode &node : comparison.after.front()->calls.nodes) {
        CallChange &call = changes.emplace_back(CallChange{before[node.key].mean(), after[node.key].mean()});
        const auto counter = counters.find(node.name);
        if (node.kind != CallNode::Kind::Counter || counter == counters.end()) {
            continue;
        }
        const Verdict overall = counter->second->judgement.verdict;
        call.verdict = overall;
        if (call.before.orZero() > Cycles{} && call.after.value) {
            const double change = *call.after.value / call.before.orZero() - 1;
            call.change = {change, call.before.estimated || call.after.estimated};
            const bool disagrees = (overall == Verdict::Slower && change <= comparison.minimumEffect) ||
                                   (overall == Verdict::Faster && change >= -comparison.minimumEffect);
            call.verdict = disagrees ? Verdict::Unsure : overall;
        } else if (knowsAllChains && hasAllSpans(comparison.after.front()) && !call.before.value) {
            call.verdict = Verdict::Added;
        } else {
            // The chain's spans may just have been lost, so the change of the whole counter is shown instead.
            call.change = {counter->second->changes.mean.value, true};
        }
    }
    return changes;
}

} // namespace cyclesight
