#include "symbols/footprint/memory_layout.h"

#include "symbols/elf/demangle.h"

#include <algorithm>
#include <array>
#include <set>

namespace cyclesight {
namespace {

using Sections = std::vector<Footprint::Section>;

bool startsWithAny(std::string_view name, std::initializer_list<std::string_view> starts)
{
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

std::uint64_t endOf(const Footprint::Section &section)
{
    return section.address + section.bytes;
}

bool isZeroed(const Footprint::Section &section)
{
    return section.inRam && !section.inFlash;
}

/// It only keeps addresses free which another bus uses for the same memory. The Pico SDK's stacks are real.
bool isPlaceholder(const Footprint::Section &section)
{
    const std::string &name = section.name;
    return !section.inFlash && name.find("stack") == std::string::npos &&
           (name.ends_with("dummy") || name.ends_with("reserved_for_iram") || name.ends_with("_noload"));
}

bool isEspressif(const Sections &sections)
{
    return std::ranges::any_of(sections, [](const Footprint::Section &section) {
        return startsWithAny(section.name, {".dram0.", ".irom0.text"});
    });
}

/// Code and constants run from flash through a cache, and the boot loader copies all the rest to RAM. So no section has
/// a load address of its own, and only its name tells where it is. One with another name is where its neighbour is.
void placeEspressifSections(Sections &sections)
{
    std::vector<Footprint::Section *> byAddress;
    for (Footprint::Section &section : sections) {
        byAddress.push_back(&section);
    }
    std::ranges::stable_sort(byAddress, {}, &Footprint::Section::address);
    constexpr std::uint64_t pageBytes = 0x10000;
    std::uint64_t endOfMappedFlash = 0;
    for (Footprint::Section *section : byAddress) {
        const bool namedRam = startsWithAny(section->name, {".iram", ".dram", ".rtc", ".tcm", ".ext_ram", ".noinit"});
        const bool mapped = startsWithAny(section->name, {".flash", ".irom", ".drom"}) ||
                            (!namedRam && section->address < endOfMappedFlash);
        endOfMappedFlash = mapped ? std::max(endOfMappedFlash, endOf(*section) + pageBytes) : endOfMappedFlash;
        section->inRam = !mapped && !isPlaceholder(*section);
    }
}

/// GNU's tools give each of an AVR's memories a range of addresses.
void placeAvrSections(Sections &sections)
{
    const auto inDataSpace = [](const Footprint::Section &section) { return section.address >> 16 == 0x80; };
    const bool hasData = std::ranges::any_of(sections, [&](const Footprint::Section &section) {
        return inDataSpace(section) && (section.name == ".data" || section.name == ".bss");
    });
    for (Footprint::Section &section : sections) {
        if (section.address >= 0x810000 && section.address < 0x860000 &&
            startsWithAny(section.name, {".eeprom", ".fuse", ".lock", ".signature", ".user_signatures"})) {
            section.inFlash = section.inRam = false;
        } else if (hasData && section.name == ".rodata" && !inDataSpace(section)) {
            // Newer chips read constants from flash at a second address. They are not copied.
            section.inRam = false;
        }
    }
}

bool isNamedHeap(const Footprint::Section &section)
{
    constexpr std::array names{".heap", ".heap_section", ".memory_manager_heap", "ARM_LIB_HEAP"};
    return std::ranges::find(names, section.name) != names.end();
}

/// A heap of a chosen size has a round length and ends anywhere. One that takes what is left has any length, and ends
/// where a memory or a stack of round size does.
bool fillsTheRest(const Footprint::Section &heap)
{
    constexpr std::uint64_t padding = 16;
    constexpr std::uint64_t bank = 0x10000;
    const bool roundLength = heap.bytes % (heap.bytes < 4096 ? 128 : 1024) < padding;
    return roundLength ? endOf(heap) % bank == 0 && heap.address % bank != 0 : endOf(heap) % 1024 == 0;
}

void freeFillingHeaps(Footprint &footprint)
{
    std::vector<bool> hasSymbols(footprint.sections.size());
    for (const Footprint::Symbol &symbol : footprint.symbols) {
        hasSymbols[symbol.section] = true;
    }
    for (std::size_t index = 0; index < footprint.sections.size(); ++index) {
        Footprint::Section &section = footprint.sections[index];
        if (isZeroed(section) && isNamedHeap(section) && !hasSymbols[index] && fillsTheRest(section)) {
            section.inRam = false;
        }
    }
}

/// For stored sizes, whose symbols were cut to the compressed length.
void unpackStoredSections(Footprint &footprint)
{
    const std::size_t count = footprint.sections.size();
    std::vector<std::uint64_t> left(count);
    std::vector<bool> unpacked(count);
    for (std::size_t index = 0; index < count; ++index) {
        left[index] = lengthUpToZeroedData(footprint.sections, index);
        unpacked[index] = left[index] > footprint.sections[index].bytes;
        if (unpacked[index]) {
            unpackSection(footprint.sections, index, left[index]);
        }
    }
    for (Footprint::Symbol &symbol : footprint.symbols) {
        if (unpacked[symbol.section]) {
            symbol.ownBytes = std::min(symbol.bytes, left[symbol.section]);
            left[symbol.section] -= symbol.ownBytes;
        }
    }
}

/// Rust's unit "pump.3f1c90a2-cgu.0" is a part of the crate "pump".
std::string withoutUnitHash(const std::string &file)
{
    const std::size_t mark = file.rfind("-cgu.");
    const std::size_t hash = mark == std::string::npos ? mark : file.rfind('.', mark);
    if (hash == std::string::npos || hash == 0) {
        return file;
    }
    const std::size_t start = file.find_last_of("./", hash - 1) + 1;
    return "crate " + file.substr(start, hash - start);
}

void removeRustHashes(Footprint &footprint)
{
    for (Footprint::Symbol &symbol : footprint.symbols) {
        if (std::optional<std::string> name =
                symbol.spellings.empty() ? std::nullopt : demangleRust(symbol.spellings.front())) {
            symbol.name = *std::move(name);
        }
        symbol.file = withoutUnitHash(symbol.file);
    }
}

} // namespace

void unpackSection(Sections &sections, std::size_t index, std::uint64_t unpackedBytes)
{
    Footprint::Section &section = sections[index];
    Footprint::Section packed{section.name + " (compressed)", section.address, section.bytes, true, false};
    section = {section.name, section.address, unpackedBytes, false, true};
    sections.push_back(std::move(packed));
}

std::uint64_t lengthUpToZeroedData(const Sections &sections, std::size_t index)
{
    // Compression by more than this is possible, but no chip has that much initial data.
    constexpr std::uint64_t longest = 16 << 20;
    const Footprint::Section &data = sections[index];
    // GNU's names begin with a dot, and its linker does not compress.
    if (index + 1 == sections.size() || !data.inFlash || !data.inRam || data.name.starts_with('.')) {
        return data.bytes;
    }
    const Footprint::Section &next = sections[index + 1];
    const std::uint64_t distance = next.address - data.address;
    return next.name == data.name && isZeroed(next) && distance <= longest ? std::max(distance, data.bytes)
                                                                           : data.bytes;
}

void applyToolChainRules(Footprint &footprint)
{
    if (isEspressif(footprint.sections)) {
        placeEspressifSections(footprint.sections);
    }
    placeAvrSections(footprint.sections);
    unpackStoredSections(footprint);
    freeFillingHeaps(footprint);
    removeRustHashes(footprint);
}

std::uint64_t freeRamBytes(const Footprint &footprint)
{
    std::uint64_t bytes = 0;
    for (const Footprint::Section &section : footprint.sections) {
        bytes += isNamedHeap(section) && !section.inRam && !section.inFlash ? section.bytes : 0;
    }
    return bytes;
}

std::vector<std::string> unclearSections(const Footprint &footprint)
{
    Sections ram;
    std::set<std::uint64_t> flashRegions;
    const auto regionOf = [](const Footprint::Section &section) { return section.address >> 24; };
    for (const Footprint::Section &section : footprint.sections) {
        // Thread-local zeroes are only a template, whose addresses the next section uses again.
        if (section.inRam && section.name != ".tbss") {
            ram.push_back(section);
        } else if (section.inFlash && !section.name.ends_with(" (compressed)")) {
            flashRegions.insert(regionOf(section));
        }
    }
    // In an object file every address is still 0.
    if (std::ranges::all_of(footprint.sections, [](const Footprint::Section &each) { return each.address == 0; })) {
        return {};
    }
    const auto amidFlash = [&](const Footprint::Section &section) { return flashRegions.contains(regionOf(section)); };
    const bool regionsTell = !isEspressif(footprint.sections) && !std::ranges::all_of(ram, amidFlash);
    std::ranges::stable_sort(ram, {}, &Footprint::Section::address);
    std::vector<std::string> names;
    std::uint64_t end = 0;
    for (const Footprint::Section &section : ram) {
        if (section.address < end || isPlaceholder(section) ||
            (regionsTell && isZeroed(section) && amidFlash(section))) {
            names.push_back(section.name);
        }
        end = std::max(end, endOf(section));
    }
    return names;
}

} // namespace cyclesight
