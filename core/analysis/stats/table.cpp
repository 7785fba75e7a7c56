#include "analysis/stats/table.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/evidence.h"
#include "analysis/stats/figure_sum.h"
#include "analysis/stats/kernel_rows.h"
#include "analysis/stats/percentiles.h"
#include "analysis/stats/periods.h"
#include "analysis/stats/printed_rows.h"
#include "analysis/stats/range_totals.h"
#include "analysis/stats/trend.h"

namespace cyclesight {
namespace {

Figure<double> shareOf(Cycles time, const CounterEvidence &evidence, const ClockRate &rate)
{
    if (evidence.coverage.coreTime <= Seconds{} || !rate.secondsKnown) {
        return {};
    }
    // A span counts where it ends, so a long one can overfill a short range.
    const double share = rate.seconds(time) / evidence.coverage.coreTime;
    return {std::min(share, 1.0), evidence.sumsEstimated || share > 1 + 1e-9};
}

CertainBounds certainBoundsOf(const CounterEvidence &evidence, const ClockRate &rate)
{
    static const EdgeCalls none;
    const EdgeCalls &edges = evidence.edges ? *evidence.edges : none;
    const Totals &totals = evidence.totals;
    const Totals &cut = edges.cut;
    const Totals &later = edges.arrivedLater;
    const auto sure = [&](auto Totals::*part) { return totals.*part - edges.guessedInside.*part; };
    const auto meanWith = [&](double calls, Cycles sum) {
        return (sure(&Totals::sum) + sum) / std::max(static_cast<double>(sure(&Totals::calls)) + calls, 1.0);
    };
    // The mean moves furthest if just the longest of the cut calls lie inside, or just the shortest.
    const auto cutCalls = static_cast<double>(cut.calls);
    const auto [lowestMean, highestMean] =
        std::minmax({sure(&Totals::calls) != 0 ? meanWith(0, {}) : meanWith(cutCalls, cut.sum),
                     meanWith(cutCalls, cut.min * cutCalls),
                     meanWith(cut.calls != 0 ? cut.sum.count / std::max(cut.max.count, 1.0) : 0, cut.sum),
                     meanWith(cutCalls + static_cast<double>(later.calls), cut.sum + later.sum)});
    const Cycles unknown{HUGE_VAL};
    const std::uint64_t misses = sure(&Totals::misses) + later.misses;
    CertainBounds bounds{{lowestMean, highestMean},
                         {std::max(totals.max > cut.max ? totals.max : Cycles{}, later.max),
                          evidence.extremesEstimated ? unknown : std::max(totals.max, later.max)},
                         {shareOf(sure(&Totals::self), evidence, rate).orZero(),
                          shareOf(sure(&Totals::self) + cut.self, evidence, rate).orZero()},
                         {misses, misses + cut.misses}};
    if (!evidence.reported && evidence.sumsEstimated) {
        bounds.mean = {{}, unknown};
        bounds.share.high = 1;
        bounds.misses.high = UINT64_MAX;
    }
    return bounds;
}

void addDistribution(CounterRow &row, const Accumulator::Entry &spans, const CounterEvidence &evidence,
                     const Percentiles &percentiles)
{
    const Totals &totals = evidence.totals;
    const Histogram histogram = unbiasedHistogram(spans, totals.calls);
    row.p50 = percentiles.p50;
    row.p99 = percentiles.p99;
    row.p50Bounds = percentiles.p50Bounds;
    row.p99Bounds = percentiles.p99Bounds;
    if (row.certain && evidence.reported && percentiles.maxBounds.high.value) {
        FigureBounds<Cycles> &max = row.certain->max;
        max.low = std::max(max.low, percentiles.maxBounds.low.orZero());
        max.high = std::max(max.low, *percentiles.maxBounds.high.value);
    }
    if (!evidence.coverage.complete) {
        row.p50.estimated = row.p50.value.has_value();
        row.p99.estimated = row.p99.value.has_value();
    }
    if (totals.min == totals.max && !evidence.extremesEstimated) {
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
        if (found->start <= row.covered.to) {
            row.openFor = {Cycles{std::round(session.rate().cycles(row.covered.to - found->start).count)}};
        }
    }
}

/// What was timed while the clock stood still is too short, and 0 if it never ran.
void markTimesEstimated(CounterRow &row, bool clockStuck)
{
    const bool neverRan = clockStuck && row.max.orZero() == Cycles{};
    const auto mark = [&](auto &figure) {
        figure = {neverRan ? std::nullopt : figure.value, !neverRan && figure.value};
    };
    for (Figure<Cycles> *time :
         {&row.total, &row.net, &row.self, &row.mean, &row.min, &row.max, &row.p50, &row.p99, &row.deviation,
          &row.p50Bounds.low, &row.p50Bounds.high, &row.p99Bounds.low, &row.p99Bounds.high}) {
        mark(*time);
    }
    mark(row.share);
    mark(row.variation);
    row.stability = Stability::Unknown;
}

/// How the clock affects all the figures of a time range.
struct ClockQuality {
    bool stuck = false;
    bool lengthUncertain = false; ///< Time may have been lost or gained, so the base of the shares is an estimate.
    Cycles tick;                  ///< The longest of the boots'.
};

ClockQuality clockQualityOf(const Session &session, TimeRange range)
{
    const BoardState &board = *session.status().board;
    // A fault is reported some time after it happened, so any later one may belong to the range.
    ClockQuality clock{board.clockStuck,
                       board.clockFaults.tickMissing ||
                           (board.clockFaults != ClockFaults{} &&
                            board.clockFaults != session.asOf(range.from).status().board->clockFaults)};
    for (const Boot &boot : bootsIn(session, range)) {
        // Only a probe's clock can be exchanged for a finer one, and a clock that stands still is not coarse.
        if (boot.probe.capabilities.uptime && boot.end > boot.start) {
            clock.tick = std::max(clock.tick, Cycles{session.rate().hz / static_cast<double>(boot.probe.clockHz)});
        }
    }
    return clock;
}

void markDoubts(CounterRow &row, const ClockQuality &clock)
{
    constexpr double minTicksPerCall = 10;
    if (clock.stuck || row.doubt != Doubt::None) {
        markTimesEstimated(row, clock.stuck);
    } else if (row.mean.value && *row.mean.value < clock.tick * minTicksPerCall) {
        row.coarseTick = clock.tick;
    }
    if (row.budget && (clock.stuck || row.doubt != Doubt::None)) {
        // Calls that could not be timed have neither kept nor missed their budget.
        row.misses =
            clock.stuck && !row.max.value ? Figure<std::uint64_t>{} : Figure<std::uint64_t>{row.misses.value, true};
    }
    if (row.doubt != Doubt::None) {
        row.calls.estimated = row.calls.estimated || row.doubt != Doubt::ClockFault;
    }
    row.share.estimated = row.share.value && (row.share.estimated || clock.lengthUncertain);
}

CounterRow makeRow(const Session &session, CounterId id, const CounterEvidence &evidence, const Totals &spans,
                   bool nestingKnown, bool isRange)
{
    const Counter &counter = session.counter(id);
    const Totals totals = evidence.allCalls();
    const bool partial = !evidence.coverage.complete;
    const bool callsEstimated = evidence.sumsEstimated || partial;
    const bool estimated = callsEstimated || (totals.qualityFlags & Totals::Times) != 0;
    CounterRow row{.id = id,
                   .name = counter.name,
                   .kind = counter.kind,
                   .calls = {totals.calls, callsEstimated},
                   .misses = {totals.misses, callsEstimated},
                   // Spans run a little ahead of the report that will count them.
                   .spansReceived = std::min(spans.calls, totals.calls),
                   .coreTime = evidence.coverage.coreTime,
                   .total = {totals.total, estimated},
                   .covered = evidence.coverage.time,
                   .doubt = evidence.doubt};
    if (ownsTime(counter.kind)) {
        row.share = shareOf(evidence.totals.self, evidence, session.rate());
    }
    if (ownsTime(counter.kind) && !nestingKnown) {
        // A printed total includes whatever was nested in it.
        row.share.estimated = true;
    } else if (ownsTime(counter.kind)) {
        row.net = {totals.net, estimated};
        row.self = {totals.self, estimated};
    }
    if (totals.calls != 0) {
        row.mean = {totals.sum / static_cast<double>(totals.calls), estimated};
        row.min = {totals.min, evidence.extremesEstimated || partial};
        row.max = {totals.max, evidence.extremesEstimated || partial};
        row.maxAt = spans.calls != 0 && spans.max == totals.max ? spans.maxAt : totals.maxAt;
    } else if (isRange && row.covered.length() == Seconds{}) {
        row.calls = row.misses = {};
        row.total = row.net = row.self = {};
        row.share = {};
    }
    if (evidence.edges || evidence.extremesEstimated) {
        row.certain = certainBoundsOf(evidence, session.rate());
    }
    addBoardState(row, session);
    row.detailed = false;
    return row;
}

void addTrend(CounterRow &row, std::vector<HistoryPoint> points, TimeRange range)
{
    std::erase_if(points, [&](const HistoryPoint &point) { return point.at < range.from || point.at > range.to; });
    row.trend = trendOf(points);
    row.sparkline.reserve(points.size());
    std::ranges::transform(points, std::back_inserter(row.sparkline), &HistoryPoint::mean);
}

std::vector<CounterRow *> rowsToDetail(Table &table, const std::optional<Detail> &detail)
{
    std::vector<CounterRow *> rows;
    std::ranges::transform(table.rows, std::back_inserter(rows), [](CounterRow &row) { return &row; });
    if (!detail || rows.size() <= std::max(Detail::fewCounters, detail->busiest)) {
        return rows;
    }
    // The rows are large, so their times are ranked apart from them.
    std::vector<std::pair<double, CounterId>> ranks;
    ranks.reserve(rows.size());
    for (const CounterRow *row : rows) {
        ranks.emplace_back(-row->self.value.value_or(row->total.orZero()).count, row->id);
    }
    std::ranges::nth_element(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(detail->busiest));
    std::vector<CounterId> wanted = detail->counters;
    std::ranges::transform(std::span(ranks).first(detail->busiest), std::back_inserter(wanted),
                           [](const auto &rank) { return rank.second; });
    std::erase_if(rows, [set = CounterSet(wanted)](const CounterRow *row) { return !set.contains(row->id); });
    return rows;
}

void addDetail(std::span<CounterRow *const> rows, const Session &session, const Scope &scope,
               const Accumulator &spanTotals, const std::vector<CounterEvidence> &evidence)
{
    constexpr int sparklinePoints = 48;
    std::vector<CounterId> counters;
    std::ranges::transform(rows, std::back_inserter(counters), &CounterRow::id);
    const TimeRange selection = selectionOf(session, scope);
    Accumulator spans = accumulateSpans(session, selection, {Summary::Histograms, CounterSet(counters)});
    spans.setTotals(spanTotals.totals());
    const std::vector<Percentiles> percentiles = percentilesOf(session, scope, counters, spans, evidence);
    const TimeRange range = selection.clippedTo(session.extent());
    History history = makeHistory(session, counters, range, sparklinePoints - 2);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        CounterRow &row = *rows[index];
        if (evidence[indexOf(row.id)].totals.calls != 0) {
            addDistribution(row, spans[row.id], evidence[indexOf(row.id)], percentiles[index]);
        }
        addTrend(row, std::move(history.series[index].points), range);
        row.detailed = true;
    }
}

void addTasks(Table &table, const Session &session, const std::vector<CounterEvidence> &evidence,
              const ClockQuality &clock)
{
    for (std::uint32_t index = 0; index < evidence.size(); ++index) {
        const CounterId id{index};
        if (session.counter(id).kind != CounterKind::Task) {
            continue;
        }
        const CounterState state = session.stateOf(id);
        const Cycles run = evidence[index].allCalls().net;
        const bool estimated = evidence[index].sumsEstimated || !evidence[index].coverage.complete || clock.stuck ||
                               evidence[index].doubt != Doubt::None ||
                               (evidence[index].totals.qualityFlags & Totals::Times) != 0;
        table.tasks.push_back({id,
                               session.counter(id).name,
                               {run, estimated},
                               shareOf(evidence[index].totals.net, evidence[index], table.rate),
                               state.stackFreeBytes >= 0 ? std::optional(state.stackFreeBytes) : std::nullopt,
                               state.idleTask,
                               {table.rate.cyclesKnown ? std::optional(run.count) : std::nullopt, estimated},
                               evidence[index].totals.calls});
        if (clock.stuck && run == Cycles{}) {
            table.tasks.back().run = {};
            table.tasks.back().runTicks = {};
        }
        Figure<double> &share = table.tasks.back().share;
        share.estimated =
            share.value && (share.estimated || evidence[index].doubt != Doubt::None || clock.lengthUncertain);
        table.tasks.back().priority = state.priority;
        table.idleShare += state.idleTask ? share : Figure<double>{};
    }
    if (!session.capabilities().taskTimes) {
        setPrintedTaskShares(table, session, evidence);
    }
}

} // namespace

