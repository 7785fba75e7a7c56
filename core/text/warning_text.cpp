#include "text/warning_text.h"

#include "text/figure_text.h"
#include "text/note_text.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

QString sentenceOf(const warning::ClockStuck &)
{
    return Phrases::tr("The board's clock is stuck, so times cannot be measured. The core may lack a cycle counter "
                       "(Cortex-M0, M23, QEMU). Build with PERF_SYSTICK=1 or PERF_CLOCK, and start a new session.");
}

QString sentenceOf(const warning::ClockDisagrees &clock)
{
    return Phrases::tr("The board's clock runs at %1 of this computer's. The rate given to PERF_Init may be wrong, or "
                       "the cycle counter stops in sleep; cycles are right, but times and shares may not be.")
        .arg(shareText({clock.speed}));
}

QString sentenceOf(const warning::ClockRestarted &restarts)
{
    return Phrases::tr("The cycle counter was found switched off (%1×), as a debugger leaves it. The probe switched it "
                       "on again; spans across those moments are too short.")
        .arg(countText({restarts.count}));
}

QString sentenceOf(const warning::ClockSteppedBack &steps)
{
    if (steps.likelyBits != 0) {
        return Phrases::tr("The board's clock stepped back (%1×), as a %2-bit timer does when it wraps. Set "
                           "PERF_CLOCK_BITS=%2.")
            .arg(countText({steps.count}), QString::number(steps.likelyBits));
    }
    return Phrases::tr("The board's clock was set to zero or stepped back (%1×). Other code writes to the counter. "
                       "Remove that write, or give the probe its own timer with PERF_CLOCK.")
        .arg(countText({steps.count}));
}

QString sentenceOf(const warning::ClockJumped &jumps)
{
    return Phrases::tr(
               "The board's clock jumped by most of a wrap (%1×), so whole wraps may be missing. Call PERF_Tick "
               "at least every %2, for example from a timer interrupt.")
        .arg(countText({jumps.count}), secondsText(jumps.halfWrap));
}

QString sentenceOf(const warning::TicksLate &ticks)
{
    return Phrases::tr("SysTick's interrupt was held up (%1×), so whole periods of the clock may be missing. Use "
                       "PERF_CLOCK with a free-running timer.")
        .arg(countText({ticks.count}));
}

QString sentenceOf(const warning::TickMissing &)
{
    return Phrases::tr("The clock is SysTick, but its periods are not counted, so all times may be too short. Enable "
                       "SysTick's interrupt and call PERF_Tick in its handler, or use PERF_CLOCK.");
}

QString namesText(const std::vector<std::string> &names)
{
    QStringList list;
    for (const std::string &name : names) {
        list.append(QString::fromStdString(name));
    }
    return list.isEmpty() ? Phrases::tr("name unknown") : list.join(", ");
}

QString listText(const warning::CounterList &counters)
{
    const std::size_t more = counters.count - counters.names.size();
    return more == 0 ? namesText(counters.names)
                     : Phrases::tr("%1 and %2 more").arg(namesText(counters.names), countText({more}));
}

QString sentenceOf(const warning::TimesDoubtful &doubtful)
{
    return (doubtful.causeKnown
                ? Phrases::tr("The times of these counters are estimates, because a span was open during a fault of "
                              "the clock: %1.")
                : Phrases::tr("The times of these counters are estimates: %1. A span was open during a second "
                              "PERF_Init, or its task moved to a core with another clock. Stop spans before "
                              "PERF_Init, and give all cores one PERF_CLOCK."))
        .arg(listText(doubtful.counters));
}

QString sentenceOf(const Silence &silence)
{
    return Phrases::tr("%1 fell silent at %2, and sent nothing for %3. It may have crashed, or be too busy to call "
                       "PERF_Poll. The figures do not cover that time.")
        .arg(silence.core ? Phrases::tr("Core %1").arg(*silence.core) : Phrases::tr("The board"),
             momentText(silence.time.from), secondsText(silence.time.length()));
}

