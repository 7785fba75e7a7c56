#include "text/findings.h"

#include "analysis/stats/health.h"
#include "analysis/stats/shares.h"
#include "analysis/stats/trend.h"
#include "analysis/system/system.h"
#include "text/figure_text.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

using Findings = std::vector<Finding>;

/// Start-up effects, such as filling caches and buffers, pass for a trend in less.
constexpr Seconds shortestTrend(10);
constexpr double heavyPreemption = 0.25;
constexpr double costlyProbeShare = 0.05;

QString nameText(const CounterRow &row)
{
    return QString::fromStdString(row.name);
}

void findMisses(Findings &findings, const Table &table, const CounterRow &row)
{
    if (row.misses.orZero() == 0) {
        return;
    }
    const QString once = row.misses.estimated ? Phrases::tr("%1 missed its budget at least once")
                                              : Phrases::tr("%1 missed its budget once");
    const QString title = row.misses.orZero() == 1
                              ? once.arg(nameText(row))
                              : Phrases::tr("%1 missed its budget %2 times").arg(nameText(row), countText(row.misses));
    QString detail = Phrases::tr("Its longest call took %1, and its mean is %2.")
                         .arg(durationText(row.max, table.rate), durationText(row.mean, table.rate));
    if (row.budget) {
        detail += u' ' + Phrases::tr("The budget is %1.").arg(durationText({row.budget}, table.rate));
    }
    findings.push_back({Finding::Kind::BudgetMissed, true, title, detail, row.id, row.maxAt});
}

void findBottleneck(Findings &findings, const Table &table, const CounterRow &row, double threshold)
{
    if (!isBottleneck(row, threshold)) {
        return;
    }
    const double freed = row.share.orZero() / 2;
    const Cycles saved = row.self.value.value_or(row.total.orZero()) / (2 * static_cast<double>(row.calls.orZero()));
    const bool estimated = row.share.estimated;
    findings.push_back(
        {Finding::Kind::Bottleneck, false,
         Phrases::tr("%1 takes %2 of the CPU").arg(nameText(row), shareText(row.share)),
         Phrases::tr("Halving it would save %1 a call, free %2 of the CPU and cut the measured work by %3.")
             .arg(durationText({saved, estimated}, table.rate), shareText({freed, estimated}),
                  shareText({freed / table.measuredShare.orZero(), table.measuredShare.estimated})),
         row.id});
}

void findDrift(Findings &findings, const Table &table, const CounterRow &row)
{
    const bool rising = row.trend.direction == Trend::Direction::Rising;
    if ((!rising && row.trend.direction != Trend::Direction::Falling) || table.observed < shortestTrend) {
        return;
    }
    findings.push_back(
        {Finding::Kind::Drift, false,
         (rising ? Phrases::tr("%1 is getting slower") : Phrases::tr("%1 is getting faster")).arg(nameText(row)),
         Phrases::tr("Its mean went from about %1 to about %2 in %3.")
             .arg(durationText({row.trend.first}, table.rate), durationText({row.trend.last}, table.rate),
                  secondsText(table.range.length())),
         row.id, table.range.to});
}

void findPreemption(Findings &findings, const Table &table, const CounterRow &row)
{
    if (!row.net.value || row.calls.orZero() < 10 || row.total.orZero() == Cycles{}) {
        return;
    }
    const Figure<double> taken{1 - row.net.orZero() / row.total.orZero(), row.total.estimated};
    if (taken.value >= heavyPreemption) {
        findings.push_back({Finding::Kind::Preempted, false,
                            Phrases::tr("%1 is preempted for %2 of its time").arg(nameText(row), shareText(taken)),
                            Phrases::tr("Of %1 elapsed it ran for %2. Interrupts or other tasks took the rest.")
                                .arg(durationText(row.total, table.rate), durationText(row.net, table.rate)),
                            row.id, row.maxAt});
    }
}

