#include "analysis/compare/run_differences.h"

#include "text/figure_text.h"
#include "text/phrases.h"

namespace cyclesight {
namespace {

/// One thing that a run's device info tells, and what to say if runs disagree on it.
struct ProbeSetting {
    QString (*describe)(const record::DeviceInfo &);
    QString sentence;
};

QString rateSetting(const record::DeviceInfo &probe)
{
    const QString text = clockRateText({static_cast<double>(probe.clockHz), probe.countsCycles, probe.rateKnown});
    return text.isEmpty() ? Phrases::tr("unknown") : text;
}

QString clockSetting(const record::DeviceInfo &probe)
{
    const QStringList names{"DWT", "SysTick", Phrases::tr("desktop"), "PERF_CLOCK", "mcycle"};
    return names.value(static_cast<int>(probe.clock), Phrases::tr("unknown"));
}

QString spansSetting(const record::DeviceInfo &probe)
{
    return probe.sendsSpans ? "1" : "0";
}

QString countersSetting(const record::DeviceInfo &probe)
{
    return QString::number(probe.maxCounters);
}

void warnOfSetting(std::vector<Warning> &warnings, const Runs &runs, const ProbeSetting &setting)
{
    QStringList values;
    QStringList mentions;
    for (const auto &run : runs) {
        for (const Boot &boot : run->session.boots()) {
            const QString value = setting.describe(boot.probe);
            const bool inScope = boot.end >= run->table.range.from && boot.start <= run->table.range.to;
            if (inScope && !values.contains(value)) {
                values.append(value);
                mentions.append(Phrases::tr("%1 in %2").arg(value, run->title));
            }
        }
    }
    if (values.size() > 1) {
        warnings.push_back({.text = setting.sentence.arg(mentions.join(", "))});
    }
}

/// The probe's measure of its own cost jitters, most of all on a desktop, so only a clear difference counts.
void warnOfProbeCost(std::vector<Warning> &warnings, const Runs &runs)
{
    std::map<record::Ticks, QString> costs;
    for (const auto &run : runs) {
        const std::vector<Boot> boots = run->session.boots();
        if (!boots.empty() && boots.back().probe.costPerSpan != 0 &&
            boots.back().probe.clock != record::ClockKind::Desktop) {
            costs.emplace(boots.back().probe.costPerSpan, run->title);
        }
    }
    if (costs.empty()) {
        return;
    }
    const auto &[least, cheapest] = *costs.begin();
    const auto &[most, dearest] = *costs.rbegin();
    if (most > least + least / 4 + 2) {
        warnings.push_back(
            {.text = Phrases::tr("The probe's own cost differs: %1 cycles a span in %2, %3 in %4. It was "
                                 "built with other settings or flags, which shows in short counters.")
                         .arg(QString::number(least), cheapest, QString::number(most), dearest)});
    }
}

} // namespace

std::vector<Warning> warningsAcross(const Runs &runs)
{
    const std::array<ProbeSetting, 4> settings{
        {{rateSetting, Phrases::tr("The clock rates differ: %1. A change may come from that, not from the code.")},
         {clockSetting, Phrases::tr("The probe's clock differs: %1. Clocks differ in what they cost and count.")},
         {spansSetting, Phrases::tr("The probe setting PERF_SPANS differs: %1. It changes what measuring costs.")},
         {countersSetting, Phrases::tr("The probe setting PERF_MAX_COUNTERS differs: %1.")}}};
    std::vector<Warning> warnings;
    for (const ProbeSetting &setting : settings) {
        warnOfSetting(warnings, runs, setting);
    }
    warnOfProbeCost(warnings, runs);
    for (const auto &run : runs) {
        for (Warning warning : run->warnings) {
            using Kind = Warning::Kind;
            const bool bears = warning.trouble || warning.kind == Kind::Rebooted || warning.kind == Kind::Input ||
                               warning.kind == Kind::NamesMissing;
            warning.text = Phrases::tr("%1: %2").arg(run->title, warning.text);
            if (bears && std::ranges::find(warnings, warning.text, &Warning::text) == warnings.end()) {
                warnings.push_back(std::move(warning));
            }
        }
    }
    return warnings;
}

} // namespace cyclesight
