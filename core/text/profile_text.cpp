#include "text/profile_text.h"

#include "analysis/profile/profiler.h"
#include "symbols/session_symbols.h"
#include "text/figure_text.h"
#include "text/phrases.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

QString sampleContextName(const ProfileFunction &function)
{
    constexpr int firstIrq = 16;
    const SampleContext &context = function.context;
    switch (context.exception) {
    case 0:
        if (context.counter != noCounter) {
            return QString::fromStdString(function.name);
        }
        return context.unnamed ? Phrases::tr("unnamed task") : Phrases::tr("main loop");
    case 11:
        return QStringLiteral("SVCall");
    case 14:
        return QStringLiteral("PendSV");
    case 15:
        return QStringLiteral("SysTick");
    default:
        return context.exception >= firstIrq ? Phrases::tr("IRQ %1").arg(context.exception - firstIrq)
                                             : Phrases::tr("exception %1").arg(context.exception);
    }
}

/// "void std::sort<int*>(int*, int*)" becomes "std::sort<…>(…)".
QString withoutArguments(const QString &name)
{
    static const QRegularExpression token(
        R"(\boperator(\(\)|[-<>=*]+ ?| [\w ]+)|\(anonymous namespace\)::|\(\)|\w+|.)");
    QString text;
    int depth = 0;
    for (const QRegularExpressionMatch &match : token.globalMatch(name)) {
        const QString part = match.captured();
        if (part == "<" || part == "(") {
            text += depth++ == 0 ? part + u'…' : QString();
        } else if (depth != 0) {
            depth -= part == ">" || part == ")" ? 1 : 0;
            text += depth == 0 ? part : QString();
        } else if (part == " " && !text.contains(u'(')) {
            text.clear();
        } else if (!part.startsWith("(anonymous")) {
            text += part;
        }
    }
    return text;
}

QString pointsText(double share)
{
    return QString::number(share * 100, 'f', 1);
}

QString samplingMethodText(SamplingMethod method)
{
    switch (method) {
    case SamplingMethod::Timer:
        return Phrases::tr("%1 samples from the probe's timer");
    case SamplingMethod::PcRegister:
        return Phrases::tr("%1 samples through a debugger");
    case SamplingMethod::Halting:
        return Phrases::tr("%1 samples by halting the core");
    case SamplingMethod::Swo:
        return Phrases::tr("%1 samples from SWO");
    case SamplingMethod::Histogram:
        break;
    }
    return Phrases::tr("%1 samples from a histogram");
}

/// What it is called, and what to do about it.
std::pair<QString, QString> timeSinkTexts(ProfileFinding::Kind kind)
{
    switch (kind) {
    case ProfileFinding::Kind::Masked:
        return {
            Phrases::tr("Interrupts are masked for %1 of the time"),
            Phrases::tr("The sampler cannot look inside. Shorten that critical section, or mark it with PERF_START.")};
    case ProfileFinding::Kind::SoftDouble:
        return {Phrases::tr("Software floating point in double precision takes %1"),
                Phrases::tr("Use float, with constants such as 0.5f and functions such as sinf. -Wdouble-promotion "
                            "finds the places.")};
    case ProfileFinding::Kind::SoftFloat:
        return {Phrases::tr("Software floating point takes %1"),
                Phrases::tr("If the chip has an FPU, enable it in the compiler's flags. Otherwise use fixed point.")};
    case ProfileFinding::Kind::Division:
        return {Phrases::tr("Division in software takes %1"),
                Phrases::tr("Divide by a power of two, avoid 64-bit operands, or multiply by a reciprocal.")};
    case ProfileFinding::Kind::Printf:
        return {Phrases::tr("printf takes %1"), Phrases::tr("Convert plain numbers with a loop of your own. For a log, "
                                                            "PERF_LOG leaves the formatting to the host.")};
    case ProfileFinding::Kind::Scanf:
        return {Phrases::tr("Reading numbers from text takes %1"),
                Phrases::tr("Use strtol for integers, and avoid scanf.")};
    case ProfileFinding::Kind::Heap:
        return {Phrases::tr("Heap allocation takes %1"), Phrases::tr("Reuse the buffers, or take them from a pool.")};
    case ProfileFinding::Kind::Copying:
        return {Phrases::tr("Copying and filling memory takes %1"),
                Phrases::tr("Pass pointers, or use DMA. The memcpy of newlib-nano moves one byte at a time.")};
    case ProfileFinding::Kind::BusyWaiting:
    case ProfileFinding::Kind::HotFunction:
        break;
    }
    return {Phrases::tr("Busy waiting takes %1"),
            Phrases::tr("Wait with a timer, an interrupt or the RTOS, so that the core can sleep or do other work.")};
}

} // namespace

