#include "analysis/findings/warnings.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/health.h"
#include "store/read/stream.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace cyclesight {
namespace {

using Warnings = std::vector<Warning>;

void warnOfClock(Warnings &warnings, const BoardState &board)
{
    if (board.clockStuck) {
        warnings.push_back({.evidence = warning::ClockStuck{}, .trouble = true});
    } else if (board.clockSpeed != 1) {
        warnings.push_back({.evidence = warning::ClockDisagrees{board.clockSpeed}, .trouble = true});
    }
    if (board.clockRestarts != 0) {
        warnings.push_back({.evidence = warning::ClockRestarted{board.clockRestarts}, .trouble = true});
    }
}

void warnOfClockFaults(Warnings &warnings, const Session &session)
{
    const ClockFaults &faults = session.status().board->clockFaults;
    if (faults.stepsBack != 0) {
        warnings.push_back(
            {.evidence = warning::ClockSteppedBack{faults.stepsBack, faults.likelyBits}, .trouble = true});
    }
    if (faults.jumps != 0) {
        Seconds halfWrap{};
        for (const Boot &boot : session.boots()) {
            const Seconds own(std::ldexp(0.5, boot.probe.clockBits) / static_cast<double>(boot.probe.clockHz));
            halfWrap = halfWrap == Seconds{} ? own : std::min(halfWrap, own);
        }
        warnings.push_back({.evidence = warning::ClockJumped{faults.jumps, halfWrap}, .trouble = true});
    }
    if (faults.tickMissing) {
        warnings.push_back({.evidence = warning::TickMissing{}, .trouble = true});
    } else if (faults.lateTicks != 0) {
        warnings.push_back({.evidence = warning::TicksLate{faults.lateTicks}, .trouble = true});
    }
}

void warnOfTimes(Warnings &warnings, const Session &session, const Table &table)
{
    const BoardState &board = *session.status().board;
    warning::TimesDoubtful doubtful{.causeKnown = board.clockFaults != ClockFaults{}};
    warning::ClockTooCoarse coarse;
    bool meanUnderOneTick = false;
    for (const CounterRow &row : table.rows) {
        if (row.doubt == Doubt::ClockFault) {
            doubtful.counters.add(row.name);
        }
        if (row.coarseTick) {
            coarse.counters.add(row.name);
            coarse.tick = table.rate.seconds(*row.coarseTick);
            meanUnderOneTick = meanUnderOneTick || row.mean.orZero() < *row.coarseTick;
        }
    }
    // For a trace, its decoder has given the reason in a note.
    if (doubtful.counters.count != 0 && !board.clockFaults.tickMissing && session.capabilities().totals) {
        warnings.push_back({.evidence = doubtful, .trouble = true});
    }
    if (coarse.counters.count != 0) {
        warnings.push_back({.evidence = coarse, .trouble = meanUnderOneTick});
    }
}

void warnOfMisuse(Warnings &warnings, const BoardState &board)
{
    if (board.budgetRefused) {
        warnings.push_back({.evidence = warning::BudgetRefused{}, .trouble = true});
    }
    for (std::size_t index = 0; index < board.faults.size(); ++index) {
        if (const Fault &fault = board.faults[index]; fault.count != 0) {
            const auto kind = static_cast<record::FaultKind>(index);
            warnings.push_back({.evidence = warning::ProbeMisused{kind, fault.count, fault.names}, .trouble = true});
        }
    }
}

void warnOfLink(Warnings &warnings, const LinkCounts &link)
{
    if (link.framesOfUnknownVersion != 0) {
        warnings.push_back({.evidence = warning::UnknownVersion{link.unknownVersion}, .trouble = true});
    }
    if (link.framesBeforeDeviceInfo != 0) {
        warnings.push_back({warning::DeviceInfoMissing{}});
    }
    if (link.namesAwaited != 0) {
        warnings.push_back({warning::NamesMissing{link.namesAwaited}});
    }
    if (const std::uint64_t lost = std::max(link.framesDamaged, link.framesMissed); lost != 0) {
        // Attaching in the middle of a frame damages that frame, which is normal.
        const bool trouble = link.framesDamaged > 2 && link.framesDamaged * 200 > link.frames;
        warnings.push_back({warning::FramesLost{lost, link.frames + lost}, trouble});
    }
}

void warnOfReboots(Warnings &warnings, const Session &session, TimeRange range)
{
    const std::vector<Boot> boots = bootsIn(session, range);
    warning::Rebooted reboots;
    warning::InitRepeated inits;
    for (std::size_t index = 1; index < boots.size(); ++index) {
        ++(boots[index].probe.followsInit ? inits.count : reboots.count);
        inits.callsLost = inits.callsLost || boots[index].callsLostAtInit;
    }
    if (reboots.count != 0 && session.capabilities().uptime) {
        warnings.push_back({reboots});
    }
    if (inits.count != 0) {
        warnings.push_back({inits, inits.callsLost});
    }
}

void warnOfMissingDetail(Warnings &warnings, const Session &session, const Table &table)
{
    const auto sendsSpans = [](const Boot &boot) { return boot.probe.sendsSpans; };
    // Up to 1 % is normal: the newest spans of a live session have not arrived yet. With a stuck clock they
    // would be of no use, and the link is not to blame.
    if (!table.clockStuck && table.spansLost * 100 > table.calls && std::ranges::any_of(session.boots(), sendsSpans)) {
        warnings.push_back({warning::SpansLost{makeHealth(session, table).timelineShare.value_or(0)}});
    }
    const BoardState &board = *session.status().board;
    if (board.textDropped != 0 || board.eventsDropped != 0) {
        warnings.push_back({warning::OutputDropped{board.textDropped, board.eventsDropped}});
    }
    if (const Extent kept = spansOf(session).oldestKept(); kept.firstItem != 0 && table.range.from < kept.firstEnd) {
        warnings.push_back({warning::SpansTrimmed{kept.firstEnd}});
    }
}

void warnOfPrintedReports(Warnings &warnings, const Session &session, const Table &table)
{
    if (session.capabilities().nesting) {
        return;
    }
    if (table.measuredShare.orZero() > 1.005) {
        warnings.push_back({.evidence = warning::NestedTimeCountedTwice{table.measuredShare}, .trouble = true});
    }
    if (!session.catalog().boots.back().probe.timed) {
        warnings.push_back({warning::ReportTimesMissing{}});
    }
}

} // namespace

std::vector<Warning> makeWarnings(const Session &session, const Table &table)
{
    Warnings warnings;
    if (const std::optional<Silence> silence = silenceIn(session, selectionOf(session, {table.range}))) {
        warnings.push_back({.evidence = *silence, .trouble = true});
    }
    warnOfClock(warnings, *session.status().board);
    warnOfClockFaults(warnings, session);
    warnOfTimes(warnings, session, table);
    warnOfMisuse(warnings, *session.status().board);
    warnOfLink(warnings, session.status().link);
    warnOfReboots(warnings, session, table.range);
    warnOfMissingDetail(warnings, session, table);
    warnOfPrintedReports(warnings, session, table);
    for (const record::Note &note : session.catalog().notes) {
        warnings.push_back({warning::RecordedNote{note}});
    }
    std::stable_partition(warnings.begin(), warnings.end(), std::mem_fn(&Warning::trouble));
    return warnings;
}

} // namespace cyclesight
