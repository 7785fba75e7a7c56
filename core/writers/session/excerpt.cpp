#include "writers/session/excerpt.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/attached_symbols.h"
#include "store/attachments/bookmarks.h"
#include "store/file/session_file.h"
#include "store/write/recording.h"
#include "text/figure_text.h"
#include "text/phrases.h"
#include "writers/session/kernel_excerpt.h"

namespace cyclesight {
namespace {

/// Copies a range in slices of time, each of which becomes a step of the replay.
class ExcerptWriter {
public:
    ExcerptWriter(const Session &session, TimeRange range)
        : m_session(session), m_selection(selectionOf(session, {range})),
          m_range(m_selection.clippedTo(session.extent())), m_copy({}, session.catalog().source),
          m_cutIntervals(cutIntervals(session, m_selection)), m_boots(bootsIn(session, m_selection)),
          m_kernel(session, m_selection, m_range.from)
    {
    }

    Session write()
    {
        copyCatalog();
        copyBoardState();
        constexpr double maxSlices = 2000;
        const int slices = static_cast<int>(std::clamp(m_range.length() / Seconds(0.1), 1.0, maxSlices));
        Seconds from = m_selection.from;
        for (int slice = 1; slice <= slices; ++slice) {
            const Seconds to = slice == slices ? m_selection.to : m_range.from + m_range.length() * slice / slices;
            copySlice({from, to});
            from = to;
            reportProgress(static_cast<double>(slice) / slices);
        }
        m_copy.commit();
        Session copy = m_copy.snapshot();
        for (const Bookmark &bookmark : readBookmarks(m_session)) {
            if (m_selection.contains(bookmark.at)) {
                setBookmark(copy, {shifted(bookmark.at), bookmark.name});
            }
        }
        if (const std::optional<Footprint> firmware = attachedFirmware(m_session)) {
            attachFirmware(copy, *firmware);
        }
        keepSymbols(copy, symbolsOf(m_session));
        return copy;
    }

private:
    Seconds shifted(Seconds moment) const { return moment - m_range.from; }
    Seconds shiftedWithin(Seconds moment) const { return shifted(std::clamp(moment, m_range.from, m_range.to)); }
    TimeRange shiftedWithin(TimeRange range) const { return {shiftedWithin(range.from), shiftedWithin(range.to)}; }

    void copyCatalog()
    {
        const Catalog &source = m_session.catalog();
        Catalog &catalog = m_copy.catalog();
        for (const Counter &counter : source.counters) {
            m_copy.counterFor(counter);
        }
        for (const Lane &lane : source.lanes) {
            m_copy.laneFor(lane);
        }
        for (const Path &path : source.paths) {
            m_copy.pathFor(path);
        }
        catalog.startedAt = m_session.wallClock(m_range.from).value_or(catalog.startedAt);
        catalog.rate = source.rate;
        catalog.notes = source.notes;
        catalog.longestPause = source.longestPause;
        catalog.finalSilence = m_session.finalSilence(Seconds{}).value_or(TimeRange{}).clippedTo(m_selection).length();
        for (Boot boot : m_boots) {
            for (Seconds *moment : {&boot.start, &boot.end, &boot.reportedTo}) {
                *moment = shiftedWithin(*moment);
            }
            if (boot.rounds) {
                boot.rounds = {shiftedWithin(boot.rounds->allReportedTo), shiftedWithin(boot.rounds->latestStart)};
            }
            for (auto &[core, lastFrame] : boot.lastFrames) {
                lastFrame = shiftedWithin(lastFrame);
            }
            boot.unseen = {};
            catalog.boots.push_back(boot);
        }
        for (const TimeRange &gap : m_session.gaps()) {
            if (gap.to > m_range.from && gap.from < m_range.to) {
                catalog.gaps.push_back(shiftedWithin(gap));
            }
        }
        for (const TotalsBeforeAttach &beforeAttach : source.totalsBeforeAttach) {
            if (const TimeRange wait = shiftedWithin(beforeAttach.wait);
                wait.length() > Seconds{} && indexOf(beforeAttach.counter) < m_session.counterCount()) {
                m_copy.add(TotalsBeforeAttach{beforeAttach.counter, wait});
            }
        }
        m_linkAtStart = m_session.asOf(m_range.from).status().link;
        m_samplesLost = m_session.asOf(m_range.from).status().samplesLost;
    }

    void copyBoardState()
    {
        m_copy.board() = *m_session.asOf(m_range.to + Seconds(1)).status().board;
        std::erase_if(m_copy.board().openSpans, [&](const OpenSpan &open) { return open.start >= m_range.to; });
        for (OpenSpan &open : m_copy.board().openSpans) {
            open.start = shifted(open.start);
        }
        for (Crash &crash : crashesOf(m_session)) {
            if (m_selection.from <= crash.at && crash.at <= m_selection.to) {
                crash.at = shifted(crash.at);
                m_copy.catalog().crashes.push_back(std::move(crash));
            }
        }
        m_copy.board().crashes = m_copy.catalog().crashes.size();
        // The probe may have noticed a missing stop only after the range.
        for (const auto &[counter, latest] : m_session.status().board->counters) {
            const std::optional<TimeRange> &boots = latest.incompleteBoots;
            const bool affected = isIncompleteIn(latest, m_boots);
            m_copy.changeState(counter, [&](CounterState &state) {
                state.incompleteBoots = boots && affected ? std::optional(shiftedWithin(*boots)) : std::nullopt;
            });
        }
    }

