#include "analysis/findings/findings.h"

#include "analysis/scheduling/longest_times.h"
#include "analysis/spans/periodicity.h"
#include "analysis/spans/span_search.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/health.h"
#include "analysis/stats/history.h"
#include "analysis/stats/shares.h"
#include "analysis/stats/trend.h"
#include "analysis/system/system.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace cyclesight {
namespace {

/// In a shorter time, start-up effects such as filling caches and buffers look like a trend.
constexpr Seconds shortestTrend(10);
constexpr double heavyPreemption = 0.25;
constexpr double costlyProbeShare = 0.05;

/// Keeps the first few findings of each kind and only counts the others, so that the list stays short.
class FindingList {
public:
    FindingList(const ClockRate &rate, std::size_t maxPerKind) : m_rate(rate), m_maxPerKind(maxPerKind) {}

    void addTrouble(Finding::Evidence evidence, const std::string &name, CounterId counter,
                    std::optional<Seconds> at = std::nullopt)
    {
        add(true, std::move(evidence), name, counter, at);
    }

    void addNote(Finding::Evidence evidence, const std::string &name, CounterId counter,
                 std::optional<Seconds> at = std::nullopt)
    {
        add(false, std::move(evidence), name, counter, at);
    }

    void add(const KernelFinding &found)
    {
        add(found.trouble, std::visit([](const auto &each) { return Finding::Evidence(each); }, found.evidence),
            found.name, found.task, found.during ? std::optional(found.during->middle()) : std::nullopt, found.during);
    }

    std::vector<Finding> sorted() const
    {
        std::vector<Finding> findings;
        for (const auto &[order, group] : m_groups) {
            findings.insert(findings.end(), group.kept.begin(), group.kept.end());
            if (group.leftOut != 0) {
                findings.push_back({finding::MoreOfSameKind{group.kept.size(), group.leftOut}, !order.first});
            }
        }
        return findings;
    }

private:
    struct OfOneKind {
        std::vector<Finding> kept;
        std::size_t leftOut = 0;
    };

    void add(bool trouble, Finding::Evidence evidence, const std::string &name, CounterId counter,
             std::optional<Seconds> at, std::optional<TimeRange> during = std::nullopt)
    {
        OfOneKind &group = m_groups[{!trouble, evidence.index()}];
        if (group.kept.size() == m_maxPerKind) {
            ++group.leftOut;
            return;
        }
        group.kept.push_back({std::move(evidence), trouble, name,
                              counter != noCounter ? std::optional(counter) : std::nullopt, at, m_rate, during});
    }

