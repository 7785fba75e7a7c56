#include "symbols/footprint/elf_footprint.h"

#include "model/cancellation.h"
#include "model/messages.h"
#include "symbols/footprint/memory_layout.h"
#include "symbols/footprint/source_files.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

namespace cyclesight {
namespace {

/// A section that takes memory on the target. Without a section table, a part of a segment stands in.
struct MemoryPart {
    Footprint::Section section;
    bool writable = false;
    bool copied = false;   ///< It is loaded at one address and used at another.
    std::size_t index = 0; ///< Among the file's sections; 0 for a segment.
};

std::vector<MemoryPart> partsFromSections(const ElfFile &elf)
{
    std::vector<MemoryPart> parts;
    for (std::size_t index = 0; index < elf.sections().size(); ++index) {
        const ElfSection &section = elf.sections()[index];
        if (!section.allocated || section.size == 0) {
            continue;
        }
        const bool copied = std::ranges::any_of(elf.segments(), [&](const ElfSegment &segment) {
            return segment.loadAddress != segment.address && section.fileOffset - segment.fileOffset < segment.fileSize;
        });
        const std::string name = section.name.empty() ? "section " + std::to_string(index) : std::string(section.name);
        parts.push_back({{name, section.address, section.size, section.hasContents}, section.writable, copied, index});
    }
    return parts;
}

/// The program headers lie at a file's start, so they are still there if it is cut short.
std::vector<MemoryPart> partsFromSegments(const ElfFile &elf)
{
    std::vector<MemoryPart> parts;
    int number = 0;
    for (const ElfSegment &segment : elf.segments()) {
        const std::string name = "segment " + std::to_string(number++);
        if (segment.fileSize != 0) {
            parts.push_back({{name, segment.address, segment.fileSize, true},
                             segment.writable,
                             segment.loadAddress != segment.address});
        }
        if (segment.memorySize > segment.fileSize) {
            parts.push_back(
                {{name + " (zeroed)", segment.address + segment.fileSize, segment.memorySize - segment.fileSize}});
        }
    }
    return parts;
}

/// The flags alone mislead, because a table of constructors makes a section in flash writable. So if the chip's RAM is
/// in another region than its entry point, nothing in the entry point's region counts as RAM.
void decideWhatIsInRam(std::vector<MemoryPart> &parts, std::uint64_t entryPoint)
{
    const auto inEntryRegion = [&](const MemoryPart &part) { return part.section.address >> 24 == entryPoint >> 24; };
    const bool ramIsElsewhere = std::ranges::any_of(
        parts, [&](const MemoryPart &part) { return !part.section.inFlash && !inEntryRegion(part); });
    for (MemoryPart &part : parts) {
        const bool surelyFlash = ramIsElsewhere && inEntryRegion(part) && entryPoint != 0;
        part.section.inRam = !part.section.inFlash || (!surelyFlash && (part.writable || part.copied));
    }
}

/// Keil's start-up code copies or unpacks each region by a table of source, destination, length and function.
std::map<std::uint64_t, std::uint64_t> keilLengthsByAddress(const ElfFile &elf)
{
    const auto base = std::ranges::find(elf.symbols(), "Region$$Table$$Base", &ElfSymbol::name);
    const auto limit = std::ranges::find(elf.symbols(), "Region$$Table$$Limit", &ElfSymbol::name);
    std::map<std::uint64_t, std::uint64_t> lengths;
    if (base == elf.symbols().end() || limit == elf.symbols().end()) {
        return lengths;
    }
    const ElfSection &section = elf.sections()[base->section];
    ByteReader table(bytesWithin(section.contents, base->address - section.address, limit->address - base->address),
                     elf.encoding());
    while (!table.atEnd()) {
        table.address();
        const std::uint64_t destination = table.address();
        lengths.try_emplace(destination, table.number(4));
        table.address();
    }
    return lengths;
}

void unpackCompressedData(std::vector<Footprint::Section> &sections, const ElfFile &elf)
{
    const std::map<std::uint64_t, std::uint64_t> listed = keilLengthsByAddress(elf);
    for (std::size_t index = 0, count = sections.size(); index < count; ++index) {
        const Footprint::Section &section = sections[index];
        const auto entry = listed.find(section.address);
        // The table rounds lengths up to whole words.
        const bool listedLonger = section.inFlash && entry != listed.end() && entry->second > section.bytes + 3;
        const std::uint64_t length = listedLonger ? entry->second : lengthUpToZeroedData(sections, index);
        if (length > section.bytes) {
            unpackSection(sections, index, length);
        }
    }
}

/// Empty unless most bytes in flash have no source file, although there is debug information.
std::string whyFilesAreUnknown(const Footprint &footprint)
{
    std::uint64_t all = 0;
    std::uint64_t inSymbols = 0;
    std::uint64_t inFiles = 0;
    for (const Footprint::Section &section : footprint.sections) {
        all += section.inFlash ? section.bytes : 0;
    }
    for (const Footprint::Symbol &symbol : footprint.symbols) {
        const std::uint64_t bytes = footprint.sections[symbol.section].inFlash ? symbol.ownBytes : 0;
        inSymbols += bytes;
        inFiles += symbol.file.empty() ? 0 : bytes;
    }
    if (inFiles * 2 >= all) {
        return {};
    }
    return inSymbols - inFiles > all - inSymbols
               ? Messages::tr("Most bytes have no source file, because the debug information does not describe their "
                              "symbols. They come from libraries or files built without -g, or with -gsplit-dwarf.")
               : Messages::tr("Most bytes have no source file, because they belong to no symbol with a size. String "
                              "literals, embedded files and assembly code without .size are of that kind.");
}

/// Counts the strings with a few words in them among the bytes that belong to no symbol, where literals lie.
void countMessageStrings(Footprint &footprint, std::string_view bytes)
{
    constexpr std::size_t shortest = 16;
    std::size_t length = 0;
    std::size_t spaces = 0;
    std::size_t letters = 0;
    for (const char byte : bytes) {
        if (byte == '\0' && length >= shortest && spaces >= 2 && letters * 2 > length) {
            footprint.sentenceBytes += length + 1;
            ++footprint.sentences;
        }
        const bool printable = (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\r' || byte == '\t';
        length = printable ? length + 1 : 0;
        spaces = printable ? spaces + (byte == ' ' ? 1 : 0) : 0;
        letters = printable ? letters + ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z' ? 1 : 0) : 0;
    }
}

/// `symbols` are those of the footprint's section of that number, sorted by address.
void addSectionSymbols(Footprint &footprint, std::uint32_t number, std::string_view contents,
                       std::span<const ElfSymbol> symbols, const SourceFiles &files)
{
    const Footprint::Section &section = footprint.sections[number];
    const auto offsetOf = [&](std::uint64_t address) { return std::min(address - section.address, section.bytes); };
    std::uint64_t covered = 0;
    const ElfSymbol *previous = nullptr;
    for (const ElfSymbol &symbol : symbols) {
        throwIfCancelled();
        if (previous != nullptr && previous->address == symbol.address) {
            footprint.symbols.back().spellings.emplace_back(symbol.name);
            continue;
        }
        previous = &symbol;
        const std::uint64_t start = std::max(offsetOf(symbol.address), covered);
        const std::uint64_t end = std::max(offsetOf(symbol.address + symbol.size), start);
        countMessageStrings(footprint, contents.substr(std::min(covered, contents.size()), start - covered));
        covered = end;
        const std::string_view file = files.fileOf(symbol);
        footprint.symbols.push_back({demangle(symbol.name),
                                     {std::string(symbol.name)},
                                     number,
                                     symbol.size,
                                     end - start,
                                     std::string(file.empty() ? symbol.file : file)});
    }
    countMessageStrings(footprint, contents.substr(std::min(covered, contents.size())));
}

void addSymbols(Footprint &footprint, const ElfFile &elf, const std::vector<MemoryPart> &parts)
{
    std::vector<ElfSymbol> symbols = elf.symbols();
    std::erase_if(symbols, [](const ElfSymbol &symbol) { return symbol.size == 0; });
    // Of those at one address, the largest gives the name, and a strong one is preferred to a weak one.
    std::ranges::sort(symbols, [](const ElfSymbol &left, const ElfSymbol &right) {
        return std::tie(left.section, left.address, right.size, left.weak, left.name) <
               std::tie(right.section, right.address, left.size, right.weak, right.name);
    });
    const SourceFiles files(elf);
    for (std::uint32_t number = 0; number < parts.size(); ++number) {
        const auto first = std::ranges::lower_bound(symbols, parts[number].index, {}, &ElfSymbol::section);
        const auto last = std::ranges::upper_bound(symbols, parts[number].index, {}, &ElfSymbol::section);
        addSectionSymbols(footprint, number, elf.sections()[parts[number].index].contents, {first, last}, files);
    }
    std::ranges::stable_sort(footprint.symbols, std::greater(), &Footprint::Symbol::bytes);
    footprint.units = files.units();

    if (footprint.symbols.empty()) {
        footprint.notes.push_back(
            Messages::tr("The file is stripped or its symbol table is damaged, so only its sections are known."));
    } else if (elf.isObjectFile()) {
        footprint.notes.push_back(
            Messages::tr("This is an object file, not a linked image; the linker may discard some of it."));
    } else if (files.damaged()) {
        footprint.notes.push_back(
            Messages::tr("The debug information is damaged, so some symbols have no source file."));
    } else if (files.empty() && std::ranges::count(elf.sections(), ".stab", &ElfSection::name) != 0) {
        footprint.notes.push_back(Messages::tr("The debug information is in the stabs format, so most symbols have no "
                                               "source file. Build with -gdwarf-2."));
    } else if (files.empty()) {
        footprint.notes.push_back(Messages::tr(
            "There is no debug information, so most symbols have no source file. Build with -g; it costs no flash."));
    } else if (std::string reason = whyFilesAreUnknown(footprint); !reason.empty()) {
        footprint.notes.push_back(std::move(reason));
    }
}

} // namespace

Footprint measureFootprint(const ElfFile &elf)
{
    std::vector<MemoryPart> parts = partsFromSections(elf);
    const bool hasSections = !parts.empty();
    if (!hasSections) {
        parts = partsFromSegments(elf);
    }
    const auto isImpossible = [&](const MemoryPart &part) {
        constexpr std::uint64_t maxPartBytes = std::uint64_t{1} << 40;
        return part.section.bytes > (part.section.inFlash && hasSections ? elf.fileSize() : maxPartBytes);
    };
    if (parts.empty() || std::ranges::any_of(parts, isImpossible)) {
        refuseFirmwareFile(elf.path(), Messages::tr("the ELF file is damaged, or holds nothing that is loaded."));
    }
    decideWhatIsInRam(parts, elf.entryPoint());

    const std::u8string name = elf.path().filename().u8string();
    Footprint footprint{{name.begin(), name.end()}};
    std::ranges::transform(parts, std::back_inserter(footprint.sections), &MemoryPart::section);
    if (hasSections) {
        unpackCompressedData(footprint.sections, elf);
        addSymbols(footprint, elf, parts);
    } else {
        footprint.notes.push_back(
            Messages::tr("The section table is missing or damaged; the file may be cut short. The sizes are those of "
                         "its segments, and can include padding and headers."));
    }
    applyToolChainRules(footprint);
    return footprint;
}

} // namespace cyclesight
