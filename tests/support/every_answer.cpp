#include "support/every_answer.h"

#include "analysis/calls/call_tree.h"
#include "analysis/findings/findings.h"
#include "analysis/findings/warnings.h"
#include "analysis/moments/inspection.h"
#include "analysis/moments/worst_moments.h"
#include "analysis/spans/periodicity.h"
#include "analysis/stats/distribution.h"
#include "analysis/stats/health.h"
#include "analysis/system/console.h"
#include "analysis/system/load.h"
#include "analysis/system/sequences.h"
#include "analysis/system/system.h"
#include "analysis/timeline/session_outline.h"
#include "analysis/timeline/timeline_frame.h"
#include "model/input_error.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "store/file/block_codec.h"
#include "store/read/stream.h"
#include "text/finding_text.h"
#include "text/size_text.h"
#include "text/system_text.h"
#include "text/timeline_text.h"
#include "text/wall_clock.h"
#include "text/warning_text.h"

namespace cyclesight {

template <typename Value>
void layout(BlockWriter &writer, const Figure<Value> &figure)
{
    writer(figure.value.has_value(), figure.estimated, figure.orZero());
}

namespace test {
namespace {

constexpr int answerColumns = 24;

std::vector<CounterId> timedCountersOf(const Session &session)
{
    std::vector<CounterId> counters;
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        if (isTimed(session.counter(CounterId{index}).kind)) {
            counters.push_back(CounterId{index});
        }
    }
    return counters;
}

void askForItems(const Session &session, TimeRange range, BlockWriter &answer)
{
    const auto note = [&](const auto &item) { answer(item); };
    answer(encodeCatalog(session.catalog()), encodeNames(session.catalog()), *session.status().board,
           *session.streams().pinnedSpans);
    layout(answer, session.status(), Status{});
    spansOf(session).forEach(range, note);
    intervalsOf(session).forEach(range, note);
    readingsOf(session).forEach(range, note);
    answer(readLines(session, lineAt(session, range.from), 100), findLines(session, "round"));
}

void askForTable(const Session &session, TimeRange range, BlockWriter &answer)
{
    const Scope scope = range == session.extent() ? Scope{.sinceBoot = true} : Scope{range};
    const Table table = makeTable(session, scope);
    answer(table.observed, table.spansLost, table.idleShare, makeHealth(session, table, 115'200).probeShare);
    for (const CounterRow &row : table.rows) {
        answer(row.name, row.calls, row.misses, row.spansReceived, row.share, row.total, row.net, row.self, row.mean,
               row.min, row.max, row.p50, row.p99, row.deviation, row.sparkline, row.p50Bounds.low, row.p50Bounds.high,
               row.p99Bounds.low, row.p99Bounds.high, row.doubt);
    }
    for (const ContextRow &row : makeContexts(table)) {
        answer(row.run, row.share, stackText(row).toStdString());
    }
    for (const Warning &warning : makeWarnings(session, table)) {
        answer(warningText(warning).toStdString());
    }
    for (const Finding &finding : makeFindings(session, table, 0.2)) {
        answer(findingText(finding).detail.toStdString());
    }
    for (const Sequence &sequence : makeSequences(session, table)) {
        answer(sequenceSummary(sequence, table.rate, TimeUnit::Time).toStdString());
    }
    for (const CallNode &node : bottomUpTreeOf(makeCallTree(session, scope, table)).nodes) {
        answer(node.key, node.calls, node.self, node.total);
    }
}

void askForCharts(const Session &session, TimeRange range, BlockWriter &answer)
{
    const std::vector<CounterId> counters = timedCountersOf(session);
    for (const HistorySeries &series : makeHistory(session, counters, range, answerColumns).series) {
        for (const HistoryPoint &point : series.points) {
            answer(point.at, point.calls, point.mean, point.min, point.max);
        }
    }
    for (const HistogramSeries &series : makeDistribution(session, counters, {range}).series) {
        answer(series.counts);
    }
    for (const LoadBy by : {LoadBy::Context, LoadBy::Core}) {
        for (const LoadSeries &series : makeLoad(session, by, range, answerColumns).series) {
            answer(series.shares);
        }
    }
    for (const ValueRow &row : makeValues(session, {range})) {
        answer(row.readings, row.min, row.mean, row.max, readingText(row.latest, row.kind).toStdString());
    }
}

void askForTimeline(const Session &session, TimeRange range, BlockWriter &answer)
{
    for (const TimelineTrack &track : makeTimelineFrame(session, range, answerColumns).tracks) {
        for (const std::vector<TimelineBlock> &row : track.rows) {
            for (const TimelineBlock &block : row) {
                answer(block.whole, block.slices, block.preempted);
            }
        }
    }
    for (const SessionOutline::Column &column : outlineSession(session, answerColumns).columns) {
        answer(column.load);
    }
}

void askForWorstMoments(const Session &session, TimeRange range, BlockWriter &answer)
{
    for (const WorstMoment &moment : findWorstMoments(session, {range}, {}, 2)) {
        answer(moment.when, moment.elapsed, explanationText(session, moment.explanation).toStdString(),
               wallClockText(session, moment.when.to).toStdString(), periodicityOf(session, moment.counter).jitter);
        if (moment.span) {
            answer(inspectSpan(session, *moment.span).rank);
        }
    }
}

} // namespace

Answers everyAnswerOf(const Session &session)
{
    Answers answers;
    const auto ask = [&](const std::string &name, const std::function<void(BlockWriter &)> &query) {
        try {
            BlockWriter answer;
            query(answer);
            answers[name] = answer.bytes();
        } catch (const InputError &) {
            answers[name] = std::nullopt;
        }
    };
    const Seconds end = session.extent().to;
    for (const auto &[name, query] :
         {std::pair("items", &askForItems), std::pair("table", &askForTable), std::pair("charts", &askForCharts),
          std::pair("timeline", &askForTimeline), std::pair("worst moments", &askForWorstMoments)}) {
        ask(name, std::bind_front(query, session, session.extent()));
        ask(name + std::string(" of a part"), std::bind_front(query, session, TimeRange{end * 0.1, end * 0.45}));
    }
    ask("replay", [&](BlockWriter &answer) {
        const Session earlier = session.asOf(end * 0.6);
        askForTable(earlier, earlier.extent(), answer);
        askForTimeline(earlier, {end * 0.55, end * 0.6}, answer);
    });
    ask("bookmarks", [&](BlockWriter &answer) { answer(readBookmarks(session)); });
    ask("sizes", [&](BlockWriter &answer) {
        const Footprint footprint = attachedFirmware(session).value_or(Footprint{});
        answer(footprint, makeSizeFindings(footprint).size());
    });
    return answers;
}

bool answersAll(const Answers &answers)
{
    return std::ranges::all_of(answers, [](const auto &entry) { return entry.second.has_value(); });
}

} // namespace test
} // namespace cyclesight