CertainBounds CounterRow::bounds() const
{
    return certain.value_or(CertainBounds{{mean.orZero(), mean.orZero()},
                                          {max.orZero(), max.orZero()},
                                          {share.orZero(), share.orZero()},
                                          {misses.orZero(), misses.orZero()}});
}

const CounterRow *Table::find(CounterId id) const
{
    const auto found = std::ranges::lower_bound(rows, id, {}, &CounterRow::id);
    return found != rows.end() && found->id == id ? &*found : nullptr;
}

const TaskRow *Table::findTask(CounterId id) const
{
    const auto found = std::ranges::lower_bound(tasks, id, {}, &TaskRow::id);
    return found != tasks.end() && found->id == id ? &*found : nullptr;
}

Table makeTable(const Session &session, const Scope &scope, const std::optional<Detail> &detail)
{
    const TimeRange selection = selectionOf(session, scope);
    const Coverage coverage = coverageOf(session, scope);
    const Accumulator spans = accumulateSpans(session, selection, {});
    const std::vector<CounterEvidence> evidence = gatherEvidence(session, scope, spans);

    Table table{session.rate(), selection.clippedTo(session.extent()), coverage.observed};
    const bool nestingKnown = session.capabilities().nesting;
    table.rows.reserve(evidence.size());
    for (std::uint32_t index = 0; index < evidence.size(); ++index) {
        if (const CounterId id{index}; isTimed(session.counter(id).kind)) {
            table.rows.push_back(makeRow(session, id, evidence[index], spans[id].totals, nestingKnown,
                                         selection != TimeRange::always()));
        }
    }
    // A counter's histogram and history take several kilobytes while they are worked out.
    constexpr std::size_t rowsAtOnce = 2048;
    const std::vector<CounterRow *> detailed = rowsToDetail(table, detail);
    for (std::size_t first = 0; first < detailed.size(); first += rowsAtOnce) {
        addDetail(std::span(detailed).subspan(first, std::min(rowsAtOnce, detailed.size() - first)), session, scope,
                  spans, evidence);
    }
    const ClockQuality clock = clockQualityOf(session, selection);
    for (CounterRow &row : table.rows) {
        markDoubts(row, clock);
        if (!nestingKnown) {
            keepPrintedFigures(row, session.stateOf(row.id).printed);
        }
        table.measuredShare += row.share;
        table.calls += row.calls.orZero();
        table.spansLost += row.calls.orZero() - row.spansReceived;
        table.misses += {row.misses.value, row.misses.estimated && row.budget};
        table.exact = table.exact && !row.total.estimated && !row.max.estimated;
    }
    addTasks(table, session, evidence, clock);
    table.eventsLost = lostEvents(session);
    addKernelRows(table, session, selection);
    addPeriods(table, session, selection);
    const auto isUnknown = [](const CounterRow &row) { return !row.calls.value; };
    table.clockStuck = clock.stuck;
    if ((!table.rows.empty() && std::ranges::all_of(table.rows, isUnknown)) ||
        (clock.stuck && table.misses.orZero() == 0)) {
        table.misses = {};
    }
    const TimeRange silence = session.finalSilence().value_or(TimeRange{});
    table.silent = silence.clippedTo(selection).length() > Seconds{};
    table.exact = table.exact && std::ranges::none_of(table.rows, isUnknown) && !table.silent;
    table.clockSpeed = session.status().board->clockSpeed;
    return table;
}

std::string moduleOf(std::string_view name)
{
    for (std::size_t slash = name.rfind('/'); slash != std::string_view::npos && slash != 0;
         slash = name.rfind('/', slash - 1)) {
        const std::string_view module = name.substr(0, slash);
        const std::string_view rest = name.substr(slash + 1);
        const bool isOperator = (module.ends_with("operator") || module.ends_with("operator ")) &&
                                (rest.empty() || rest.find_first_of("=(< ") == 0);
        if (!isOperator) {
            return std::string(module);
        }
    }
    return {};
}

std::vector<ModuleRow> groupByModule(const Table &table)
{
    std::vector<ModuleRow> modules;
    std::unordered_map<std::string, std::size_t> places;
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
