#include "text/size_text.h"

#include "analysis/size/savings.h"
#include "symbols/footprint/memory_layout.h"
#include "text/figure_text.h"
#include "text/phrases.h"

#include <cmath>

namespace cyclesight {
namespace {

QString changeClause(const QString &memory, std::int64_t before, std::int64_t after)
{
    if (before == after) {
        return Phrases::tr("%1 is unchanged").arg(memory);
    }
    const auto difference = static_cast<std::uint64_t>(std::abs(after - before));
    const QString bytes =
        difference == 1 ? Phrases::tr("1 byte") : Phrases::tr("%1 bytes").arg(countText({difference}));
    const QString clause =
        (after > before ? Phrases::tr("%1 grew by %2") : Phrases::tr("%1 shrank by %2")).arg(memory, bytes);
    return before == 0
               ? clause
               : clause + " (" + shareText({fillLevel(std::abs(after - before), static_cast<std::uint64_t>(before))}) +
                     u')';
}

QString firstNames(const std::vector<std::string> &names)
{
    constexpr std::size_t maxNamed = 3;
    QStringList first;
    for (std::size_t index = 0; index < names.size() && index < maxNamed; ++index) {
        first << QString::fromStdString(names[index]);
    }
    return names.size() > maxNamed
               ? Phrases::tr("%1 and %2 more").arg(first.join(", "), QString::number(names.size() - maxNamed))
               : first.join(", ");
}

SizeFinding describeSaving(const SizeSaving &saving)
{
    const QString names = firstNames(saving.names);
    const auto finding = [&](const char *id, const QString &title, const QString &advice) {
        return SizeFinding{id, title, names.isEmpty() ? advice : names + ". " + advice, saving.atStake};
    };
    switch (saving.kind) {
    case SizeSaving::Kind::SoftDouble:
        return finding("soft_double", Phrases::tr("Double arithmetic is done in software"),
                       Phrases::tr("Look for constants without an f and for sin, sqrt or pow instead of sinf; "
                                   "-Wdouble-promotion finds most."));
    case SizeSaving::Kind::SoftFloat:
        return finding("soft_float", Phrases::tr("Float arithmetic is done in software"),
                       Phrases::tr("If the core has an FPU, build with -mfloat-abi=hard and -mfpu; if not, fixed point "
                                   "is smaller and faster."));
    case SizeSaving::Kind::PrintfFloat:
        return finding("printf_float", Phrases::tr("printf can print floating point"),
                       Phrases::tr("Link with --specs=nano.specs and without -u _printf_float, and print scaled "
                                   "integers or use PERF_LOG."));
    case SizeSaving::Kind::Exceptions:
        return finding("exceptions", Phrases::tr("C++ exception tables and the unwinder are linked in"),
                       Phrases::tr("If nothing throws, build with -fno-exceptions -fno-unwind-tables -fno-rtti."));
    case SizeSaving::Kind::Heap:
        return finding("heap", Phrases::tr("The heap is in use"),
                       Phrases::tr("printf and C++ containers pull it in too. Static buffers drop this code, and make "
                                   "RAM use known at link time."));
    case SizeSaving::Kind::LogStrings:
        return finding("log_strings", Phrases::tr("Log strings take flash"),
                       Phrases::tr("Strings that read like messages: %1. With PERF_LOG their text stays in the ELF "
                                   "file and off the chip.")
                           .arg(countText({saving.strings})));
    case SizeSaving::Kind::Unoptimised:
        return finding("unoptimised", Phrases::tr("Code is built at -O0"),
                       Phrases::tr("-Os makes it smaller and faster; -Og does most of that and still debugs well."));
    case SizeSaving::Kind::NoSectionFlags:
        return finding("no_sections", Phrases::tr("Code is built without section flags"),
                       Phrases::tr("With -ffunction-sections -fdata-sections and -Wl,--gc-sections, the linker drops "
                                   "what is never used."));
    }
    return {};
}

} // namespace

QStringList sizeNotes(const Footprint &footprint, const Footprint *before)
{
    QStringList notes;
    for (const Footprint *build : {before, &footprint}) {
        if (build == nullptr) {
            continue;
        }
        for (const std::string &note : build->notes) {
            notes << QString::fromStdString(build->name + ": " + note);
        }
        if (const std::vector<std::string> unclear = unclearSections(*build); !unclear.empty()) {
            notes << Phrases::tr("%1: The memory layout is not understood, so the totals may be wrong. These sections "
                                 "count as RAM, but overlap others, lie amid flash or look like placeholders: %2. "
                                 "Compare with the linker's map file.")
                         .arg(QString::fromStdString(build->name), firstNames(unclear));
        }
    }
    return notes;
}

QString freeRamText(const Footprint &footprint)
{
    const std::uint64_t bytes = freeRamBytes(footprint);
    return bytes == 0
               ? QString()
               : Phrases::tr("The heap fills the rest of RAM, so its %1 bytes count as free.").arg(countText({bytes}));
}

QString sizeText(std::int64_t bytes)
{
    constexpr double kibibyte = 1024;
    const auto number = static_cast<double>(bytes);
    if (number < kibibyte) {
        return QString::number(bytes) + " B";
    }
    const bool large = number >= kibibyte * kibibyte;
    const double scaled = number / (large ? kibibyte * kibibyte : kibibyte);
    return QString::number(scaled, 'f', scaled == std::floor(scaled) ? 0 : large ? 2 : 1) + (large ? " MiB" : " KiB");
}

QString usageText(Usage usage)
{
    const QString flash = Phrases::tr("%1 of flash").arg(sizeText(usage.flash));
    const QString ram = Phrases::tr("%1 of RAM").arg(sizeText(usage.ram));
    return usage.ram == 0 ? flash : usage.flash == 0 ? ram : flash + ", " + ram;
}

QString sizeChangeText(std::int64_t bytes)
{
    return (bytes > 0 ? "+" : bytes < 0 ? "−" : "") + countText({static_cast<std::uint64_t>(std::abs(bytes))});
}

QString sizeChangeSentence(Usage before, Usage after)
{
    return Phrases::tr("%1, and %2.")
        .arg(changeClause(Phrases::tr("Flash"), before.flash, after.flash),
             changeClause(Phrases::tr("RAM"), before.ram, after.ram));
}

QString sizeRowName(const SizeRow &row)
{
    QString name = QString::fromStdString(row.name);
    switch (row.kind) {
    case SizeRow::Kind::UnknownFile:
        return Phrases::tr("[unknown file]");
    case SizeRow::Kind::WithoutSymbols:
        return Phrases::tr("[%1 without symbols]").arg(name);
    case SizeRow::Kind::Named:
        break;
    }
    return name;
}

std::vector<SizeFinding> makeSizeFindings(const Footprint &footprint)
{
    std::vector<SizeFinding> findings;
    for (const SizeSaving &saving : findSizeSavings(footprint)) {
        findings.push_back(describeSaving(saving));
    }
    return findings;
}

} // namespace cyclesight
