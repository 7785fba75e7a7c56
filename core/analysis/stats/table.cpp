#include "analysis/stats/table.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/figure_sum.h"
#include "analysis/stats/range_totals.h"
#include "analysis/stats/trend.h"

namespace cyclesight {
namespace {

/// A counter's totals in a scope, and how far to trust them.
struct Evidence {
    Totals totals;
    bool sumsEstimated = false;
    bool extremesEstimated = false;
    Seconds coreTime{};
};

std::vector<Evidence> gatherEvidence(const Session &session, const Scope &scope, const Accumulator &spans,
                                     Seconds coreTime)
{
    const TimeRange selection = selectionOf(session, scope);
    const bool whole = selection == TimeRange::always();
    const Accumulator reports = accumulateReports(session, selection);
    const std::vector<std::uint64_t> reportedCalls = countCalls(session).reported;
    const bool hasEverySpan = !session.capabilities().totals;
    std::vector<Evidence> all(session.counterCount());
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        const bool reported = reportedCalls[index] != 0;
        const Totals &totals = (reported ? reports : spans)[CounterId{index}].totals;
        // Spans without a report are those of a capture that ended early, and some may be missing.
        const bool sums =
            (totals.qualityFlags & Totals::Sums) != 0 || (!reported && totals.calls != 0 && !hasEverySpan);
        const int doubt = !whole ? Totals::ExtremesOfPart : scope.sinceBoot ? 0 : Totals::ExtremesOfWhole;
        all[index] = {totals, sums, sums || (totals.qualityFlags & doubt) != 0, coreTime};
    }
    const std::vector<TotalsBeforeAttach> &totalsBeforeAttach = session.catalog().totalsBeforeAttach;
    for (const TotalsBeforeAttach &beforeAttach :
         std::span(totalsBeforeAttach)
             .first(std::min<std::size_t>(totalsBeforeAttach.size(), session.status().totalsBeforeAttach))) {
        Evidence &evidence = all.at(indexOf(beforeAttach.counter));
        if (scope.sinceBoot && selection.contains(beforeAttach.wait.from)) {
            evidence.totals.add(beforeAttach.totals);
        } else {
            evidence.coreTime -= beforeAttach.wait.clippedTo(selection).length();
        }
    }
    return all;
}

Figure<double> shareOf(Cycles time, const Evidence &evidence, const ClockRate &rate)
{
    if (evidence.coreTime <= Seconds{} || !rate.secondsKnown) {
        return {};
    }
    // A span counts where it ends, so a long one can overfill a short range.
    const double share = rate.seconds(time) / evidence.coreTime;
    return {std::min(share, 1.0), evidence.sumsEstimated || share > 1 + 1e-9};
}

void addDistribution(CounterRow &row, const Accumulator::Entry &spans, const Evidence &evidence)
{
    const Totals &totals = evidence.totals;
    const Histogram histogram = unbiasedHistogram(spans, totals.calls);
    const auto [p50, p99] = percentilesOf(histogram, spans.totals, totals, evidence.extremesEstimated);
    row.p50 = p50;
    row.p99 = p99;
    if (p50.value && !p50.estimated) {
        row.deviation = {Cycles{}};
    } else if (histogram.count() > 1) {
        row.deviation = {histogram.deviation(), histogram.count() != totals.calls};
    }
    if (row.deviation.value && totals.calls > 1) {
        const Cycles mean = row.mean.orZero();
        row.variation = {mean > Cycles{} ? *row.deviation.value / mean : 0, row.deviation.estimated};
        row.stability = stabilityOf(row.variation.orZero());
    }
}

void addBoardState(CounterRow &row, const Session &session)
{
    const CounterState state = session.stateOf(row.id);
    row.enabled = state.enabled;
    if (state.budget > Cycles{}) {
        row.budget = state.budget;
    }
    constexpr double eventCounterWrap = 256;
    if (state.eventCalls != 0 && row.max.orZero().count < eventCounterWrap) {
        std::ranges::transform(state.events, row.events.emplace().begin(), [&](std::uint64_t sum) {
            return static_cast<double>(sum) / static_cast<double>(state.eventCalls);
        });
    }
    const std::vector<OpenSpan> &open = session.status().board->openSpans;
    if (const auto found = std::ranges::find(open, row.id, &OpenSpan::counter); found != open.end()) {
        row.openSince = found->start;
    }
}

/// What was timed while the clock stood still is too short, and 0 if it never ran.
void markTimesEstimated(CounterRow &row)
{
    const bool neverRan = row.max.orZero() == Cycles{};
    const auto doubt = [&](auto &figure) {
        figure = {neverRan ? std::nullopt : figure.value, !neverRan && figure.value};
    };
    for (Figure<Cycles> *time :
         {&row.total, &row.net, &row.self, &row.mean, &row.min, &row.max, &row.p50, &row.p99, &row.deviation}) {
        doubt(*time);
    }
    doubt(row.share);
    doubt(row.variation);
    row.stability = Stability::Unknown;
}

CounterRow makeRow(const Session &session, CounterId id, const Evidence &evidence, const Accumulator::Entry &spans)
{
    const Counter &counter = session.counter(id);
    const Totals &totals = evidence.totals;
    const bool estimated = evidence.sumsEstimated || (totals.qualityFlags & Totals::Times) != 0;
    CounterRow row{.id = id,
                   .name = counter.name,
                   .kind = counter.kind,
                   .calls = {totals.calls, evidence.sumsEstimated},
                   .misses = {totals.misses, evidence.sumsEstimated},
                   // Spans run a little ahead of the report that will count them.
                   .spansReceived = std::min(spans.totals.calls, totals.calls),
                   .coreTime = evidence.coreTime,
                   .total = {totals.total, estimated}};
    if (ownsTime(counter.kind) && !session.capabilities().nesting) {
        // A printed total includes whatever was nested in it.
        row.share = {shareOf(totals.self, evidence, session.rate()).value, true};
    } else if (ownsTime(counter.kind)) {
        row.net = {totals.net, estimated};
        row.self = {totals.self, estimated};
        row.share = shareOf(totals.self, evidence, session.rate());
    }
    if (totals.calls != 0) {
        row.mean = {totals.sum / static_cast<double>(totals.calls), estimated};
        row.min = {totals.min, evidence.extremesEstimated};
        row.max = {totals.max, evidence.extremesEstimated};
        row.maxAt = spans.totals.calls != 0 && spans.totals.max == totals.max ? spans.totals.maxAt : totals.maxAt;
        addDistribution(row, spans, evidence);
    }
    addBoardState(row, session);
    if (session.status().board->clockStuck) {
        markTimesEstimated(row);
    }
    return row;
}

void addCourse(Table &table, const Session &session)
{
    constexpr std::size_t sparklinePoints = 48;
    std::vector<CounterId> counters;
    std::ranges::transform(table.rows, std::back_inserter(counters), &CounterRow::id);
    History history = makeHistory(session, counters, table.range, sparklinePoints - 2);
    for (std::size_t index = 0; index < table.rows.size(); ++index) {
        std::vector<HistoryPoint> &points = history.series[index].points;
        std::erase_if(points, [&](const HistoryPoint &point) {
            return point.at < table.range.from || point.at > table.range.to;
        });
        table.rows[index].trend = trendOf(points);
        std::ranges::transform(points, std::back_inserter(table.rows[index].sparkline), &HistoryPoint::mean);
    }
}

void addTasks(Table &table, const Session &session, const std::vector<Evidence> &evidence)
{
    const bool printed = !session.capabilities().taskTimes;
    const bool oneClock = printed ? session.status().boots == 1 : table.rate.cyclesKnown;
    Cycles allRuns;
    for (std::uint32_t index = 0; index < evidence.size(); ++index) {
        const CounterId id{index};
        if (session.counter(id).kind != CounterKind::Task) {
            continue;
        }
        const CounterState state = session.stateOf(id);
        const Cycles run = evidence[index].totals.net;
        const bool estimated =
            evidence[index].sumsEstimated || (evidence[index].totals.qualityFlags & Totals::Times) != 0;
        table.tasks.push_back({id,
                               session.counter(id).name,
                               {run, estimated},
                               shareOf(run, evidence[index], table.rate),
                               state.stackFreeBytes >= 0 ? std::optional(state.stackFreeBytes) : std::nullopt,
                               state.idleTask,
                               {oneClock ? std::optional(run.count) : std::nullopt, estimated}});
        allRuns += run;
    }
    for (TaskRow &task : table.tasks) {
        if (printed) {
            // Its clock is unnamed, and the tasks that were deleted are missing from the sum.
            task.share = {allRuns > Cycles{} ? std::optional(task.run.orZero() / allRuns) : std::nullopt, true};
            task.run = {};
        }
        table.idleShare += task.idle ? task.share : Figure<double>{};
    }
}

} // namespace

