#include "analysis/size/usage.h"

#include "text/figure_text.h"
#include "text/phrases.h"

#include <set>

namespace cyclesight {
namespace {

using RowKey = std::pair<std::string, std::string>;

std::string withoutCopySuffix(const std::string &name)
{
    // A C++ signature can hold dots of its own, as in "(char const*, ...)".
    const std::size_t signatureEnd = name.rfind(')');
    return name.substr(0, name.find('.', signatureEnd == std::string::npos ? 1 : signatureEnd));
}

std::string remainderName(const QString &words)
{
    return QString("[%1]").arg(words).toStdString();
}

/// Calls `add(name, place, usage)` for every byte of the image once.
template <typename Add>
void forEachPiece(const Footprint &footprint, SizeGrouping grouping, bool matchCopies, Add add)
{
    std::vector<std::uint64_t> left;
    std::ranges::transform(footprint.sections, std::back_inserter(left), &Footprint::Section::bytes);
    for (const Footprint::Symbol &symbol :
         grouping == SizeGrouping::Section ? std::span<const Footprint::Symbol>() : footprint.symbols) {
        const Footprint::Section &section = footprint.sections.at(symbol.section);
        const Usage usage = usageOf(section, symbol.ownBytes);
        left[symbol.section] -= symbol.ownBytes;
        if (grouping == SizeGrouping::File) {
            add(symbol.file.empty() ? remainderName(Phrases::tr("unknown file")) : symbol.file, "", usage);
        } else {
            add(matchCopies ? withoutCopySuffix(symbol.name) : symbol.name,
                symbol.file.empty() ? section.name : symbol.file, usage);
        }
    }
    for (std::size_t index = 0; index < left.size(); ++index) {
        const Footprint::Section &section = footprint.sections[index];
        const std::string rest =
            remainderName(Phrases::tr("%1 without symbols").arg(QString::fromStdString(section.name)));
        add(grouping == SizeGrouping::Section ? section.name : rest,
            grouping == SizeGrouping::Symbol ? section.name : "", usageOf(section, left[index]));
    }
}

template <typename Weight>
std::vector<SizeRow> sortedRows(const std::map<RowKey, SizeRow> &byKey, Weight weight)
{
    std::vector<SizeRow> rows;
    for (const auto &[key, row] : byKey) {
        if (row.usage != Usage{} || row.before != Usage{}) {
            rows.push_back(row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), weight);
    return rows;
}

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

} // namespace

Usage usageOf(const Footprint::Section &section, std::uint64_t bytes)
{
    const auto count = static_cast<std::int64_t>(bytes);
    return {section.inFlash ? count : 0, section.inRam ? count : 0};
}

Usage usageOf(const Footprint &footprint)
{
    Usage usage;
    for (const Footprint::Section &section : footprint.sections) {
        usage = usage + usageOf(section, section.bytes);
    }
    return usage;
}

double fillLevel(std::int64_t bytes, std::uint64_t capacity)
{
    return static_cast<double>(bytes) / static_cast<double>(std::max<std::uint64_t>(capacity, 1));
}

std::vector<SizeRow> sizeRows(const Footprint &footprint, SizeGrouping grouping)
{
    std::map<RowKey, SizeRow> rows;
    forEachPiece(footprint, grouping, false, [&](const std::string &name, const std::string &place, Usage usage) {
        SizeRow &row = rows[{name, place}];
        row = {name, place, row.usage + usage};
    });
    return sortedRows(rows, [](const SizeRow &row) { return std::pair(row.usage.flash, row.usage.ram); });
}

std::vector<SizeRow> compareSizes(const Footprint &before, const Footprint &after, SizeGrouping grouping)
{
    // A function that moved to another file is the same function. Only static namesakes need their files.
    std::set<std::string> namesakes;
    for (const Footprint *build : {&before, &after}) {
        std::map<std::string, std::string> places;
        forEachPiece(*build, grouping, true, [&](const std::string &name, const std::string &place, Usage) {
            if (places.try_emplace(name, place).first->second != place) {
                namesakes.insert(name);
            }
        });
    }
    std::map<RowKey, SizeRow> rows;
    for (const auto side : {&SizeRow::before, &SizeRow::usage}) {
        forEachPiece(side == &SizeRow::before ? before : after, grouping, true,
                     [&](const std::string &name, const std::string &place, Usage usage) {
                         SizeRow &row = rows[{name, namesakes.contains(name) ? place : ""}];
                         row.name = name;
                         row.place = place;
                         row.*side = row.*side + usage;
                     });
    }
    return sortedRows(rows, [](const SizeRow &row) {
        return std::pair(std::max(std::abs(row.change().flash), std::abs(row.change().ram)), row.usage.flash);
    });
}

std::vector<SizeRow> sizeRows(const Footprint &footprint, const Footprint *before, SizeGrouping grouping)
{
    return before != nullptr ? compareSizes(*before, footprint, grouping) : sizeRows(footprint, grouping);
}

QStringList sizeNotes(const Footprint &footprint, const Footprint *before)
{
    QStringList notes;
    for (const Footprint *build : {before, &footprint}) {
        for (const std::string &note : build != nullptr ? build->notes : std::vector<std::string>()) {
            notes << QString::fromStdString(build->name + ": " + note);
        }
    }
    return notes;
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

} // namespace cyclesight
