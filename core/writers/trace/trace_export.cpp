#include "writers/trace/trace_export.h"

#include "analysis/stats/coverage.h"
#include "model/input_error.h"
#include "store/read/stream.h"
#include "text/figure_text.h"
#include "writers/trace/trace_writer.h"

namespace cyclesight {
namespace {

/// After a late attach a span may start before the session does, and Perfetto refuses negative times.
Seconds traceOrigin(const Session &session, TimeRange range)
{
    Seconds origin{};
    spansOf(session).forEach({TimeRange::always().from, Seconds{}}, [&](const Span &span) {
        origin = range.contains(span.end) ? std::min(origin, span.start) : origin;
    });
    return origin;
}

/// Spans arrive nearly in the order of their ends; a captured spike comes a little early.
std::uint64_t writeTraceSpans(const Session &session, TimeRange range, TraceWriter &writer)
{
    constexpr std::size_t sortedTogether = 1 << 17;
    std::vector<Span> waiting;
    std::uint64_t written = 0;
    const auto writeOldest = [&](std::size_t count) {
        std::ranges::sort(waiting, {}, [](const Span &span) { return std::tuple(span.end, -span.start, -span.depth); });
        for (const Span &span : std::span(waiting).first(count)) {
            writer.add(span);
            written += span.counter != noCounter && isTimed(session.counter(span.counter).kind) ? 1 : 0;
        }
        waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(count));
    };
    const auto take = [&](const Span &span) {
        if (range.contains(span.end)) {
            waiting.push_back(span);
        }
        if (waiting.size() == sortedTogether) {
            writeOldest(sortedTogether * 3 / 4);
        }
    };
    std::ranges::for_each(*session.streams().pinnedSpans, take);
    spansOf(session).forEach(range, take);
    writeOldest(waiting.size());
    return written;
}

} // namespace

QString saveChromeTrace(const Session &session, const Scope &scope, const std::filesystem::path &file)
{
    if (!session.rate().secondsKnown) {
        throw InputError(
            QObject::tr("A trace needs times, and this input gives cycles without a clock rate.").toStdString());
    }
    const TimeRange range = selectionOf(session, scope);
    const Table table = makeTable(session, scope);
    std::uint64_t spans = 0;
    writeOutputFile(file, [&](const OutputPiece &output) {
        TraceWriter writer(session, traceOrigin(session, range), output);
        const std::vector<Boot> boots = session.boots();
        writer.addObservedTime(range.clippedTo({Seconds{}, boots.empty() ? Seconds{} : boots.back().reportedTo}));
        spans = writeTraceSpans(session, range, writer);
        const auto addIfInRange = [&](const auto &item) {
            if (range.contains(item.at)) {
                writer.add(item);
            }
        };
        readingsOf(session).forEach(range, addIfInRange);
        linesOf(session).forEach(range, addIfInRange);
        for (std::size_t index = 1; index < boots.size(); ++index) {
            if (range.contains(boots[index].start)) {
                writer.addInstant(QObject::tr("reboot").toStdString(), boots[index].start, "g");
            }
        }
        writer.finish();
    });
    return spans >= table.calls
               ? QString()
               : QObject::tr("The trace holds %1 of %2 calls; the session lacks the spans of the others.")
                     .arg(countText({spans}), countText({table.calls, !table.exact}));
}

} // namespace cyclesight
