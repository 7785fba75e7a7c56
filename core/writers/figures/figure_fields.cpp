#include "writers/figures/figure_fields.h"

#include "text/comparison_text.h"

#include <array>

namespace cyclesight {
namespace {

Field countField(std::string name, const Figure<std::uint64_t> &count)
{
    return {std::move(name), count.value ? std::to_string(*count.value) : "", count.value && count.estimated};
}

} // namespace

Figure<double> inCycles(const Figure<Cycles> &time, const ClockRate &rate)
{
    return time.value && rate.cyclesKnown ? Figure<double>{time.value->count, time.estimated} : Figure<double>{};
}

Figure<double> inMicroseconds(const Figure<Cycles> &time, const ClockRate &rate)
{
    return time.value && rate.secondsKnown ? Figure<double>{rate.microseconds(*time.value), time.estimated}
                                           : Figure<double>{};
}

Fields counterFields(const CounterRow &row, const ClockRate &rate)
{
    Fields fields = {countField("calls", row.calls),
                     fieldOf("share", row.share),
                     {"spans_received", std::to_string(row.spansReceived)},
                     countField("budget_misses", row.misses)};
    const std::array<std::pair<std::string, Figure<Cycles>>, 8> times = {{{"total", row.total},
                                                                          {"net", row.net},
                                                                          {"self", row.self},
                                                                          {"mean", row.mean},
                                                                          {"min", row.min},
                                                                          {"max", row.max},
                                                                          {"p50", row.p50},
                                                                          {"p99", row.p99}}};
    for (const auto &[name, time] : times) {
        fields.push_back(fieldOf(name + "_us", inMicroseconds(time, rate)));
    }
    for (const auto &[name, time] : times) {
        fields.push_back(fieldOf(name + "_cycles", inCycles(time, rate)));
    }
    return fields;
}

Fields laterCounterFields(const CounterRow &row, const ClockRate &rate)
{
    constexpr std::array<std::string_view, 7> kinds{"code",     "interrupt", "task",   "thread",
                                                    "sequence", "stage",     "latency"};
    const auto moment = [&](Seconds at) {
        return rate.secondsKnown && row.covered.length() > Seconds{} ? Figure<double>{at.count()} : Figure<double>{};
    };
    return {fieldOf("p50_low_us", inMicroseconds(row.p50Bounds.low, rate)),
            fieldOf("p50_high_us", inMicroseconds(row.p50Bounds.high, rate)),
            fieldOf("p99_low_us", inMicroseconds(row.p99Bounds.low, rate)),
            fieldOf("p99_high_us", inMicroseconds(row.p99Bounds.high, rate)),
            wordField("kind", kinds.at(indexOf(row.kind))),
            fieldOf("open_us", inMicroseconds(row.openFor, rate)),
            fieldOf("covered_from_s", moment(row.covered.from)),
            fieldOf("covered_to_s", moment(row.covered.to)),
            fieldOf("period_mean_us", inMicroseconds(row.periodicity.period, rate)),
            fieldOf("period_min_us", inMicroseconds(row.periodicity.shortest, rate)),
            fieldOf("period_max_us", inMicroseconds(row.periodicity.longest, rate)),
            fieldOf("jitter_us", inMicroseconds(row.periodicity.jitter, rate))};
}

Fields taskFields(const TaskRow &task, const ClockRate &rate)
{
    const TaskWaits waits = task.waits.value_or(TaskWaits{});
    return {fieldOf("run_ticks", task.runTicks),
            fieldOf("share", task.share),
            {"stack_free_bytes", task.stackFreeBytes ? std::to_string(*task.stackFreeBytes) : ""},
            {"priority", task.priority ? std::to_string(*task.priority) : ""},
            countField("stack_bytes", {task.stackBytes}),
            fieldOf("ready_us", inMicroseconds(waits.ready, rate)),
            fieldOf("ready_max_us", inMicroseconds(waits.readyMax.time, rate)),
            fieldOf("blocked_us", inMicroseconds(waits.blocked, rate))};
}

Fields lockFields(const ObjectRow &lock, const ClockRate &rate)
{
    return {countField("takes", lock.uses),
            countField("contended", lock.contended),
            fieldOf("wait_max_us", inMicroseconds(lock.waitMax.time, rate)),
            fieldOf("hold_max_us", inMicroseconds(lock.holdMax.time, rate)),
            countField("inversions", lock.inversions),
            countField("failed_takes", lock.failures)};
}

Fields queueFields(const ObjectRow &queue, const ClockRate &rate)
{
    return {countField("length", {queue.latest.capacity}),
            countField("peak", {queue.latest.peak}),
            countField("sends", queue.uses),
            countField("contended", queue.contended),
            countField("failed_sends", queue.failures),
            fieldOf("wait_max_us", inMicroseconds(queue.waitMax.time, rate))};
}

Fields comparisonFields(const CounterComparison &comparison)
{
    // Two counters of one run are compared by their means alone, without a confidence interval.
    return {fieldOf("ratio", comparison.ratio), {"ratio_low"}, {"ratio_high"}};
}

Fields laterChangeFields(const CounterChange &change)
{
    const auto missesOf = [](const std::optional<CounterRow> &row) {
        return row && row->budget ? row->misses : Figure<std::uint64_t>{};
    };
    return {countField("misses_before", missesOf(change.before)), countField("misses_after", missesOf(change.after)),
            wordField("deadline_verdict", change.deadline ? verdictName(*change.deadline) : "")};
}

Fields changeFields(const CounterChange &change)
{
    const std::optional<RatioInterval> &interval = change.judgement.interval;
    const FigureChanges &changes = change.changes;
    return {fieldOf("ratio", {change.judgement.ratio, changes.mean.estimated}),
            {"ratio_low", interval ? numberText(interval->low) : ""},
            {"ratio_high", interval ? numberText(interval->high) : ""},
            fieldOf("mean_change", changes.mean),
            fieldOf("p50_change", changes.p50),
            fieldOf("p99_change", changes.p99),
            fieldOf("max_change", changes.max),
            fieldOf("share_change", changes.share)};
}

} // namespace cyclesight
