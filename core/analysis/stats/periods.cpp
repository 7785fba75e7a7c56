#include "analysis/stats/periods.h"

#include "store/read/kernel_history.h"
#include "store/read/stream.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

constexpr std::uint64_t spansForPeriods = 1 << 15;
constexpr std::uint64_t spansForPeriodChart = 1 << 18;
constexpr Cycles unknownPeriod{HUGE_VAL};

void addPeriodTotals(PeriodTotals &sum, const PeriodTotals &more)
{
    sum.min = sum.periods == 0 ? more.min : std::min(sum.min, more.min);
    sum.max = std::max(sum.max, more.max);
    sum.periods += more.periods;
    sum.late += more.late;
    sum.sum += more.sum;
    sum.squares += more.squares;
    sum.squaresKnown = sum.squaresKnown && more.squaresKnown;
    sum.reference = more.reference;
}

Periodicity periodicityOfTotals(const PeriodTotals &totals, bool estimated)
{
    Periodicity periodicity{.periods = totals.periods,
                            .late = totals.late,
                            .longestBounds = {totals.max, unknownPeriod},
                            .jitterBounds = {{}, unknownPeriod}};
    if (totals.periods == 0) {
        return periodicity;
    }
    periodicity.period = {totals.mean(), estimated};
    periodicity.shortest = {totals.min, estimated};
    periodicity.longest = {totals.max, estimated};
    if (const std::optional<Cycles> jitter = totals.jitter(); jitter && totals.periods >= 2) {
        periodicity.jitter = {jitter, estimated};
        periodicity.jitterBounds = estimated ? periodicity.jitterBounds : FigureBounds<Cycles>{*jitter, *jitter};
    }
    periodicity.longestBounds.high = estimated ? unknownPeriod : totals.max;
    return periodicity;
}

/// The figures are those of the reports within the range. The reports at its ends may hold more of its periods.
Periodicity periodicityInRange(const Session &session, CounterId counter, TimeRange range)
{
    constexpr Seconds reach(5);
    PeriodTotals inside;
    PeriodTotals touching;
    bool reachesEnd = range.to >= session.status().at;
    for (const PeriodStep &step : periodSteps(session, counter, {range.from, range.to + reach})) {
        if (step.time.from < range.to) {
            addPeriodTotals(touching, step.totals);
            reachesEnd = reachesEnd || step.time.to >= range.to;
        }
        if (step.time.from >= range.from && step.time.to <= range.to) {
            addPeriodTotals(inside, step.totals);
        }
    }
    Periodicity periodicity = periodicityOfTotals(inside, true);
    if (inside.periods >= 2 && reachesEnd) {
        periodicity.longestBounds.high = touching.max;
        const std::optional<Cycles> inner = inside.jitter();
        if (const std::optional<Cycles> outer = touching.jitter(); inner && outer) {
            // More periods never lower the sum of the squares.
            const double more = std::sqrt(static_cast<double>(touching.periods) / static_cast<double>(inside.periods));
            periodicity.jitterBounds = {*inner / more, *outer * more};
        }
    }
    return periodicity;
}

/// The part of the selection that holds its newest spans. They are counted, so that a replay finds the same part.
TimeRange newestPartOf(const Session &session, TimeRange selection, std::uint64_t spans)
{
    TimeRange part = selection.clippedTo(session.extent());
    if (const std::uint64_t end = session.asOf(part.to).status().spans; end > spans) {
        Seconds from = spansOf(session).oldestKept().firstEnd;
        spansOf(session).forEachNumbered(end - spans, end - spans + 1,
                                         [&](const Span &span, std::uint64_t) { from = span.end; });
        part.from = std::max(part.from, std::min(from, part.to));
    }
    return part;
}

/// Moments are whole cycles, but subtracting two of them in seconds adds a rounding error.
PeriodTotals totalsOfWait(const Session &session, const StartWait &wait, Cycles reference)
{
    const Cycles length{std::round(session.rate().cycles(wait.length()).count)};
    const double distance = (length - reference).count;
    return {.periods = 1,
            .sum = length,
            .min = length,
            .max = length,
            .reference = reference,
            .squares = distance * distance};
}

} // namespace

