#include "analysis/size/usage.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <span>

namespace cyclesight {
namespace {

using RowKey = std::pair<std::string, std::string>;

std::string withoutCopySuffix(const std::string &name)
{
    // A C++ signature can hold dots of its own, as in "(char const*, ...)".
    const std::size_t signatureEnd = name.rfind(')');
    return name.substr(0, name.find('.', signatureEnd == std::string::npos ? 1 : signatureEnd));
}

/// Identifies a row's name, and orders rows of equal size. No symbol or file begins with a bracket.
std::string nameKeyOf(const SizeRow &row)
{
    return row.kind == SizeRow::Kind::Named ? row.name : row.kind == SizeRow::Kind::UnknownFile ? "[]" : '[' + row.name;
}

/// Calls `add` with pieces that hold every byte of the image once. Several may have the same name.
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
            add(SizeRow{.name = symbol.file,
                        .usage = usage,
                        .kind = symbol.file.empty() ? SizeRow::Kind::UnknownFile : SizeRow::Kind::Named});
        } else {
            add(SizeRow{.name = matchCopies ? withoutCopySuffix(symbol.name) : symbol.name,
                        .place = symbol.file.empty() ? section.name : symbol.file,
                        .usage = usage});
        }
    }
    for (std::size_t index = 0; index < left.size(); ++index) {
        const Footprint::Section &section = footprint.sections[index];
        add(SizeRow{.name = section.name,
                    .place = grouping == SizeGrouping::Symbol ? section.name : "",
                    .usage = usageOf(section, left[index]),
                    .kind = grouping == SizeGrouping::Section ? SizeRow::Kind::Named : SizeRow::Kind::WithoutSymbols});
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
    forEachPiece(footprint, grouping, false, [&](SizeRow piece) {
        SizeRow &row = rows[{nameKeyOf(piece), piece.place}];
        piece.usage = piece.usage + row.usage;
        row = std::move(piece);
    });
    return sortedRows(rows, [](const SizeRow &row) { return std::pair(row.usage.flash, row.usage.ram); });
}

std::vector<SizeRow> compareSizes(const Footprint &before, const Footprint &after, SizeGrouping grouping)
{
    // A function that moved to another file is the same function. Files count only where a name occurs in several.
    std::set<std::string> repeatedNames;
    for (const Footprint *build : {&before, &after}) {
        std::map<std::string, std::string> places;
        forEachPiece(*build, grouping, true, [&](const SizeRow &piece) {
            if (places.try_emplace(nameKeyOf(piece), piece.place).first->second != piece.place) {
                repeatedNames.insert(nameKeyOf(piece));
            }
        });
    }
    std::map<RowKey, SizeRow> rows;
    for (const auto side : {&SizeRow::before, &SizeRow::usage}) {
        forEachPiece(side == &SizeRow::before ? before : after, grouping, true, [&](const SizeRow &piece) {
            const std::string name = nameKeyOf(piece);
            SizeRow &row = rows[{name, repeatedNames.contains(name) ? piece.place : ""}];
            row = {piece.name, piece.place, row.usage, row.before, piece.kind};
            row.*side = row.*side + piece.usage;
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

} // namespace cyclesight