QString sentenceOf(const warning::MissesNotJudged &misses)
{
    return Phrases::tr("These counters missed the firmware's own budgets, and no check fails for that: %1. Give them a "
                       "max in the budget file.")
        .arg(listText(misses.counters));
}

QString sentenceOf(const warning::BudgetRefused &)
{
    return Phrases::tr("PERF_SetBudget found no room for a counter, so that budget is not checked. Raise "
                       "PERF_MAX_COUNTERS, or enlarge the pool for run-time names.");
}

QString sentenceOf(const warning::ClockTooCoarse &coarse)
{
    return Phrases::tr("The clock is too coarse for %1. Its resolution is %2, and each time may be off by that much. "
                       "Use a faster clock, or measure many calls as one span.")
        .arg(listText(coarse.counters), secondsText(coarse.tick));
}

QString misuseSentence(record::FaultKind kind)
{
    switch (kind) {
    case record::FaultKind::StopWithoutStart:
        return Phrases::tr("Stop without a start (%1×): %2. Check that each path to the stop passes its start.");
    case record::FaultKind::TooDeep:
        return Phrases::tr(
            "Nested too deep, and not measured (%1×): %2. Look for a missing stop, or allow more depth.");
    case record::FaultKind::TooManyCounters:
        return Phrases::tr("Refused, because there are too many counters (%1×): %2. Raise PERF_MAX_COUNTERS.");
    case record::FaultKind::NeverStopped:
        return Phrases::tr("Started and never stopped (%1×): %2. Look for an early return, and use PERF_SCOPE there. "
                           "For deep recursion, raise PERF_MAX_DEPTH.");
    case record::FaultKind::PollChangedCore:
        return Phrases::tr(
            "Moved to another core while it ran (%1×): %2. Call it from a task that is pinned to its core.");
    case record::FaultKind::Overrun:
        return Phrases::tr("Overrun (%1×): %2 started again before it had ended, so the work took longer than its "
                           "period. The later start was not timed.");
    case record::FaultKind::NamePoolFull:
        break;
    }
    return Phrases::tr(
        "Refused, because the pool for run-time names is full (%1×): %2. Enlarge it, or use constant names.");
}

QString sentenceOf(const warning::ProbeMisused &misuse)
{
    const bool aboutPoll = misuse.kind == record::FaultKind::PollChangedCore;
    return misuseSentence(misuse.kind)
        .arg(countText({misuse.count}), aboutPoll ? "PERF_Poll" : namesText(misuse.names));
}

QString sentenceOf(const warning::UnknownVersion &unknown)
{
    return Phrases::tr("The probe speaks protocol version %1, which is newer than this Cyclesight. Update Cyclesight.")
        .arg(unknown.version);
}

QString sentenceOf(const warning::DeviceInfoMissing &)
{
    return Phrases::tr(
        "Frames have come, but not yet the probe's device info with the clock rate. It repeats every few seconds.");
}

QString sentenceOf(const warning::NamesMissing &missing)
{
    return Phrases::tr("Counters whose names have not arrived are left out (%1). Names repeat every few seconds.")
        .arg(missing.counters);
}

QString sentenceOf(const warning::FramesLost &frames)
{
    return Phrases::tr("Frames damaged or lost: %1 of %2. The next report repairs the totals. Check the cable and the "
                       "baud rate, and send printf through PERF_Text.")
        .arg(countText({frames.lost}), countText({frames.sent}));
}

QString sentenceOf(const warning::Rebooted &reboots)
{
    return Phrases::tr("The board rebooted (%1×). Figures are summed over its boots; the last calls of a boot may be "
                       "missing from them.")
        .arg(reboots.count);
}

QString sentenceOf(const warning::InitRepeated &inits)
{
    return (inits.callsLost
                ? Phrases::tr("The firmware called PERF_Init again (%1×) before the link had taken the last "
                              "reports, so calls are missing. Call PERF_Flush until it returns true "
                              "before the clock rate changes.")
                : Phrases::tr("The firmware called PERF_Init again (%1×). The figures include the calls "
                              "before and after that."))
        .arg(countText({inits.count}));
}