QString fullFunctionName(const ProfileFunction &function)
{
    switch (function.kind) {
    case ProfileFunction::Kind::Root:
        return Phrases::tr("all samples");
    case ProfileFunction::Kind::Context:
        return function.context.core == 0
                   ? sampleContextName(function)
                   : Phrases::tr("%1 on core %2")
                         .arg(sampleContextName(function), QString::number(function.context.core));
    case ProfileFunction::Kind::UnknownCallers:
        return Phrases::tr("[callers unknown]");
    case ProfileFunction::Kind::Masked:
        return Phrases::tr("[interrupts masked]");
    case ProfileFunction::Kind::Asleep:
        return Phrases::tr("[asleep]");
    case ProfileFunction::Kind::Polling:
        return Phrases::tr("[polling the probe]");
    case ProfileFunction::Kind::Probe:
        return Phrases::tr("[probe]");
    case ProfileFunction::Kind::Address:
    case ProfileFunction::Kind::Named:
        break;
    }
    return QString::fromStdString(function.name);
}

QString functionName(const ProfileFunction &function)
{
    constexpr qsizetype longestName = 48;
    const QString name = fullFunctionName(function);
    return function.kind == ProfileFunction::Kind::Named && name.size() > longestName ? withoutArguments(name) : name;
}

QString sourcePlaceText(const Profile &profile, std::uint32_t file, std::uint32_t line, bool whole)
{
    const QString path = QString::fromStdString(profile.files.at(file).path);
    return (whole ? path : path.section(u'/', -1)) + (file != 0 && line != 0 ? ':' + QString::number(line) : QString());
}

QString profileRowName(const Profile &profile, const ProfileRow &row, ProfileGrouping grouping)
{
    if (grouping == ProfileGrouping::Function || (grouping == ProfileGrouping::Line && row.file == 0)) {
        return functionName(profile.functions.at(row.function));
    }
    return row.file == 0 ? Phrases::tr("[no source file]") : sourcePlaceText(profile, row.file, row.line);
}

QString profileRowPlace(const Profile &profile, const ProfileRow &row, ProfileGrouping grouping)
{
    if (grouping == ProfileGrouping::Line) {
        return functionName(profile.functions.at(row.function));
    }
    return grouping == ProfileGrouping::File ? sourcePlaceText(profile, row.file, 0, true).section(u'/', 0, -2)
                                             : sourcePlaceText(profile, row.file, row.line);
}

QString sampledShareText(const std::optional<SampledShare> &share)
{
    if (!share) {
        return shareText({});
    }
    return share->share > 0 && share->share < 0.0005 ? QStringLiteral("<0.1 %") : pointsText(share->share) + " %";
}

QString marginText(const std::optional<SampledShare> &share)
{
    return share ? QChar(u'±') + pointsText(std::max(share->margin, 0.001)) : QString();
}

QString profileSummaryText(const Profile &profile)
{
    const QString count = countText({profile.all.samples});
    return profile.thinned ? Phrases::tr("a first look at %1 of the samples").arg(count)
                           : samplingMethodText(profile.method).arg(count);
}

QString howToSampleText()
{
    return Phrases::tr("Samples show the hot code without any marker. Add PERF_DEFINE_SAMPLER to the firmware and "
                       "start its timer's interrupt, or connect through a debugger with openocd:// or gdb://.");
}

QString symbolsRefusalText(const Profile &profile)
{
    if (!profile.otherBuild || !profile.symbols) {
        return QString::fromStdString(profile.symbolsError);
    }
    QString reason;
    switch (profile.otherBuild->evidence) {
    case OtherBuild::Evidence::CodeDiffers:
        reason = Phrases::tr("the board has other code at %1");
        break;
    case OtherBuild::Evidence::OutsideCode:
        reason = Phrases::tr("no sample lies in its code, for example the one at %1");
        break;
    case OtherBuild::Evidence::InsideInstructions:
        reason = Phrases::tr("many samples lie in the middle of an instruction, for example at %1");
        break;
    }
    const QString address = "0x" + QString::number(profile.otherBuild->address, 16).rightJustified(8, u'0');
    return Phrases::tr("%1 is from another build: %2. Give the ELF file of the firmware that ran. If the board was "
                       "flashed during the session, choose the time range of one build.")
        .arg(QString::fromStdString(profile.symbols->name()), reason.arg(address));
}

QString symbolsRefusalText(const Session &session)
{
    return symbolsRefusalText(Profiler().preview(session));
}