std::optional<Periodicity> reportedPeriodicity(const Session &session, CounterId counter, TimeRange selection)
{
    const BoardState &board = *session.status().board;
    const auto found = board.kernel.periods.find(counter);
    if (found == board.kernel.periods.end()) {
        return std::nullopt;
    }
    const PeriodTotals &totals = found->second;
    const bool inRange = selection.from > Seconds{} || selection.to < session.status().at;
    Periodicity periodicity =
        inRange ? periodicityInRange(session, counter, selection) : periodicityOfTotals(totals, false);
    // Only the extremes of a whole boot make up for lost reports.
    if (session.status().link.framesMissed != 0 && board.kernel.attachedLate) {
        periodicity.shortest.estimated = periodicity.longest.estimated = periodicity.periods != 0;
        periodicity.longestBounds.high = unknownPeriod;
    } else if (session.status().link.framesMissed != 0 && periodicity.periods != 0) {
        periodicity.longestBounds.high = totals.max;
    }
    periodicity.regular = true;
    if (totals.nominal > Cycles{}) {
        periodicity.allowed = totals.nominal + totals.tolerance;
    }
    return periodicity;
}

Periodicity periodicityOfWaits(const Session &session, std::span<const StartWait> waits,
                               const Figure<std::uint64_t> &calls)
{
    PeriodTotals totals;
    for (const StartWait &wait : waits) {
        if (wait.unbroken) {
            const Cycles reference = totals.periods == 0 ? totalsOfWait(session, wait, {}).sum : totals.reference;
            addPeriodTotals(totals, totalsOfWait(session, wait, reference));
        }
    }
    Periodicity periodicity = periodicityOfTotals(totals, calls.estimated || totals.periods + 1 < calls.orZero());
    periodicity.regular = steadyPeriod(waits).has_value();
    return periodicity;
}

void addPeriods(Table &table, const Session &session, TimeRange selection)
{
    if (table.rows.empty() || session.status().board->clockStuck) {
        return;
    }
    std::vector<CounterId> detailed;
    for (const CounterRow &row : table.rows) {
        if (row.detailed) {
            detailed.push_back(row.id);
        }
    }
    const StartLog log(session, newestPartOf(session, selection, spansForPeriods), CounterSet(detailed));
    for (CounterRow &row : table.rows) {
        if (const std::optional<Periodicity> reported = reportedPeriodicity(session, row.id, selection)) {
            row.periodicity = *reported;
        } else if (log.spanCount(row.id) > 1) {
            row.periodicity = periodicityOfWaits(session, log.waitsOf(row.id),
                                                 {row.calls.value, row.calls.estimated || row.doubt != Doubt::None});
        }
    }
}

History makePeriodHistory(const Session &session, CounterId counter, TimeRange range, int columns)
{
    History history = historyWithoutSeries(session, range);
    HistorySeries &series = history.series.emplace_back();
    series.counter = counter;
    const Seconds width = range.length() / std::max(columns, 1);
    PeriodTotals column;
    double columnNumber = 0;
    const auto add = [&](Seconds at, const PeriodTotals &totals, bool afterGap) {
        // Columns are counted from the session's start, so that they keep their contents while the view moves.
        const double number = std::floor(at / width);
        if (series.points.empty() || number != columnNumber) {
            series.points.emplace_back().afterGap = afterGap;
            column = {};
            columnNumber = number;
        }
        addPeriodTotals(column, totals);
        HistoryPoint &point = series.points.back();
        point.at = at;
        point.calls = column.periods;
        point.mean = column.mean();
        point.min = column.min;
        point.max = column.max;
    };
    if (const std::optional<Periodicity> reported = reportedPeriodicity(session, counter, TimeRange::always())) {
        series.budget = reported->allowed;
        for (const PeriodStep &step : periodSteps(session, counter, range)) {
            const auto isInStep = [&](TimeRange gap) { return gap.from < step.time.to && gap.to > step.time.from; };
            add(step.time.to, step.totals, std::ranges::any_of(history.gaps, isInStep));
        }
        return history;
    }
    const StartLog log(session, newestPartOf(session, range, spansForPeriodChart), CounterSet(counter));
    std::vector<StartWait> waits = log.waitsOf(counter);
    std::ranges::stable_sort(waits, {}, [](const StartWait &wait) { return wait.span->start; });
    bool afterGap = false;
    for (const StartWait &wait : waits) {
        if (wait.unbroken) {
            add(wait.span->start, totalsOfWait(session, wait, {}), afterGap);
        }
        series.sampled = series.sampled || !wait.unbroken;
        afterGap = !wait.unbroken && wait.length() > 2 * width;
    }
    return history;
}

} // namespace cyclesight