void findOpenSpan(Findings &findings, const Session &session, const CounterRow &row)
{
    if (row.openSince) {
        findings.push_back({Finding::Kind::StillOpen, false, Phrases::tr("%1 is still open").arg(nameText(row)),
                            Phrases::tr("It started at %1 and has run for %2. A span counts only once it stops.")
                                .arg(momentText(*row.openSince), secondsText(session.extent().to - *row.openSince)),
                            row.id, row.openSince});
    }
}

void findLowStacks(Findings &findings, const Table &table)
{
    for (const TaskRow &task : table.tasks) {
        if (task.stackFreeBytes && *task.stackFreeBytes < lowStackBytes) {
            findings.push_back(
                {Finding::Kind::LowStack, true,
                 Phrases::tr("%1 is nearly out of stack").arg(QString::fromStdString(task.name)),
                 Phrases::tr("At its deepest it had %1 bytes left. An interrupt's frame alone can take over 100.")
                     .arg(*task.stackFreeBytes),
                 task.id});
        }
    }
}

void findRisingHeap(Findings &findings, const Session &session, const Table &table)
{
    const auto counters = std::span(session.catalog().counters).first(session.counterCount());
    const auto heap = std::ranges::find(counters, CounterKind::Heap, &Counter::kind);
    if (heap == counters.end() || session.status().boots == 0) {
        return;
    }
    const auto id = static_cast<CounterId>(heap - counters.begin());
    // A reboot empties the heap, so only the last boot can show a leak.
    const TimeRange range = table.range.clippedTo({session.boots().back().start, table.range.to});
    const std::vector<HistoryPoint> points = makeValueHistory(session, {&id, 1}, range, 48).series.front().points;
    const Trend trend = trendOf(points);
    if (range.length() >= shortestTrend && trend.direction == Trend::Direction::Rising) {
        const auto bytes = [](Cycles number) { return countText({static_cast<std::uint64_t>(number.count)}); };
        findings.push_back({Finding::Kind::HeapRising, true, Phrases::tr("Heap use keeps rising"),
                            Phrases::tr("It grew from about %1 to about %2 bytes in %3, as a leak would.")
                                .arg(bytes(trend.first), bytes(trend.last), secondsText(range.length())),
                            id, points.back().at});
    }
}

void findCostlyProbe(Findings &findings, const Session &session, const Table &table)
{
    const Health health = makeHealth(session, table);
    if (health.probeShare.orZero() <= costlyProbeShare || table.rows.empty()) {
        return;
    }
    const CounterRow &busiest =
        *std::ranges::max_element(table.rows, {}, [](const CounterRow &row) { return row.calls.orZero(); });
    findings.push_back(
        {Finding::Kind::CostlyProbe, false,
         Phrases::tr("The probe takes %1 of the CPU").arg(shareText(health.probeShare)),
         Phrases::tr("A start and stop cost %1, and %2 alone ran %3 times. Measure around its loop instead, or build "
                     "with PERF_SPANS=0.")
             .arg(durationText({health.costPerSpan}, table.rate), nameText(busiest), countText(busiest.calls)),
         busiest.id, busiest.maxAt});
}

} // namespace

std::vector<Finding> makeFindings(const Session &session, const Table &table, double bottleneckShare)
{
    std::vector<const CounterRow *> rows;
    for (const CounterRow &row : table.rows) {
        rows.push_back(&row);
    }
    std::ranges::stable_sort(rows, std::greater(), [](const CounterRow *row) { return row->share.orZero(); });

    Findings findings;
    for (const CounterRow *row : rows) {
        findMisses(findings, table, *row);
        findBottleneck(findings, table, *row, bottleneckShare);
        findDrift(findings, table, *row);
        findPreemption(findings, table, *row);
        findOpenSpan(findings, session, *row);
    }
    findLowStacks(findings, table);
    findRisingHeap(findings, session, table);
    findCostlyProbe(findings, session, table);
    std::ranges::stable_sort(findings, {},
                             [](const Finding &finding) { return std::pair(!finding.trouble, finding.kind); });
    return findings;
}

} // namespace cyclesight
