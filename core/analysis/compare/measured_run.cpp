#include "analysis/compare/measured_run.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "store/attachments/attached_firmware.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {

std::shared_ptr<const MeasuredRun> measureRun(const std::string &title, const Session &session, const Scope &scope)
{
    MeasuredRun run{title, session, scope, makeTable(session, scope)};
    run.variations = measureVariation(session, scope, run.table);
    run.calls = makeCallTree(session, scope, run.table);
    run.warnings = makeWarnings(session, run.table);
    if (std::optional<Footprint> firmware = attachedFirmware(session)) {
        run.firmware = std::make_shared<const Footprint>(*std::move(firmware));
    }
    std::vector<CounterId> counters;
    std::ranges::transform(run.table.rows, std::back_inserter(counters), &CounterRow::id);
    run.histograms.resize(counters.size());
    forEachHistogram(session, selectionOf(session, scope), counters,
                     [&](std::size_t row, const Accumulator::Entry &spans) {
                         run.histograms[row] = unbiasedHistogram(spans, run.table.rows[row].calls.orZero()).encoded();
                     });
    return std::make_shared<const MeasuredRun>(std::move(run));
}

TimeRange rangeToJudge(const Session &session, std::optional<Seconds> pinnedUntil)
{
    const std::vector<Boot> boots = session.boots();
    const Seconds bootStart = boots.size() > 1 ? boots.back().start : Seconds{};
    const Seconds unpinned(pinnedUntil ? std::nextafter(pinnedUntil->count(), HUGE_VAL) : 0);
    return {std::max(bootStart, unpinned), TimeRange::always().to};
}

std::optional<RunProblem> whyUnusable(const MeasuredRun &run)
{
    const auto tookTime = [](const CounterRow &row) { return row.max.orZero() > Cycles{}; };
    if (run.session.status().board->clockStuck ||
        (run.table.calls != 0 && std::ranges::none_of(run.table.rows, tookTime))) {
        const auto coarse = std::ranges::find_if(run.warnings, &Warning::is<warning::ClockTooCoarse>);
        if (coarse != run.warnings.end()) {
            return RunProblem{*coarse, run.title};
        }
        return RunProblem{RunProblem::ClockStuck{}, run.title};
    }
    if (run.table.calls == 0) {
        return RunProblem{RunProblem::NoCalls{run.scope.range.has_value()}, run.title};
    }
    return std::nullopt;
}

} // namespace cyclesight
