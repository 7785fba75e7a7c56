#include "text/change_text.h"

#include "analysis/size/usage.h"
#include "text/phrases.h"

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
    // A tilde that touches a sign reads as one smudge.
    return !change.estimated ? figure : (figure.front().isDigit() ? "~" : "~ ") + figure;
}

QString speedConclusion(const RunComparison &comparison)
{
    if (!comparison.obstacle.isEmpty() || comparison.counters.empty()) {
        return comparison.obstacle;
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

QString reasonText(const CounterChange &change, double minimumEffect)
{
    const QString interval = intervalText(change.judgement.interval);
    const QString effect = QString::number(minimumEffect * 100);
    switch (change.judgement.verdict) {
    case Verdict::Added:
        return Phrases::tr("It has calls only after.");
    case Verdict::Removed:
        return Phrases::tr("It has calls only before.");
    case Verdict::Same:
        return Phrases::tr("The mean changed by %1, which is within %2 %.").arg(interval, effect);
    case Verdict::Unsure:
        return change.judgement.interval
                   ? Phrases::tr("The mean changed by %1, too noisy to call. Longer or more runs would tell.")
                         .arg(interval)
                   : Phrases::tr("There is too little data to tell a change from noise.");
    default:
        return Phrases::tr("The mean changed by %1, which is clear of noise and beyond %2 %.").arg(interval, effect);
    }
}

QString sideText(const Runs &runs)
{
    if (runs.size() <= 1) {
        return runs.empty() ? QString() : runs.front()->title;
    }
    return Phrases::tr("%1 and %2 more").arg(runs.front()->title, QString::number(runs.size() - 1));
}

} // namespace cyclesight
