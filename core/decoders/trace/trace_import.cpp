#include "decoders/trace/trace_import.h"

#include "decoders/trace/slice_arrangement.h"
#include "decoders/trace/trace_player.h"
#include "model/input_error.h"

#include <QObject>
#include <QStringList>

namespace cyclesight {
namespace trace {
namespace {

QStringList skippedText(const Skipped &skipped)
{
    QStringList parts;
    const auto add = [&](std::uint64_t count, const QString &text) {
        if (count != 0) {
            parts << text.arg(count);
        }
    };
    add(skipped.incomplete, QObject::tr("%1 without a usable phase, time, duration or value"));
    add(skipped.unmatchedEnds, QObject::tr("%1 unmatched ends, without a begin"));
    add(skipped.neverEnded, QObject::tr("%1 begins that never end"));
    add(skipped.flows, QObject::tr("%1 flow events"));
    add(skipped.otherPhases, QObject::tr("%1 of other phases"));
    return parts;
}

} // namespace
} // namespace trace

void importTrace(const trace::TextPieces &pieces, SessionBuilder &builder)
{
    trace::Events events = trace::parseEvents(pieces);
    trace::arrangeSlices(events);
    const QStringList skipped = trace::skippedText(events.skipped);
    const bool anySlices =
        std::ranges::any_of(events.threads, [](const trace::Thread &thread) { return !thread.slices.empty(); });
    if (!anySlices && events.asyncSlices.empty() && events.points.empty() && events.instants.empty()) {
        throw InputError(
            (skipped.isEmpty()
                 ? QObject::tr("it is a trace with no events")
                 : QObject::tr("it is a trace with no events that can be used (%1)").arg(skipped.join("; ")))
                .toStdString());
    }
    if (events.skipped.cutOff) {
        builder.addNote(
            QObject::tr("The trace is cut off, as a crash leaves it. The events up to there were read.").toStdString());
    }
    if (events.skipped.trailingText) {
        builder.addNote(QObject::tr("Text after the end of the trace's JSON was not read.").toStdString());
    }
    if (!skipped.isEmpty()) {
        builder.addNote(QObject::tr("Events skipped: %1.").arg(skipped.join("; ")).toStdString());
    }
    trace::playEvents(std::move(events), builder);
}

} // namespace cyclesight
