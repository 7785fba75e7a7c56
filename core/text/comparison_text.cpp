#include "text/comparison_text.h"

#include "analysis/size/usage.h"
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
    const QString figure = signedPercent(*change.value) + u' ' + unit;
    // A tilde directly before a sign is hard to read.
    return !change.estimated ? figure : (figure.front().isDigit() ? "~" : "~ ") + figure;
}

QString speedConclusion(const RunComparison &comparison)
{
    if (comparison.problem || comparison.counters.empty()) {
        return comparison.problem ? problemText(*comparison.problem) : QString();
    }
    const CounterChange &first = comparison.counters.front();
    const QString name = QString::fromStdString(first.name);
    const QString amount = unsignedPercent(first.changes.mean.orZero());
    switch (first.judgement.verdict) {
    case Verdict::Slower:
        return Phrases::tr("Slower: %1 takes %2 % more time.").arg(name, amount);
    case Verdict::Faster:
        return Phrases::tr("Faster: %1 takes %2 % less time.").arg(name, amount);
    default:
        return comparison.count(Verdict::Unsure) != 0
                   ? Phrases::tr("No change stands out from the noise.")
                   : Phrases::tr("No mean changed by more than %1 %.").arg(comparison.minimumEffect * 100);
    }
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

QStringList changeHeadings()
{
    return {Phrases::tr("Counter"), Phrases::tr("Verdict"),       Phrases::tr("Before"), Phrases::tr("After"),
            Phrases::tr("Mean"),    Phrases::tr("95 % interval"), Phrases::tr("Median"), Phrases::tr("p99"),
            Phrases::tr("Max"),     Phrases::tr("Share")};
}

QStringList changeCells(const CounterChange &change, const ClockRate &rate, TimeUnit unit)
{
    const auto meanOf = [&](const std::optional<CounterRow> &row) {
        return durationText(row ? row->mean : Figure<Cycles>{}, rate, unit);
    };
    const FigureChanges &changes = change.changes;
    return {QString::fromStdString(change.name),
            verdictText(change.judgement.verdict),
            meanOf(change.before),
            meanOf(change.after),
            changeText(changes.mean),
            intervalText(change.judgement.interval),
            changeText(changes.p50),
            changeText(changes.p99),
            changeText(changes.max),
            shareChangeText(changes.share)};
}

QString verdictCountsText(const RunComparison &comparison)
{
    QStringList parts;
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

QString reasonText(const Judgement &judgement, double minimumEffect)
{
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