    void copySlice(TimeRange slice)
    {
        spansOf(m_session).forEach(slice, [&](const Span &span) {
            if (slice.contains(span.end)) {
                copySpan(span);
            }
        });
        intervalsOf(m_session).forEach(slice, [&](const Interval &interval) {
            if (slice.contains(interval.end) && interval.start >= m_selection.from) {
                copyInterval(interval);
            }
        });
        for (const Interval &interval : m_cutIntervals) {
            if (slice.contains(interval.end) || (interval.end >= slice.to && slice.to == m_selection.to)) {
                copyInterval(interval);
            }
        }
        readingsOf(m_session).forEach(slice, [&](const Reading &reading) {
            if (slice.contains(reading.at)) {
                m_copy.add(Reading{shifted(reading.at), reading.counter, reading.number});
            }
        });
        linesOf(m_session).forEach(slice, [&](const Line &line) {
            if (slice.contains(line.at)) {
                m_copy.add(Line{shifted(line.at), line.text, line.logged});
            }
        });
        kernelEventsOf(m_session).forEach(slice, [&](KernelEvent event) {
            if (slice.contains(event.at)) {
                event.at = shifted(event.at);
                m_copy.add(event);
            }
        });
        if (m_session.status().board->kernel != KernelState{}) {
            m_copy.board().kernel = m_kernel.upTo(slice.to);
        }
        samplesOf(m_session).forEach(slice, [&](const Sample &sample) {
            if (slice.contains(sample.at)) {
                Sample copy = sample;
                copy.at = shifted(sample.at);
                m_copy.add(std::move(copy));
            }
        });
        const Status status = m_session.asOf(slice.to).status();
        m_copy.noteSampling(m_session.status().samplingMethod,
                            status.samplesLost - std::exchange(m_samplesLost, status.samplesLost));
        const LinkCounts &link = status.link;
        for (const auto count : {&LinkCounts::frames, &LinkCounts::frameBytes, &LinkCounts::textBytes,
                                 &LinkCounts::framesDamaged, &LinkCounts::framesMissed}) {
            m_copy.link().*count = link.*count - m_linkAtStart.*count;
        }
        m_copy.link().pollTime = link.pollTime - m_linkAtStart.pollTime;
        m_copy.link().pollTimeInCode = link.pollTimeInCode - m_linkAtStart.pollTimeInCode;
        m_copy.setNow(shiftedWithin(slice.to));
        m_copy.markStatus();
        if (m_copy.file().uncommittedBytes() > 8 << 20) {
            m_copy.commit();
        }
    }

    void copySpan(Span span)
    {
        const auto boot = std::ranges::upper_bound(m_boots, span.end, {}, &Boot::start);
        if (boot == m_boots.begin()) {
            return;
        }
        // The file keeps spans in whole ticks of their boot.
        const auto hz = static_cast<double>(std::prev(boot)->probe.clockHz);
        const Timebase timebase{hz, m_session.rate().hz / hz};
        const std::int64_t origin = timebase.ticks(m_range.from);
        span.start = timebase.moment(timebase.ticks(span.start) - origin);
        span.end = timebase.moment(timebase.ticks(span.end) - origin);
        m_copy.setTimebase(timebase);
        m_copy.add(span);
    }

    void copyInterval(Interval interval)
    {
        Totals &totals = interval.totals;
        totals.maxAt = shiftedWithin(totals.maxAt);
        if ((totals.qualityFlags & Totals::ExtremesOfPart) != 0) {
            totals.qualityFlags |= Totals::ExtremesOfWhole;
        }
        m_copy.add(Interval{shiftedWithin(interval.start), shiftedWithin(interval.end), interval.counter, totals,
                            interval.core, std::move(interval.bands)});
    }

    const Session &m_session;
    TimeRange m_selection;
    TimeRange m_range;
    Recording m_copy;
    std::vector<Interval> m_cutIntervals;
    std::vector<Boot> m_boots;
    KernelExcerpt m_kernel;
    LinkCounts m_linkAtStart;
    std::uint64_t m_samplesLost = 0; ///< Up to the slice before.
};

} // namespace

void saveExcerpt(const Session &session, TimeRange range, const std::filesystem::path &file)
{
    if (range.clippedTo(session.extent()).length() == Seconds{}) {
        throw InputError(Phrases::tr("The range lies outside the session, which ends at %1.")
                             .arg(momentText(session.extent().to))
                             .toStdString());
    }
    if (const Extent kept = intervalsOf(session).oldestKept(); kept.firstItem != 0 && range.from < kept.firstEnd) {
        throw InputError(
            Phrases::tr("Before %1 this session keeps only summaries, which cannot be cut. Choose a later range.")
                .arg(momentText(kept.firstEnd))
                .toStdString());
    }
    saveSession(ExcerptWriter(session, range).write(), file);
}

} // namespace cyclesight