QString sentenceOf(const warning::SpansLost &spans)
{
    return Phrases::tr("Spans arrived for %1 of the calls. Totals and extremes come from the board's own count; "
                       "percentiles are estimates, and the timeline has gaps.")
        .arg(shareText({spans.shareReceived}));
}

QString sentenceOf(const warning::OutputDropped &dropped)
{
    return Phrases::tr(
               "The link was too slow for some output. Bytes of text dropped: %1. Values and log lines dropped: %2.")
        .arg(countText({dropped.textBytes}), countText({dropped.events}));
}

QString sentenceOf(const warning::SpansTrimmed &trimmed)
{
    return Phrases::tr(
               "Spans before %1 were dropped to keep the file's size. Totals, summaries and the worst moments remain.")
        .arg(momentText(trimmed.before, 0));
}

QString sentenceOf(const warning::NestedTimeCountedTwice &nested)
{
    return Phrases::tr("The shares add up to more than 100 % (%1), because printed totals count nested time twice.")
        .arg(shareText(nested.sumOfShares));
}

QString sentenceOf(const warning::ReportTimesMissing &)
{
    return Phrases::tr("The log does not say when its reports were printed. The history shows only their order, and "
                       "counters have no shares.");
}

QString sentenceOf(const warning::RecordedNote &recorded)
{
    return noteText(recorded.note);
}

QString sentenceOf(const warning::RangeAfterEnd &range)
{
    return Phrases::tr("--from lies after the session's end, at %1.").arg(secondsText(range.sessionEnd));
}

QString settingValueText(warning::SettingDiffers::Setting setting, std::uint64_t value)
{
    if (setting == warning::SettingDiffers::Setting::ClockRate) {
        return value != 0 ? clockRateText({static_cast<double>(value), true, true}) : Phrases::tr("unknown");
    }
    if (setting == warning::SettingDiffers::Setting::Clock) {
        const QStringList names{"DWT", "SysTick", Phrases::tr("desktop"), "PERF_CLOCK", "mcycle"};
        return names.value(static_cast<qsizetype>(value), Phrases::tr("unknown"));
    }
    return QString::number(value);
}

QString sentenceOf(const warning::SettingDiffers &difference)
{
    QStringList values;
    for (const auto &[run, value] : difference.values) {
        values.append(
            Phrases::tr("%1 in %2").arg(settingValueText(difference.setting, value), QString::fromStdString(run)));
    }
    const QString list = values.join(", ");
    switch (difference.setting) {
    case warning::SettingDiffers::Setting::ClockRate:
        return Phrases::tr("The clock rates differ: %1. A change may come from that, not from the code.").arg(list);
    case warning::SettingDiffers::Setting::Clock:
        return Phrases::tr("The probe's clock differs: %1. Clocks differ in what they cost and count.").arg(list);
    case warning::SettingDiffers::Setting::SendsSpans:
        return Phrases::tr("The probe setting PERF_SPANS differs: %1. It changes what measuring costs.").arg(list);
    case warning::SettingDiffers::Setting::MaxCounters:
        break;
    }
    return Phrases::tr("The probe setting PERF_MAX_COUNTERS differs: %1.").arg(list);
}

QString sentenceOf(const warning::ProbeCostDiffers &cost)
{
    return Phrases::tr("The probe's own cost differs: %1 cycles per span in %2, %3 in %4. It was built with other "
                       "settings or flags, which shows in short counters.")
        .arg(QString::number(cost.lowest.value), QString::fromStdString(cost.lowest.run),
             QString::number(cost.highest.value), QString::fromStdString(cost.highest.run));
}

} // namespace

QString warningText(const Warning &warning)
{
    const QString sentence = std::visit([](const auto &evidence) { return sentenceOf(evidence); }, warning.evidence);
    return warning.run ? Phrases::tr("%1: %2").arg(QString::fromStdString(*warning.run), sentence) : sentence;
}

QStringList warningTexts(const std::vector<Warning> &warnings)
{
    QStringList texts;
    for (const Warning &warning : warnings) {
        texts.append(warningText(warning));
    }
    return texts;
}

} // namespace cyclesight
