#include "analysis/stats/evidence.h"

#include "analysis/stats/boot_end.h"
#include "analysis/stats/range_totals.h"

namespace cyclesight {
namespace {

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
        if (evidence.doubt == Doubt::None && ((evidence.allCalls().qualityFlags & Totals::DoubtfulTime) != 0 ||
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
    // Release 0.1's probe names only the latest span that it refused, and a full stack refuses those of any counter.
    const auto isMarked = [](const auto &entry) { return entry.second.incompleteBoots.has_value(); };
    if (board.faults[indexOf(record::FaultKind::TooDeep)].count != 0 &&
        std::ranges::none_of(board.counters, isMarked)) {
        for (CounterEvidence &evidence : all) {
            evidence.doubt = Doubt::StartsNotStopped;
        }
    }
}

EdgeCalls &edgesOf(CounterEvidence &evidence)
{
    if (!evidence.edges) {
        evidence.edges = std::make_unique<EdgeCalls>();
    }
    return *evidence.edges;
}

void addLaterCalls(std::vector<CounterEvidence> &all, const Session &session, TimeRange selection)
{
    for (const auto &end : bootEndsIn(session, selection)) {
        for (const Interval &part : partsInRange(session, selection, end->arrived)) {
            if (CounterEvidence &evidence = all.at(indexOf(part.counter)); evidence.reported) {
                edgesOf(evidence).arrivedLater.add(part.totals);
            }
        }
        for (const Interval &guess : end->guessed) {
            const TimeRange time{guess.start, guess.end};
            edgesOf(all.at(indexOf(guess.counter)))
                .guessedLater.add(apportioned(guess.totals, time.clippedTo(selection).length() / time.length()));
        }
    }
}

} // namespace

bool lostEvents(const Session &session)
{
    return std::ranges::count(session.catalog().notes, record::Note::Kind::EventsLost, &record::Note::kind) != 0;
}

std::vector<CounterEvidence> gatherEvidence(const Session &session, const Scope &scope, const Accumulator &spans,
                                            const CounterSet &counters)
{
    const TimeRange selection = selectionOf(session, scope);
    const bool whole = selection == TimeRange::always();
    std::vector<CutCalls> cuts;
    const Accumulator reports = accumulateReports(session, selection, counters, &cuts);
    const Accumulator everReported = whole ? Accumulator() : accumulateReports(session, TimeRange::always(), counters);
    const bool hasEverySpan = !session.capabilities().totals && !lostEvents(session);
    const std::vector<CounterCoverage> coverage = coverageOfCounters(session, scope);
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
                      .coverage = coverage[index]};
    }
    for (const TotalsBeforeAttach &beforeAttach : totalsBeforeAttachOf(session)) {
        if (countsIn(scope, selection, beforeAttach)) {
            all.at(indexOf(beforeAttach.counter)).totals.add(beforeAttach.totals);
        }
    }
    for (const CutCalls &cut : cuts) {
        EdgeCalls &edges = edgesOf(all.at(indexOf(cut.counter)));
        edges.cut.add(cut.all);
        edges.guessedInside.add(cut.guessedInside);
    }
    addLaterCalls(all, session, selection);
    addDoubts(all, session, selection);
    return all;
}

Totals CounterEvidence::allCalls() const
{
    Totals all = totals;
    if (edges) {
        all.add(edges->arrivedLater);
        all.add(edges->guessedLater);
    }
    return all;
}

} // namespace cyclesight
