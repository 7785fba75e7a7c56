#include "analysis/size/savings.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <array>
#include <set>

namespace cyclesight {
namespace {

/// Library code that one feature pulls in, known by the names of GCC's runtime, newlib, picolibc and FreeRTOS.
struct LibraryFeature {
    SizeSaving::Kind kind;
    const char *proof;      ///< The feature is there if a symbol matches this.
    const char *companions; ///< Symbols that then count too.
    const char *sections;   ///< Sections that prove it, and count whole.
};

constexpr std::array<LibraryFeature, 5> libraryFeatures{{
    {SizeSaving::Kind::SoftDouble,
     "__aeabi_(c?d(add|r?sub|mul|div|neg|r?cmp.*|2.+)|.+2d)|__[a-z]+df[23]?|__(fix|trunc)[a-z]*df[a-z]{2}2?|"
     "__extendsfdf2",
     "", ""},
    {SizeSaving::Kind::SoftFloat,
     "__aeabi_(c?f(add|r?sub|mul|div|neg|r?cmp.*|2u?[il]z)|u?[il]2f)|__(?!trunc)[a-z]+sf[23]?|__fix[a-z]*sf[sd]i", "",
     ""},
    {SizeSaving::Kind::PrintfFloat, "_printf_float|_l?dtoa_r|__[df]toa_engine",
     "__cvt|__exponent|quorem|_Balloc|_Bfree|"
     "__(multadd|multiply|pow5mult|lshift|mcmp|mdiff|[id]2b|hi0bits|lo0bits|mprec_.*)",
     ""},
    {SizeSaving::Kind::Exceptions, "__gxx_personality_v0|__cxa_throw|__gnu_unwind_execute|_Unwind_RaiseException",
     "_*(gnu_)?[uU]nwind_.*|__aeabi_unwind_.*|__cxa_(.*catch|.*exception.*|rethrow|call_.*|demangle|end_cleanup)|"
     "d_(print|demangle).*",
     "\\.ARM\\.ex(tab|idx)?.*|\\.ARM|\\.eh_frame.*|\\.gcc_except_table"},
    {SizeSaving::Kind::Heap, "malloc|_malloc_r|pvPortMalloc",
     "_?(free|calloc|realloc|sbrk|malloc_trim)(_r)?|__malloc_.*|ucHeap|vPortFree", "\\.heap"},
}};

QRegularExpression wholeName(const char *pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(QString::fromLatin1(pattern)));
}

void findLibraryFeature(std::vector<SizeSaving> &savings, const Footprint &footprint, const LibraryFeature &feature)
{
    const QRegularExpression proof = wholeName(feature.proof);
    const QRegularExpression companions = wholeName(feature.companions);
    const QRegularExpression sections = wholeName(feature.sections);
    bool proved = false;
    Usage usage;
    std::vector<std::string> names;
    std::vector<bool> wholeSections;
    for (const Footprint::Section &section : footprint.sections) {
        // A C program has one empty entry of the index.
        constexpr std::uint64_t emptyUnwindIndex = 64;
        wholeSections.push_back(section.bytes > emptyUnwindIndex && (section.inFlash || section.inRam) &&
                                sections.match(QString::fromStdString(section.name)).hasMatch());
        if (wholeSections.back()) {
            proved = true;
            usage = usage + usageOf(section, section.bytes);
            names.push_back(section.name);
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
            names.push_back(symbol.name);
        }
    }
    if (proved) {
        savings.push_back({feature.kind, usage, std::move(names)});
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

void findUnits(std::vector<SizeSaving> &savings, const Footprint &footprint, SizeSaving::Kind kind,
               bool (*applies)(const QStringList &))
{
    std::set<std::string> files;
    for (const Footprint::Unit &unit : footprint.units) {
        if (unit.options.starts_with("GNU C") && applies(QString::fromStdString(unit.options).split(u' '))) {
            files.insert(unit.file);
        }
    }
    SizeSaving saving{kind};
    for (const SizeRow &row : sizeRows(footprint, SizeGrouping::File)) {
        if (!row.isRemainder() && files.contains(row.name) && row.usage.flash != 0) {
            saving.atStake.flash += row.usage.flash;
            saving.names.push_back(row.name);
        }
    }
    if (!saving.names.empty()) {
        savings.push_back(std::move(saving));
    }
}

} // namespace

std::vector<SizeSaving> findSizeSavings(const Footprint &footprint)
{
    std::vector<SizeSaving> savings;
    for (const LibraryFeature &feature : libraryFeatures) {
        findLibraryFeature(savings, footprint, feature);
    }
    constexpr std::uint64_t largeStringBytes = 256;
    if (footprint.sentenceBytes >= largeStringBytes) {
        savings.push_back({.kind = SizeSaving::Kind::LogStrings,
                           .atStake = {static_cast<std::int64_t>(footprint.sentenceBytes)},
                           .strings = footprint.sentences});
    }
    findUnits(savings, footprint, SizeSaving::Kind::Unoptimised, isUnoptimised);
    findUnits(savings, footprint, SizeSaving::Kind::NoSectionFlags, lacksSectionFlags);
    std::ranges::stable_sort(savings, std::greater(),
                             [](const SizeSaving &saving) { return saving.atStake.flash + saving.atStake.ram; });
    return savings;
}

} // namespace cyclesight
