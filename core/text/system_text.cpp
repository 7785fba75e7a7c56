#include "text/system_text.h"

#include "text/phrases.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {

QString loadSeriesName(const LoadSeries &series)
{
    switch (series.kind) {
    case LoadSeries::Kind::MainLoop:
        return Phrases::tr("main loop");
    case LoadSeries::Kind::Threads:
        return Phrases::tr("threads");
    case LoadSeries::Kind::FirstCore:
        return Phrases::tr("core %1").arg(0);
    case LoadSeries::Kind::Other:
        return Phrases::tr("other");
    case LoadSeries::Kind::Counter:
        break;
    }
    return QString::fromStdString(series.name);
}

QString readingText(const Figure<double> &reading, CounterKind kind)
{
    if (!reading.value) {
        return countText({});
    }
    const double number = *reading.value;
    if (kind == CounterKind::Heap) {
        return byteCountText({static_cast<std::uint64_t>(std::llround(number)), reading.estimated});
    }
    const bool whole = std::abs(number) < 1e15 && (number == std::round(number) || std::abs(number) >= 1e4);
    const QString text = whole ? groupedText(number, 'f', 0) : groupedText(number, 'g', 5);
    return reading.estimated ? u'~' + text : text;
}

QString stackText(const ContextRow &row)
{
    return byteCountText({row.stackFreeBytes});
}

QString heapText(const Session &session)
{
    const BoardState &board = *session.status().board;
    const QString peak = byteCountText({board.heapPeakBytes});
    if (board.heapFailures == 0) {
        return Phrases::tr("peak %1, no failed allocation").arg(peak);
    }
    return board.heapFailures == 1
               ? Phrases::tr("peak %1, 1 failed allocation").arg(peak)
               : Phrases::tr("peak %1, %2 failed allocations").arg(peak, countText({board.heapFailures}));
}

QString sequenceSummary(const Sequence &sequence, const ClockRate &rate, TimeUnit unit)
{
    if (sequence.runs.orZero() == 0) {
        return Phrases::tr("no run in this time range");
    }
    const QString mean = durationText(sequence.mean, rate, unit);
    QString runs = sequence.runs.orZero() == 1
                       ? Phrases::tr("1 run of %1").arg(mean)
                       : Phrases::tr("%1 runs of %2 on average").arg(countText(sequence.runs), mean);
    if (sequence.whole && sequence.whole->calls.orZero() == 0) {
        runs = Phrases::tr("unfinished after %1").arg(mean);
    }
    const auto slowest = std::ranges::find_if(sequence.stages, &StageRow::slowest);
    if (slowest == sequence.stages.end()) {
        return runs;
    }
    return Phrases::tr("%1, slowest stage %2 (%3)")
        .arg(runs, QString::fromStdString(slowest->name), shareText(slowest->share));
}

QString probeCostText(const Health &health, const ClockRate &rate, TimeUnit unit)
{
    if (!health.probeShare.value) {
        return {};
    }
    const QString inCode =
        Phrases::tr("The probe takes %1 of the CPU inside measured code, which is not subtracted from "
                    "any figure. One start and stop costs %2.")
            .arg(shareText(health.probeShare), durationText({health.costPerSpan}, rate, unit));
    return health.idlePollShare.orZero() > 0
               ? Phrases::tr("%1 Polling in idle time takes another %2.").arg(inCode, shareText(health.idlePollShare))
               : inCode;
}

} // namespace cyclesight