    ClockRate m_rate;
    std::size_t m_maxPerKind;
    std::map<std::pair<bool, std::size_t>, OfOneKind>
        m_groups; ///< By "not trouble" and kind, which is the list's order.
};

/// Whether two budgets cannot be checked for one and the same reason, so that one finding is enough.
bool haveSameObstacle(const BudgetResult &first, const BudgetResult &second)
{
    using enum BudgetResult::Obstacle;
    const bool ofWholeRun = first.obstacle == CyclesUnknown || first.obstacle == ClockRateUnknown;
    return first.obstacle == second.obstacle && (ofWholeRun || first.name == second.name);
}

void findBudgetsNotMet(FindingList &findings, std::span<const BudgetResult> results)
{
    const BudgetResult *previous = nullptr;
    for (const BudgetResult &result : results) {
        if (result.state == BudgetResult::State::Broken && result.figure != BudgetFigure::Max) {
            findings.addTrouble(finding::BudgetNotMet{result}, result.name, result.counter);
            previous = &result;
        } else if (result.state == BudgetResult::State::Unknown &&
                   (previous == nullptr || !haveSameObstacle(result, *previous))) {
            findings.addNote(finding::BudgetNotMet{result}, result.name, result.counter);
            previous = &result;
        }
    }
}

void findMisses(FindingList &findings, const Session &session, const Table &table, const CounterRow &whole)
{
    if (whole.periodicity.late != 0) {
        const TimeRange longest = whenReached(session, table.range, [&](const KernelState &kernel) {
            const auto found = kernel.periods.find(whole.id);
            return found != kernel.periods.end() ? found->second.max.count : 0.0;
        });
        const std::vector<KernelEvent> events =
            lateStartEvents(session, whole.id, {longest.from - longest.length(), longest.to});
        const auto latest = std::ranges::max_element(events, {}, &KernelEvent::lateBy);
        const std::optional<Span> span =
            latest == events.end() ? std::nullopt
                                   : adjacentSpan(session, whole.id, {.start = latest->at - table.rate.seconds({0.5})},
                                                  StepDirection::Later);
        findings.addTrouble(finding::StartedLate{whole.periodicity}, whole.name, whole.id,
                            span ? span->end : longest.to);
    }
    if (whole.misses.orZero() == 0) {
        return;
    }
    const CounterRow row = withoutLateStarts(whole);
    if (row.misses.orZero() != 0) {
        findings.addTrouble(finding::BudgetMissed{row.misses, row.max, row.mean, row.budget}, row.name, row.id,
                            row.maxAt);
    }
}

void findBottleneck(FindingList &findings, const Table &table, const CounterRow &row, double threshold)
{
    if (!isBottleneck(row, threshold)) {
        return;
    }
    const double halfShare = row.share.orZero() / 2;
    const Cycles time = row.self.value.value_or(row.total.orZero());
    const finding::Bottleneck bottleneck{
        .share = row.share,
        .savedPerCall = {time / (2 * static_cast<double>(row.calls.orZero())), row.share.estimated},
        .savedOfCpu = {halfShare, row.share.estimated},
        .savedOfMeasuredTime = {halfShare / table.measuredShare.orZero(), table.measuredShare.estimated}};
    findings.addNote(bottleneck, row.name, row.id);
}

void findDrift(FindingList &findings, const Table &table, const CounterRow &row)
{
    const Trend::Direction direction = row.trend.direction;
    const bool changes = direction == Trend::Direction::Rising || direction == Trend::Direction::Falling;
    if (changes && table.observed >= shortestTrend) {
        findings.addNote(finding::Drift{row.trend, table.range.length()}, row.name, row.id, table.range.to);
    }
}

void findPreemption(FindingList &findings, const Session &session, const Table &table, const CounterRow &row)
{
    if (!row.net.value || row.calls.orZero() < 10 || row.total.orZero() == Cycles{}) {
        return;
    }
    const double share = 1 - row.net.orZero() / row.total.orZero();
    if (share < heavyPreemption) {
        return;
    }
    const std::optional<Cycles> most = mostPreemptionOf(session, table, row.id);
    if (!most || *most / row.total.orZero() >= heavyPreemption) {
        const bool mayBeBlocked = most && (std::isinf(most->count) || *most * 1.05 < row.total.orZero() * share);
        findings.addNote(finding::Preempted{{share, row.total.estimated}, row.total, row.net, mayBeBlocked}, row.name,
                         row.id, row.maxAt);
    }
}

void findOpenSpan(FindingList &findings, const Session &session, const CounterRow &row)
{
    if (!row.openSince) {
        return;
    }
    finding::StillOpen open{*row.openSince, session.status().at - *row.openSince};
    if (row.budget && row.isOpenPast(*row.budget)) {
        open.budgetPassed = row.budget;
        findings.addTrouble(open, row.name, row.id, row.openSince);
    } else {
        findings.addNote(open, row.name, row.id, row.openSince);
    }
}

void findSilence(FindingList &findings, const Session &session, const Table &table)
{
    if (const std::optional<Silence> silence = silenceIn(session, selectionOf(session, {table.range}))) {
        const std::optional<LastActivity> last = lastActivityBefore(session, *silence);
        findings.addTrouble(finding::FellSilent{*silence, last}, last ? session.counter(last->counter).name : "",
                            last ? last->counter : noCounter, last && !last->open ? last->at : silence->time.from);
    }
}

void findCrashesAndKernelTrouble(FindingList &findings, const Session &session, const Table &table)
{
    for (const CrashReport &report : crashReportsIn(session, selectionOf(session, {table.range}))) {
        findings.addTrouble(report, report.crash.site.context, noCounter, report.crash.at);
    }
    for (const KernelFinding &found : findKernelTrouble(session, table)) {
        findings.add(found);
    }
}

void findLowStacks(FindingList &findings, const Table &table)
{
    for (const TaskRow &task : table.tasks) {
        if (task.stackFreeBytes && *task.stackFreeBytes < lowStackBytes) {
            findings.addTrouble(finding::LowStack{*task.stackFreeBytes}, task.name, task.id);
        }
    }
}

void findRisingHeap(FindingList &findings, const Session &session, const Table &table)
{
    const std::vector<CounterId> plotted = plottedCounters(session);
    if (plotted.empty() || session.counter(plotted.front()).kind != CounterKind::Heap || session.status().boots == 0) {
        return;
    }
    const CounterId heap = plotted.front();
    // A reboot empties the heap, so only the last boot can show a leak.
    const TimeRange range = table.range.clippedTo({session.boots().back().start, table.range.to});
    const std::vector<HistoryPoint> points = makeValueHistory(session, {&heap, 1}, range, 48).series.front().points;
    const Trend trend = trendOf(points);
    if (range.length() >= shortestTrend && trend.direction == Trend::Direction::Rising) {
        const auto bytes = [](Cycles number) { return static_cast<std::uint64_t>(std::max(number.count, 0.0)); };
        findings.addTrouble(finding::HeapRising{bytes(trend.first), bytes(trend.last), range.length()},
                            session.counter(heap).name, heap, points.back().at);
    }
}

void findCostlyProbe(FindingList &findings, const Session &session, const Table &table)
{
    const Health health = makeHealth(session, table);
    if (health.probeShare.orZero() <= costlyProbeShare || table.rows.empty()) {
        return;
    }
    const CounterRow &busiest =
        *std::ranges::max_element(table.rows, {}, [](const CounterRow &row) { return row.calls.orZero(); });
    findings.addNote(finding::CostlyProbe{health.probeShare, health.idlePollShare, health.costPerSpan, busiest.calls},
                     busiest.name, busiest.id, busiest.maxAt);
}

} // namespace

std::vector<Finding> makeFindings(const Session &session, const Table &table, double bottleneckShare,
                                  std::span<const BudgetResult> budgets, std::size_t maxPerKind)
{
    std::vector<const CounterRow *> rows;
    // Most of many rows have nothing to find, and need not be sorted.
    for (const CounterRow &row : table.rows) {
        if (row.misses.orZero() != 0 || isBottleneck(row, bottleneckShare) || row.detailed || row.openSince ||
            row.net != row.total) {
            rows.push_back(&row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [](const CounterRow *row) { return row->share.orZero(); });

    FindingList findings(table.rate, maxPerKind);
    findSilence(findings, session, table);
    findCrashesAndKernelTrouble(findings, session, table);
    findBudgetsNotMet(findings, budgets);
    for (const CounterRow *row : rows) {
        findMisses(findings, session, table, *row);
        findBottleneck(findings, table, *row, bottleneckShare);
        findDrift(findings, table, *row);
        findPreemption(findings, session, table, *row);
        findOpenSpan(findings, session, *row);
    }
    findLowStacks(findings, table);
    findRisingHeap(findings, session, table);
    findCostlyProbe(findings, session, table);
    return findings.sorted();
}

} // namespace cyclesight