const CounterRow *Table::find(CounterId id) const
{
    const auto found = std::ranges::lower_bound(rows, id, {}, &CounterRow::id);
    return found != rows.end() && found->id == id ? &*found : nullptr;
}

Table makeTable(const Session &session, const Scope &scope, const std::optional<Detail> & /*detail*/)
{
    const TimeRange selection = selectionOf(session, scope);
    const Coverage coverage = coverageOf(session, scope);
    const Accumulator spans = accumulateSpans(session, selection);
    const std::vector<Evidence> evidence = gatherEvidence(session, scope, spans, coverage.coreTime);

    Table table{session.rate(), selection.clippedTo(session.extent()), coverage.observed};
    for (std::uint32_t index = 0; index < evidence.size(); ++index) {
        const CounterId id{index};
        const Counter &counter = session.counter(id);
        if (isTimed(counter.kind)) {
            const CounterRow &row = table.rows.emplace_back(makeRow(session, id, evidence[index], spans[id]));
            table.measuredShare += row.share;
            table.calls += row.calls.orZero();
            table.spansLost += row.calls.orZero() - row.spansReceived;
            table.misses += {row.misses.value, row.misses.estimated && row.budget};
            table.exact = table.exact && !row.total.estimated && !row.max.estimated;
        }
    }
    addTasks(table, session, evidence);
    addCourse(table, session);
    return table;
}

std::string moduleOf(std::string_view name)
{
    const std::size_t slash = name.rfind('/');
    return std::string(name.substr(0, slash == std::string_view::npos ? 0 : slash));
}

std::vector<ModuleRow> groupByModule(const Table &table)
{
    std::vector<ModuleRow> modules;
    std::map<std::string, std::size_t> places;
    for (const CounterRow &row : table.rows) {
        const auto [place, added] = places.try_emplace(moduleOf(row.name), modules.size());
        if (added) {
            modules.push_back({place->first});
        }
        ModuleRow &sum = modules[place->second];
        sum.calls += row.calls;
        sum.misses += row.misses;
        sum.self += row.self;
        sum.share += row.share;
    }
    return modules;
}

} // namespace cyclesight
