#include "text/size_findings.h"

#include "text/figure_text.h"
#include "text/phrases.h"

#include <QRegularExpression>

#include <set>

namespace cyclesight {
namespace {

/// Library code that one feature pulls in, known by the names of GCC's runtime, newlib, picolibc and FreeRTOS.
struct Suspect {
    const char *id;
    const char *proof;      ///< One symbol of these must be there.
    const char *companions; ///< These count too, then.
    const char *sections;
    QString title;
    QString advice;
};

std::vector<Suspect> suspects()
{
    return {
        {"soft_double",
         "__aeabi_(c?d(add|r?sub|mul|div|neg|r?cmp.*|2.+)|.+2d)|__[a-z]+df[23]?|__(fix|trunc)[a-z]*df[a-z]{2}2?|__"
         "extendsfdf2",
         "", "", Phrases::tr("Double arithmetic is done in software"),
         Phrases::tr("Look for constants without an f and for sin, sqrt or pow instead of sinf; -Wdouble-promotion "
                     "finds most.")},
        {"soft_float",
         "__aeabi_(c?f(add|r?sub|mul|div|neg|r?cmp.*|2u?[il]z)|u?[il]2f)|__(?!trunc)[a-z]+sf[23]?|__fix[a-z]*sf[sd]i",
         "", "", Phrases::tr("Float arithmetic is done in software"),
         Phrases::tr("If the core has an FPU, build with -mfloat-abi=hard and -mfpu; if not, fixed point is smaller "
                     "and faster.")},
        {"printf_float", "_printf_float|_l?dtoa_r|__[df]toa_engine",
         "__cvt|__exponent|quorem|_Balloc|_Bfree|__(multadd|multiply|pow5mult|lshift|mcmp|mdiff|[id]2b|hi0bits|lo0bits|"
         "mprec_.*)",
         "", Phrases::tr("printf can print floating point"),
         Phrases::tr(
             "Link with --specs=nano.specs and without -u _printf_float, and print scaled integers or use PERF_LOG.")},
        {"exceptions", "__gxx_personality_v0|__cxa_throw|__gnu_unwind_execute|_Unwind_RaiseException",
         "_*(gnu_)?[uU]nwind_.*|__aeabi_unwind_.*|__cxa_(.*catch|.*exception.*|rethrow|call_.*|demangle|end_cleanup)|d_"
         "(print|demangle).*",
         "\\.ARM\\.ex(tab|idx)?.*|\\.ARM|\\.eh_frame.*|\\.gcc_except_table",
         Phrases::tr("C++ exception tables and the unwinder are linked in"),
         Phrases::tr("If nothing throws, build with -fno-exceptions -fno-unwind-tables -fno-rtti.")},
        {"heap", "malloc|_malloc_r|pvPortMalloc",
         "_?(free|calloc|realloc|sbrk|malloc_trim)(_r)?|__malloc_.*|ucHeap|vPortFree", "\\.heap",
         Phrases::tr("The heap is in use"),
         Phrases::tr("printf and C++ containers pull it in too. Static buffers drop this code, and make RAM use known "
                     "at link time.")},
    };
}

QRegularExpression wholeName(const char *pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(QString::fromLatin1(pattern)));
}

QString listOf(const QStringList &names)
{
    constexpr qsizetype maxNamed = 3;
    const QString first = names.mid(0, maxNamed).join(", ");
    return names.size() > maxNamed ? Phrases::tr("%1 and %2 more").arg(first, QString::number(names.size() - maxNamed))
                                   : first;
}

void findSuspect(std::vector<SizeFinding> &findings, const Footprint &footprint, const Suspect &suspect)
{
    const QRegularExpression proof = wholeName(suspect.proof);
    const QRegularExpression companions = wholeName(suspect.companions);
    const QRegularExpression sections = wholeName(suspect.sections);
    bool proved = false;
    Usage usage;
    QStringList names;
    std::vector<bool> wholeSections;
    for (const Footprint::Section &section : footprint.sections) {
        // A C program has one empty entry of the index.
        constexpr std::uint64_t emptyUnwindIndex = 64;
        wholeSections.push_back(section.bytes > emptyUnwindIndex &&
                                sections.match(QString::fromStdString(section.name)).hasMatch());
        if (wholeSections.back()) {
            proved = true;
            usage = usage + usageOf(section, section.bytes);
            names << QString::fromStdString(section.name);
        }
    }
    for (const Footprint::Symbol &symbol : footprint.symbols) {
        const auto matches = [&](const QRegularExpression &pattern) {
            return std::ranges::any_of(symbol.spellings, [&](const std::string &name) {
                return pattern.match(QString::fromStdString(name.substr(0, name.find('.')))).hasMatch();
            });
        };
        const bool proves = matches(proof);
        proved = proved || proves;
        if ((proves || matches(companions)) && !wholeSections.at(symbol.section)) {
            usage = usage + usageOf(footprint.sections[symbol.section], symbol.ownBytes);
            names << QString::fromStdString(symbol.name);
        }
    }
    if (proved) {
        findings.push_back({suspect.id, suspect.title, listOf(names) + ". " + suspect.advice, usage});
    }
}

/// GCC lists its options; an optimisation level that is not given is -O0.
bool isUnoptimised(const QStringList &options)
{
    const QStringList levels = options.filter(QRegularExpression("^-O"));
    return levels.isEmpty() || levels.back() == "-O0";
}

bool lacksSectionFlags(const QStringList &options)
{
    // Link-time optimisation does the discarding itself.
    return !options.contains("-ffunction-sections") && options.filter(QRegularExpression("^-flto")).isEmpty();
}

void findUnits(std::vector<SizeFinding> &findings, const Footprint &footprint, bool (*applies)(const QStringList &),
               SizeFinding finding)
{
    std::set<std::string> files;
    for (const Footprint::Unit &unit : footprint.units) {
        if (unit.options.starts_with("GNU C") && applies(QString::fromStdString(unit.options).split(u' '))) {
            files.insert(unit.file);
        }
    }
    QStringList names;
    for (const SizeRow &row : sizeRows(footprint, SizeGrouping::File)) {
        if (files.contains(row.name) && row.usage.flash != 0) {
            finding.atStake.flash += row.usage.flash;
            names << QString::fromStdString(row.name);
        }
    }
    if (!names.isEmpty()) {
        finding.detail = listOf(names) + ". " + finding.detail;
        findings.push_back(finding);
    }
}

} // namespace

