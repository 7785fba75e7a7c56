#include "text/comparison_text.h"

#include "analysis/size/usage.h"
#include "text/crash_text.h"
#include "text/phrases.h"
#include "text/size_text.h"
#include "text/warning_text.h"

#include <array>
#include <cmath>

namespace cyclesight {
namespace {

constexpr std::array verdictNames{
    QT_TRANSLATE_NOOP("cyclesight::Phrases", "slower"), QT_TRANSLATE_NOOP("cyclesight::Phrases", "faster"),
    QT_TRANSLATE_NOOP("cyclesight::Phrases", "unsure"), QT_TRANSLATE_NOOP("cyclesight::Phrases", "same"),
    QT_TRANSLATE_NOOP("cyclesight::Phrases", "added"),  QT_TRANSLATE_NOOP("cyclesight::Phrases", "removed")};

constexpr std::array deadlineVerdictNames{
    QT_TRANSLATE_NOOP("cyclesight::Phrases", "worse"), QT_TRANSLATE_NOOP("cyclesight::Phrases", "better"),
    QT_TRANSLATE_NOOP("cyclesight::Phrases", "unsure"), QT_TRANSLATE_NOOP("cyclesight::Phrases", "same")};

QString unsignedPercent(double fraction)
{
    const double percent = std::abs(fraction) * 100;
    return percent >= 1e5 ? QString::number(percent, 'g', 2) : QString::number(percent, 'f', percent < 99.95 ? 1 : 0);
}

QString signedPercent(double fraction)
{
    QString digits = unsignedPercent(fraction);
    if (digits == "0.0") {
        return digits;
    }
    return (fraction < 0 ? u'−' : u'+') + digits;
}

QString signedFigure(const Figure<double> &change, const QString &unit)
{
    if (!change.value) {
        return QStringLiteral("–");
    }
    QString digits = signedPercent(*change.value);
    if (change.estimated) {
        // Without the space, the tilde and a minus look like two minus signs.
        digits = digits == "0.0" ? QStringLiteral("~0") : "~ " + digits;
    }
    return digits + u' ' + unit;
}

/// Empty unless the counter changed.
QString changeSentence(const CounterChange &change, const ClockRate &rate)
{
    const QString name = QString::fromStdString(change.name);
    const QString amount = unsignedPercent(change.changes.mean.orZero());
    if (change.deadline == DeadlineVerdict::Worse || change.deadline == DeadlineVerdict::Better) {
        return (change.deadline == DeadlineVerdict::Worse ? Phrases::tr("Worse: %1") : Phrases::tr("Better: %1"))
            .arg(deadlineText(change, rate));
    }
    switch (change.judgement.verdict) {
    case Verdict::Slower:
        return Phrases::tr("Slower: %1 takes %2 % more time.").arg(name, amount);
    case Verdict::Faster:
        return Phrases::tr("Faster: %1 takes %2 % less time.").arg(name, amount);
    default:
        return change.isLargeAndOneSided() ? oneSidedText(change) : QString();
    }
}

QString speedConclusion(const RunComparison &comparison)
{
    if (comparison.problem || comparison.counters.empty()) {
        return comparison.problem ? problemText(*comparison.problem) : QString();
    }
    const CounterChange &first = comparison.counters.front();
    QString text = changeSentence(first, comparison.rate);
    // Good news must not hide a regression.
    const auto isSlower = [](const CounterChange &change) { return change.judgement.verdict == Verdict::Slower; };
    if (const auto slower = std::ranges::find_if(comparison.counters, isSlower);
        slower != comparison.counters.end() && first.deadline != DeadlineVerdict::Worse &&
        (&*slower != &first || first.deadline == DeadlineVerdict::Better)) {
        text += u' ' + Phrases::tr("Slower: %1 takes %2 % more time.")
                           .arg(QString::fromStdString(slower->name), unsignedPercent(slower->changes.mean.orZero()));
    }
    if (!text.isEmpty()) {
        return text;
    }
    return comparison.count(Verdict::Unsure) + comparison.count(DeadlineVerdict::Unsure) != 0
               ? Phrases::tr("No change stands out from the noise.")
               : Phrases::tr("No mean changed by more than %1 %.").arg(comparison.minimumEffect * 100);
}

QString missesText(const std::optional<CounterRow> &row)
{
    return countText(row && row->budget ? row->misses : Figure<std::uint64_t>{});
}

QString fromToText(const ShareChange &share)
{
    return Phrases::tr("%1 → %2").arg(shareText(share.before), shareText(share.after));
}

QString rangesOf(const Runs &runs)
{
    QStringList parts;
    for (const auto &run : runs) {
        parts.append(Phrases::tr("%1 (%2 to %3)")
                         .arg(QString::fromStdString(run->title), momentText(run->table.range.from, 1),
                              momentText(run->table.range.to, 1)));
    }
    return parts.join(", ");
}

/// Has one call operator per kind of RunProblem.
struct RunProblemWording {
    QString operator()(const RunProblem::Unreadable &input) const { return QString::fromStdString(input.message); }
    QString operator()(const RunProblem::NoCalls &calls) const
    {
        return calls.inRange ? Phrases::tr("There is no data: no call ended in that time range.")
                             : Phrases::tr("There is no data: no call was measured.");
    }
    QString operator()(const RunProblem::ClockStuck &) const { return Phrases::tr("The board's clock is stuck."); }
    QString operator()(const RunProblem::Rebooted &reboot) const
    {
        return Phrases::tr("The board rebooted during the run, at %1.").arg(momentText(reboot.at));
    }
    QString operator()(const CrashReport &report) const { return crashText(report); }
    QString operator()(const RunProblem::NoCommonUnit &) const
    {
        return Phrases::tr(
            "These runs cannot be compared: one gives cycles without a clock rate, and another gives no cycles.");
    }
    QString operator()(const RunProblem::NoCommonCounter &) const
    {
        return Phrases::tr("The two sides have no counter in common.");
    }
    QString operator()(const RunProblem::TooLittleData &) const
    {
        return Phrases::tr(
            "There is too little data to judge any counter. Record for longer, or give several runs per side.");
    }
    QString operator()(const Silence &silence) const
    {
        return warningText({silence}) + u' ' +
               Phrases::tr("If the firmware pauses on purpose, give --max-silence SECONDS.");
    }

