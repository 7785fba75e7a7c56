#include "analysis/stats/health.h"

#include "analysis/stats/coverage.h"
#include "store/read/stream.h"
#include "text/figure_text.h"
#include "text/note_text.h"
#include "text/phrases.h"

#include <QStringList>

namespace cyclesight {
namespace {

using Warnings = std::vector<Warning>;

bool boardSendsSpans(const Session &session)
{
    return std::ranges::any_of(session.boots(), [](const Boot &boot) { return boot.probe.sendsSpans; });
}

void warnOfClock(Warnings &warnings, const Session &session)
{
    const BoardState &board = *session.status().board;
    if (board.clockStuck) {
        warnings.push_back(
            {Warning::Kind::ClockStuck, true,
             Phrases::tr("The board's clock is stuck, so times cannot be measured. The core may lack a cycle counter "
                         "(Cortex-M0, M23, QEMU); use SysTick or PERF_CLOCK there, and then start a new session.")});
    } else if (board.clockSpeed != 1) {
        warnings.push_back(
            {Warning::Kind::ClockDisagrees, true,
             Phrases::tr("The board's clock runs at %1 of this computer's. The rate given to PERF_Init may be wrong, "
                         "or the cycle counter stops in sleep; cycles are right, but times and shares may not be.")
                 .arg(shareText({board.clockSpeed}))});
    }
    if (board.clockRestarts != 0) {
        warnings.push_back(
            {Warning::Kind::ClockRestarted, true,
             Phrases::tr(
                 "The cycle counter was found switched off (%1×), as a debugger leaves it. The probe switched it "
                 "on again; spans across those moments are too short.")
                 .arg(countText({board.clockRestarts}))});
    }
}

void warnOfMisuse(Warnings &warnings, const Session &session)
{
    const std::array<QString, 4> sentences{
        Phrases::tr("Stop without a start (%1×): %2. Check that each path to the stop passes its start."),
        Phrases::tr("Nested too deep, and not measured (%1×): %2. Look for a missing stop, or allow more depth."),
        Phrases::tr("Refused, because there are too many counters (%1×): %2. Raise PERF_MAX_COUNTERS."),
        Phrases::tr(
            "Refused, because the pool for run-time names is full (%1×): %2. Enlarge it, or use constant names.")};
    for (std::size_t kind = 0; kind < sentences.size(); ++kind) {
        const Fault &fault = session.status().board->faults[kind];
        QStringList names;
        std::ranges::transform(fault.names, std::back_inserter(names), QString::fromStdString);
        if (fault.count != 0) {
            warnings.push_back({Warning::Kind::ProbeMisused, true,
                                sentences[kind].arg(countText({fault.count}),
                                                    names.isEmpty() ? Phrases::tr("name unknown") : names.join(", "))});
        }
    }
}

void warnOfLink(Warnings &warnings, const Session &session)
{
    const LinkCounts &link = session.status().link;
    if (link.framesOfUnknownVersion != 0) {
        warnings.push_back(
            {Warning::Kind::UnknownVersion, true,
             Phrases::tr(
                 "The probe speaks protocol version %1, which is newer than this Cyclesight. Update Cyclesight.")
                 .arg(link.unknownVersion)});
    }
    if (link.framesBeforeDeviceInfo != 0) {
        warnings.push_back({Warning::Kind::DeviceInfoMissing, false,
                            Phrases::tr("Frames have come, but not yet the probe's device info with the clock rate. It "
                                        "repeats every few seconds.")});
    }
    if (link.namesAwaited != 0) {
        warnings.push_back(
            {Warning::Kind::NamesMissing, false,
             Phrases::tr("Counters whose names have not arrived are left out (%1). Names repeat every few seconds.")
                 .arg(link.namesAwaited)});
    }
    if (const std::uint64_t lost = std::max(link.framesDamaged, link.framesMissed); lost != 0) {
        // Attaching in the middle of a frame damages one, which is no trouble.
        const bool trouble = link.framesDamaged > 2 && link.framesDamaged * 200 > link.frames;
        warnings.push_back(
            {Warning::Kind::FramesLost, trouble,
             Phrases::tr(
                 "Frames damaged or lost: %1 of %2. The next report repairs the totals. Check the cable and the baud "
                 "rate, and send printf through PERF_Text.")
                 .arg(countText({lost}), countText({link.frames + lost}))});
    }
}

void warnOfReboots(Warnings &warnings, const Session &session, TimeRange range)
{
    const auto boots = std::ranges::count_if(
        session.boots(), [range](const Boot &boot) { return boot.end >= range.from && boot.start <= range.to; });
    if (boots > 1 && session.capabilities().uptime) {
        warnings.push_back({Warning::Kind::Rebooted, false,
                            Phrases::tr("The board rebooted (%1×). Figures are summed over its boots; calls after a "
                                        "boot's last report are not in them.")
                                .arg(boots - 1)});
    }
}

void warnOfMissingDetail(Warnings &warnings, const Session &session, const Table &table)
{
    // A live session's newest spans are always still on their way.
    if (table.spansLost * 100 > table.calls && boardSendsSpans(session)) {
        warnings.push_back({Warning::Kind::SpansLost, false,
                            Phrases::tr("Spans arrived for %1 of the calls. Totals and extremes come from the board's "
                                        "own count; percentiles and the "
                                        "timeline rest on the spans that arrived.")
                                .arg(shareText({makeHealth(session, table).timelineShare}))});
    }
    const BoardState &board = *session.status().board;
    if (board.textDropped != 0 || board.eventsDropped != 0) {
        warnings.push_back(
            {Warning::Kind::OutputDropped, false,
             Phrases::tr(
                 "The link was too slow for some output. Bytes of text dropped: %1. Values and log lines dropped: %2.")
                 .arg(countText({board.textDropped}), countText({board.eventsDropped}))});
    }
    if (const Extent kept = spansOf(session).oldestKept(); kept.firstItem != 0 && table.range.from < kept.firstEnd) {
        warnings.push_back({Warning::Kind::SpansTrimmed, false,
                            Phrases::tr("Spans before %1 were dropped to keep the file's size. Totals, summaries and "
                                        "the worst moments remain.")
                                .arg(momentText(kept.firstEnd, 0))});
    }
}

void warnOfPrintedReports(Warnings &warnings, const Session &session, const Table &table)
{
    if (session.capabilities().nesting) {
        return;
    }
    if (table.measuredShare.orZero() > 1.005) {
        warnings.push_back(
            {Warning::Kind::Input, true,
             Phrases::tr("The shares add up to more than 100 % (%1), because printed totals count nested time twice.")
                 .arg(shareText(table.measuredShare))});
    }
    if (!session.catalog().boots.back().probe.timed) {
        warnings.push_back({Warning::Kind::Input, false,
                            Phrases::tr("The log does not say when its reports were printed. The history shows one a "
                                        "second, and counters have no shares.")});
    }
}

} // namespace

std::vector<Warning> makeWarnings(const Session &session, const Table &table)
{
    Warnings warnings;
    warnOfClock(warnings, session);
    warnOfMisuse(warnings, session);
    warnOfLink(warnings, session);
    warnOfReboots(warnings, session, table.range);
    warnOfMissingDetail(warnings, session, table);
    warnOfPrintedReports(warnings, session, table);
    for (const record::Note &note : session.catalog().notes) {
        warnings.push_back(
            {note.kind == record::Note::Kind::LogTextMissing ? Warning::Kind::LogTextMissing : Warning::Kind::Input,
             false, noteText(note)});
    }
    std::stable_partition(warnings.begin(), warnings.end(), std::mem_fn(&Warning::trouble));
    return warnings;
}

} // namespace cyclesight
