#include "analysis/stats/evidence.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"

namespace cyclesight {
namespace {

bool lostEvents(const Session &session)
{
    return std::ranges::count(session.catalog().notes, record::Note::Kind::EventsLost, &record::Note::kind) != 0;
}

void addDoubts(std::vector<CounterEvidence> &all, const Session &session, TimeRange selection)
{
    const std::vector<Boot> boots = bootsIn(session, selection);
    const BoardState &board = *session.status().board;
    const auto lostCalls = [](const Boot &boot) { return boot.callsLostAtInit; };
    if (!boots.empty() && std::any_of(boots.begin() + 1, boots.end(), lostCalls)) {
        for (CounterEvidence &evidence : all) {
            evidence.doubt = Doubt::CallsLostAtInit;
        }
    }
    for (CounterEvidence &evidence : all) {
        if (evidence.doubt == Doubt::None && ((evidence.totals.qualityFlags & Totals::DoubtfulTime) != 0 ||
                                              (board.clockFaults.tickMissing && evidence.totals.calls != 0))) {
            evidence.doubt = Doubt::ClockFault;
        }
    }
    if (lostEvents(session)) {
        for (CounterEvidence &evidence : all) {
            evidence.doubt = Doubt::EventsLost;
        }
    }
    for (const auto &[counter, state] : board.counters) {
        if (indexOf(counter) < all.size() && isIncompleteIn(state, boots)) {
            all[indexOf(counter)].doubt = Doubt::StartsNotStopped;
        }
    }
}

} // namespace

std::vector<CounterEvidence> gatherEvidence(const Session &session, const Scope &scope, const Accumulator &spans,
                                            const CounterSet &counters)
{
    const TimeRange selection = selectionOf(session, scope);
    const bool whole = selection == TimeRange::always();
    const Accumulator reports = accumulateReports(session, selection, counters);
    const Accumulator everReported = whole ? Accumulator() : accumulateReports(session, TimeRange::always(), counters);
    const bool hasEverySpan = !session.capabilities().totals && !lostEvents(session);
    const Seconds coreTime = coverageOf(session, scope).coreTime;
    std::vector<CounterEvidence> all(session.counterCount());
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        const bool reported = (whole ? reports : everReported)[CounterId{index}].totals.calls != 0;
        const Totals &totals = (reported ? reports : spans)[CounterId{index}].totals;
        // Spans without a report are those of a capture that ended early, and some may be missing.
        const bool sums =
            (totals.qualityFlags & Totals::Sums) != 0 || (!reported && totals.calls != 0 && !hasEverySpan);
        const int spoilsExtremes = !whole ? Totals::ExtremesOfPart : scope.sinceBoot ? 0 : Totals::ExtremesOfWhole;
        all[index] = {.totals = totals,
                      .reported = reported || totals.calls == 0,
                      .sumsEstimated = sums,
                      .extremesEstimated = sums || (totals.qualityFlags & spoilsExtremes) != 0,
                      .coreTime = coreTime};
    }
    for (const TotalsBeforeAttach &beforeAttach : totalsBeforeAttachOf(session)) {
        CounterEvidence &evidence = all.at(indexOf(beforeAttach.counter));
        if (countsIn(scope, selection, beforeAttach)) {
            evidence.totals.add(beforeAttach.totals);
        } else {
            evidence.coreTime -= beforeAttach.wait.clippedTo(selection).length();
        }
    }
    addDoubts(all, session, selection);
    return all;
}

std::span<const TotalsBeforeAttach> totalsBeforeAttachOf(const Session &session)
{
    const std::span<const TotalsBeforeAttach> all(session.catalog().totalsBeforeAttach);
    return all.first(std::min<std::size_t>(all.size(), session.status().totalsBeforeAttach));
}

bool countsIn(const Scope &scope, TimeRange selection, const TotalsBeforeAttach &beforeAttach)
{
    return scope.sinceBoot && selection.contains(beforeAttach.wait.from);
}

} // namespace cyclesight