    QString operator()(const Warning &warning) const { return warningText(warning); }
};

} // namespace

std::string_view verdictName(Verdict verdict)
{
    return verdictNames.at(static_cast<std::size_t>(verdict));
}

QString verdictText(Verdict verdict)
{
    return Phrases::tr(verdictNames.at(static_cast<std::size_t>(verdict)));
}

std::string_view verdictName(DeadlineVerdict verdict)
{
    return deadlineVerdictNames.at(static_cast<std::size_t>(verdict));
}

QString verdictText(DeadlineVerdict verdict)
{
    return Phrases::tr(deadlineVerdictNames.at(static_cast<std::size_t>(verdict)));
}

QString changeText(const Figure<double> &change)
{
    return signedFigure(change, "%");
}

QString shareChangeText(const Figure<double> &change)
{
    return signedFigure(change, Phrases::tr("pt"));
}

QString intervalText(const std::optional<RatioInterval> &interval)
{
    return interval ? Phrases::tr("%1 to %2").arg(signedPercent(interval->low - 1), changeText({interval->high - 1}))
                    : QStringLiteral("–");
}

QStringList changeHeadings(const RunComparison &comparison)
{
    QStringList headings{Phrases::tr("Counter"), Phrases::tr("Verdict"), Phrases::tr("Before"),
                         Phrases::tr("After"),   Phrases::tr("Mean"),    Phrases::tr("95 % interval"),
                         Phrases::tr("Median"),  Phrases::tr("p99"),     Phrases::tr("Max"),
                         Phrases::tr("Share")};
    if (std::ranges::any_of(comparison.counters,
                            [](const CounterChange &change) { return change.deadline.has_value(); })) {
        headings.append(Phrases::tr("Misses"));
    }
    return headings;
}

QStringList changeCells(const CounterChange &change, const ClockRate &rate, TimeUnit unit)
{
    const auto meanOf = [&](const std::optional<CounterRow> &row) {
        return durationText(row ? row->mean : Figure<Cycles>{}, rate, unit);
    };
    const FigureChanges &changes = change.changes;
    QString misses =
        change.deadline ? Phrases::tr("%1 → %2").arg(missesText(change.before), missesText(change.after)) : "–";
    if (change.deadline && change.deadline != DeadlineVerdict::Same) {
        misses += ", " + verdictText(*change.deadline);
    }
    return {QString::fromStdString(change.name),
            verdictText(change.judgement.verdict),
            meanOf(change.before),
            meanOf(change.after),
            changeText(changes.mean),
            intervalText(change.judgement.interval),
            changeText(changes.p50),
            changeText(changes.p99),
            changeText(changes.max),
            shareChangeText(changes.share),
            misses};
}

QString verdictCountsText(const RunComparison &comparison)
{
    QStringList parts;
    for (const DeadlineVerdict verdict : {DeadlineVerdict::Worse, DeadlineVerdict::Better}) {
        if (const std::size_t count = comparison.count(verdict); count != 0) {
            parts.append((count == 1 ? Phrases::tr("%1 deadline %2") : Phrases::tr("%1 deadlines %2"))
                             .arg(QString::number(count), verdictText(verdict)));
        }
    }
    for (std::size_t index = 0; index < verdictNames.size(); ++index) {
        const auto verdict = static_cast<Verdict>(index);
        if (const std::size_t count = comparison.count(verdict); count != 0) {
            parts.append(QString::number(count) + u' ' + verdictText(verdict));
        }
    }
    return parts.isEmpty() ? Phrases::tr("no counters") : parts.join(", ");
}

QString conclusionText(const RunComparison &comparison)
{
    const auto [before, after] = buildsOf(comparison);
    return speedConclusion(comparison) +
           (before != nullptr ? u' ' + sizeChangeSentence(usageOf(*before), usageOf(*after)) : QString());
}

QStringList summaryLines(const RunComparison &comparison)
{
    constexpr qsizetype maxListed = 3;
    QStringList lines;
    if (comparison.load.before.value && comparison.load.after.value) {
        lines.append((comparison.loadIncludesUnmeasured ? Phrases::tr("CPU load: %1.")
                                                        : Phrases::tr("CPU in measured code: %1."))
                         .arg(fromToText(comparison.load)));
    }
    QStringList tasks;
    for (const ShareChange &task : comparison.tasks) {
        const double least = tasks.isEmpty() ? 0.001 : 0.01;
        if (tasks.size() < maxListed && std::abs(task.after.orZero() - task.before.orZero()) >= least) {
            tasks.append(QString::fromStdString(task.name) + u' ' + fromToText(task));
        }
    }
    if (!tasks.isEmpty()) {
        lines.append(Phrases::tr("Tasks that changed most: %1.").arg(tasks.join(", ")));
    }
    QStringList counters;
    for (const CounterChange &change : comparison.counters) {
        if (counters.size() < maxListed && &change != &comparison.counters.front() && change.isLargeAndOneSided()) {
            counters.append(oneSidedText(change));
        }
    }
    lines += counters;
    if (!comparison.problem && comparison.count(Verdict::Unsure) + comparison.count(DeadlineVerdict::Unsure) != 0) {
        lines.append(Phrases::tr("To settle what is unsure, record for longer, give several runs per side, or compare "
                                 "ranges with the same workload."));
    }
    return lines;
}

QString rangesText(const RunComparison &comparison)
{
    return Phrases::tr("Compared %1 with %2.").arg(rangesOf(comparison.before), rangesOf(comparison.after));
}

QString deadlineText(const CounterChange &change, const ClockRate &rate)
{
    const QString name = QString::fromStdString(change.name);
    const CounterRow before = change.before.value_or(CounterRow{});
    const CounterRow after = change.after.value_or(CounterRow{});
    if (after.budget && after.isOpenPast(*after.budget)) {
        return Phrases::tr("%1 has a call that has not ended after %2.").arg(name, durationText(after.openFor, rate));
    }
    return Phrases::tr("budget misses of %1 went from %2 to %3, and its longest call from %4 to %5.")
        .arg(name, missesText(change.before), missesText(change.after), durationText(before.max, rate),
             durationText(after.max, rate));
}

QString oneSidedText(const CounterChange &change)
{
    const QString name = QString::fromStdString(change.name);
    return change.after ? Phrases::tr("Added: %1 takes %2 of the CPU.").arg(name, shareText(change.after->share))
                        : Phrases::tr("Removed: %1 took %2 of the CPU.")
                              .arg(name, shareText(change.before.value_or(CounterRow{}).share));
}

QString reasonText(const Judgement &judgement, double minimumEffect)
{
    if (judgement.byDistribution) {
        return Phrases::tr("The mean varies too much for an interval, but the times as a whole have clearly moved.");
    }
    const QString interval = intervalText(judgement.interval);
    const QString effect = QString::number(minimumEffect * 100);
    switch (judgement.verdict) {
    case Verdict::Added:
        return Phrases::tr("It has calls only after.");
    case Verdict::Removed:
        return Phrases::tr("It has calls only before.");
    case Verdict::Same:
        return Phrases::tr("The mean changed by %1, which is within %2 %.").arg(interval, effect);
    case Verdict::Unsure:
        return judgement.interval
                   ? Phrases::tr("The mean changed by %1, too noisy to call. Longer or more runs would tell.")
                         .arg(interval)
                   : Phrases::tr("There is too little data to tell a change from noise.");
    default:
        return Phrases::tr("The mean changed by %1, which is clear of noise and beyond %2 %.").arg(interval, effect);
    }
}

QString problemText(const RunProblem &problem)
{
    const QString sentence = std::visit(RunProblemWording(), problem.evidence);
    return problem.run ? Phrases::tr("%1: %2").arg(QString::fromStdString(*problem.run), sentence) : sentence;
}

QString sideText(const Runs &runs)
{
    const QString first = runs.empty() ? QString() : QString::fromStdString(runs.front()->title);
    return runs.size() > 1 ? Phrases::tr("%1 and %2 more").arg(first, QString::number(runs.size() - 1)) : first;
}

QString counterComparisonText(const CounterComparison &comparison)
{
    const QString first = QString::fromStdString(comparison.first.name);
    const QString second = QString::fromStdString(comparison.second.name);
    if (!comparison.first.mean.value || !comparison.second.mean.value) {
        return Phrases::tr("%1 has no calls to compare").arg(comparison.first.mean.value ? second : first);
    }
    if (!comparison.faster) {
        return Phrases::tr("%1 and %2 take about the same time").arg(first, second);
    }
    const auto [faster, slower] =
        comparison.faster == comparison.first.id ? std::pair(first, second) : std::pair(second, first);
    if (!comparison.speedup.value) {
        return Phrases::tr("%1 is faster than %2, and too short for the clock").arg(faster, slower);
    }
    const double factor = *comparison.speedup.value;
    const int decimals = factor < 1.1 ? 2 : factor < 100 ? 1 : 0;
    return Phrases::tr("%1 is %2× faster than %3")
        .arg(faster, (comparison.speedup.estimated ? "~" : "") + QString::number(factor, 'f', decimals), slower);
}

} // namespace cyclesight