std::vector<SizeFinding> makeSizeFindings(const Footprint &footprint)
{
    std::vector<SizeFinding> findings;
    for (const Suspect &suspect : suspects()) {
        findSuspect(findings, footprint, suspect);
    }
    constexpr std::uint64_t largeStringBytes = 256;
    if (footprint.sentenceBytes >= largeStringBytes) {
        findings.push_back({"log_strings",
                            Phrases::tr("Log strings take flash"),
                            Phrases::tr("Strings that read like messages: %1. With PERF_LOG their text stays in the "
                                        "ELF file and off the chip.")
                                .arg(countText({footprint.sentences})),
                            {static_cast<std::int64_t>(footprint.sentenceBytes)}});
    }
    findUnits(findings, footprint, isUnoptimised,
              {"unoptimised", Phrases::tr("Code is built at -O0"),
               Phrases::tr("-Os makes it smaller and faster; -Og does most of that and still debugs well.")});
    findUnits(
        findings, footprint, lacksSectionFlags,
        {"no_sections", Phrases::tr("Code is built without section flags"),
         Phrases::tr(
             "With -ffunction-sections -fdata-sections and -Wl,--gc-sections, the linker drops what is never used.")});
    std::ranges::stable_sort(findings, std::greater(),
                             [](const SizeFinding &finding) { return finding.atStake.flash + finding.atStake.ram; });
    return findings;
}

} // namespace cyclesight
