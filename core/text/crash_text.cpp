#include "text/crash_text.h"

#include "text/figure_text.h"
#include "text/phrases.h"

#include <algorithm>
#include <map>

namespace cyclesight {
namespace {

QString crashAddressText(std::uint64_t address)
{
    return "0x" + QString::number(address, 16).rightJustified(8, u'0');
}

QString codePlaceText(const CodePlace &place)
{
    const QString function = QString::fromStdString(place.function);
    if (function.isEmpty()) {
        return crashAddressText(place.address);
    }
    return place.line == 0
               ? QString("%1 (%2)").arg(function, crashAddressText(place.address))
               : QString("%1 (%2:%3)")
                     .arg(function, QString::fromStdString(place.file).section(u'/', -1), QString::number(place.line));
}

QString cortexMReason(const CrashSite &site)
{
    // By the bit of CFSR, with the most telling first.
    const std::vector<std::pair<unsigned, QString>> reasons{
        {20, Phrases::tr("A stack overflow")},
        {4, Phrases::tr("A stack overflow into protected memory")},
        {12, Phrases::tr("A bus fault while saving registers, as from a stack overflow,")},
        {25, Phrases::tr("A division by zero")},
        {24, Phrases::tr("An unaligned access")},
        {16, Phrases::tr("An undefined instruction")},
        {17, Phrases::tr("A jump to an address without the Thumb bit")},
        {18, Phrases::tr("An invalid return from an exception")},
        {19, Phrases::tr("A use of a coprocessor that is switched off")},
        {0, Phrases::tr("A jump into memory that may not be executed")},
        {1, Phrases::tr("An access to protected memory")},
        {8, Phrases::tr("A bus fault on fetching an instruction")},
        {9, Phrases::tr("A bus fault")},
        {10, Phrases::tr("An imprecise bus fault, caused by an earlier write,")},
        {3, Phrases::tr("A memory fault while restoring registers")},
        {11, Phrases::tr("A bus fault while restoring registers")}};
    for (const auto &[bit, reason] : reasons) {
        if ((site.faultStatus >> bit & 1U) != 0) {
            return reason;
        }
    }
    const std::map<std::uint32_t, QString> exceptions{{2, Phrases::tr("A non-maskable interrupt")},
                                                      {3, Phrases::tr("A hard fault")},
                                                      {4, Phrases::tr("A memory fault")},
                                                      {5, Phrases::tr("A bus fault")},
                                                      {6, Phrases::tr("A usage fault")},
                                                      {7, Phrases::tr("A secure fault")}};
    constexpr std::uint32_t firstInterrupt = 16;
    if (const auto found = exceptions.find(site.exception); found != exceptions.end()) {
        return found->second;
    }
    return site.exception >= firstInterrupt ? Phrases::tr("Interrupt %1").arg(site.exception - firstInterrupt)
                                            : Phrases::tr("Exception %1").arg(site.exception);
}

QString crashReason(const CrashSite &site)
{
    if (site.exception == 0) {
        return Phrases::tr("PERF_Crash was called");
    }
    if (site.cpu == CrashSite::Cpu::CortexM) {
        return cortexMReason(site);
    }
    // By `mcause`.
    const QStringList causes{Phrases::tr("A misaligned instruction"), Phrases::tr("A fault on fetching an instruction"),
                             Phrases::tr("An illegal instruction"),   Phrases::tr("A breakpoint"),
                             Phrases::tr("A misaligned load"),        Phrases::tr("A load fault"),
                             Phrases::tr("A misaligned store"),       Phrases::tr("A store fault")};
    return causes.value(site.exception - 1, Phrases::tr("Exception %1").arg(site.exception - 1));
}

} // namespace

QString crashCauseText(const CrashReport &report)
{
    const CrashSite &site = report.crash.site;
    QString text = crashReason(site);
    if (site.exception != 0 && !site.pc) {
        text = Phrases::tr("%1, reported by %2")
                   .arg(text.endsWith(u',') ? text.chopped(1) : text, codePlaceText(report.place));
    } else {
        text = (report.place.function.empty() ? Phrases::tr("%1 at %2") : Phrases::tr("%1 in %2"))
                   .arg(text, codePlaceText(report.place));
    }
    if (report.caller) {
        text = Phrases::tr("%1, with a return address in %2").arg(text, codePlaceText(*report.caller));
    }
    text += u'.';
    if (site.dataAddress) {
        text += u' ' + Phrases::tr("The faulting address is %1.").arg(crashAddressText(*site.dataAddress));
    }
    const QString context = site.context.empty() ? Phrases::tr("The main loop") : QString::fromStdString(site.context);
    if (!report.openSpan.empty()) {
        text += u' ' + Phrases::tr("%1 was inside %2.").arg(context, QString::fromStdString(report.openSpan));
    } else if (!site.context.empty()) {
        text += u' ' + Phrases::tr("%1 was running.").arg(context);
    }
    if (report.otherBuild) {
        text += u' ' + Phrases::tr("The ELF file is from another build, so it cannot name this code.");
    }
    return text;
}

QString crashText(const CrashReport &report)
{
    const Crash &crash = report.crash;
    return (crash.afterReset ? Phrases::tr("The board crashed before a reset, %1 after it had started.")
                                   .arg(secondsText(crash.uptime))
                             : Phrases::tr("The board crashed at %1.").arg(momentText(crash.at))) +
           u' ' + crashCauseText(report);
}

std::vector<std::pair<QString, QString>> lastMomentsText(const Crash &crash)
{
    std::vector<std::pair<Seconds, QString>> events;
    for (const CrashSpan &span : crash.spans) {
        const QString name = QString::fromStdString(span.name);
        events.emplace_back(span.startedBefore,
                            span.open ? Phrases::tr("%1 began, and was still open").arg(name)
                                      : Phrases::tr("%1 ran for %2").arg(name, secondsText(span.elapsed)));
    }
    for (const CrashLine &line : crash.lines) {
        events.emplace_back(line.before, Phrases::tr("log: %1").arg(QString::fromStdString(line.text)));
    }
    std::ranges::stable_sort(events, std::greater(), [](const auto &event) { return event.first; });
    std::vector<std::pair<QString, QString>> lines;
    lines.reserve(events.size());
    for (const auto &[before, what] : events) {
        lines.emplace_back(before > Seconds{} ? u'−' + secondsText(before) : Phrases::tr("last"), what);
    }
    return lines;
}

} // namespace cyclesight