QStringList profileWarnings(const Profile &profile)
{
    QStringList warnings{symbolsRefusalText(profile)};
    const auto warnIf = [&](bool condition, const QString &text) { warnings.append(condition ? text : QString()); };
    const SampledShare unnamed = profile.share(profile.sumOf(ProfileFunction::Kind::Address));
    const SampledShare cut = profile.share(profile.sumOf(ProfileFunction::Kind::UnknownCallers));
    constexpr double notable = 0.05;
    warnIf(
        !profile.symbols && profile.all.samples != 0,
        Phrases::tr("The samples have only addresses. Give the firmware's ELF file (--elf) to see functions, callers "
                    "and lines."));
    for (const std::string &note : profile.symbolsNotes) {
        warnings.append(QString::fromStdString(note));
    }
    warnIf(profile.usesSymbols() && unnamed.share > notable,
           Phrases::tr("%1 of the samples lie in code that the ELF file does not name, such as a ROM or a bootloader.")
               .arg(sampledShareText(unnamed)));
    constexpr std::uint64_t enoughSamples = 100;
    warnIf(profile.all.samples != 0 && profile.all.samples < enoughSamples,
           Phrases::tr("There are too few samples for useful shares: %1. Record for longer, or sample more often.")
               .arg(countText({profile.all.samples})));
    warnIf(profile.method == SamplingMethod::Halting,
           Phrases::tr("Each sample halted the core, which disturbs the firmware's timing."));
    warnIf(profile.tooVaried, Phrases::tr("There are too many different stacks, so the later samples have no callers. "
                                          "Choose a shorter time range."));
    warnIf(cut.share > notable && !profile.tooVaried,
           Phrases::tr("%1 of the stacks could not be followed to their root, so the total shares of outer functions "
                       "are too low.")
               .arg(sampledShareText(cut)));
    warnIf(static_cast<double>(profile.samplesLost) > notable * static_cast<double>(profile.samplesReceived),
           Phrases::tr("%1 samples were taken but did not fit the link. A faster link would "
                       "narrow the margins sooner.")
               .arg(countText({profile.samplesLost})));
    warnIf(profile.matchedByTime,
           Phrases::tr(
               "The samples were matched to the counter by time. Those in spans that did not arrive are missing."));
    warnIf(profile.trimmedBefore.has_value(),
           Phrases::tr("The samples before %1 were dropped to keep the session's size limit.")
               .arg(momentText(profile.trimmedBefore.value_or(Seconds{}))));
    warnings.removeAll(QString());
    return warnings;
}

FindingText profileFindingText(const Profile &profile, const ProfileFinding &finding)
{
    const QString share = shareText({profile.share(finding.samples).share});
    const QString name = functionName(profile.functions.at(finding.function));
    if (finding.kind == ProfileFinding::Kind::HotFunction) {
        QString detail = Phrases::tr("That is the time in its own code, without what it calls.");
        if (finding.hotLine) {
            const ProfileLine &line = profile.lines.at(*finding.hotLine);
            detail = Phrases::tr("Its hottest line is %1, with %2 of its own time.")
                         .arg(sourcePlaceText(profile, line.file, line.line),
                              shareText({line.self.weight / finding.samples.weight}));
        }
        return {Phrases::tr("%1 takes %2").arg(name, share), detail, Phrases::tr("Bottleneck")};
    }
    const auto [title, advice] = timeSinkTexts(finding.kind);
    const QString caller = finding.caller ? functionName(profile.functions.at(*finding.caller)) : QString();
    QString place = finding.caller
                        ? Phrases::tr("The largest part is in %1, whose main caller is %2.").arg(name, caller)
                        : Phrases::tr("The largest part is in %1.").arg(name);
    if (finding.kind == ProfileFinding::Kind::Masked) {
        place = finding.caller ? Phrases::tr("The largest part ends in %1.").arg(caller) : QString();
    }
    return {title.arg(share), (place + ' ' + advice).trimmed(), Phrases::tr("Time sink")};
}

QStringList functionChangeHeadings()
{
    return {Phrases::tr("Function"), Phrases::tr("Verdict"), Phrases::tr("Before"),
            Phrases::tr("After"),    Phrases::tr("Change"),  Phrases::tr("Margin")};
}

QStringList functionChangeCells(const FunctionChange &change)
{
    const QStringList verdicts{Phrases::tr("grew"), Phrases::tr("shrank"), Phrases::tr("same")};
    const QString points = pointsText(std::abs(change.change.share));
    return {functionName(change.function),
            verdicts.at(static_cast<qsizetype>(change.verdict)),
            sampledShareText(change.before),
            sampledShareText(change.after),
            points == "0.0" ? points : QChar(change.change.share < 0 ? u'−' : u'+') + points,
            marginText(change.change)};
}

QString functionChangesSummary(const std::vector<FunctionChange> &changes)
{
    const auto count = [&](FunctionChange::Verdict verdict) {
        return QString::number(std::ranges::count(changes, verdict, &FunctionChange::verdict));
    };
    return Phrases::tr("Self shares of functions: %1 grew, %2 shrank, %3 the same within chance. Changes are in "
                       "percentage points. When one share shrinks, the others grow.")
        .arg(count(FunctionChange::Verdict::Grew), count(FunctionChange::Verdict::Shrank),
             count(FunctionChange::Verdict::Same));
}

} // namespace cyclesight
