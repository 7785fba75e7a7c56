#include "symbols/firmware_image.h"

#include "model/cancellation.h"
#include "model/messages.h"
#include "symbols/dwarf/dwarf_reader.h"
#include "symbols/footprint/elf_footprint.h"
#include "symbols/logs/log_dictionary.h"

#include <algorithm>
#include <tuple>

namespace cyclesight {
namespace {

std::string hexDigitsOf(std::string_view bytes)
{
    std::string digits;
    for (const char byte : bytes) {
        digits += "0123456789abcdef"[byte >> 4 & 0xF];
        digits += "0123456789abcdef"[byte & 0xF];
    }
    return digits;
}

std::string bigEndianBytesOf(std::uint64_t number)
{
    std::string bytes;
    for (int shift = 56; shift >= 0; shift -= 8) {
        bytes += static_cast<char>(number >> shift);
    }
    return bytes;
}

/// FNV-1a of 64 bits. Sessions may store the result, so it must never change.
std::string hashOfContents(std::span<const std::pair<std::uint64_t, std::string_view>> contents)
{
    std::uint64_t hash = 0xCBF29CE484222325;
    const auto add = [&](std::string_view bytes) {
        for (const char byte : bytes) {
            hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
        }
    };
    for (const auto &[address, bytes] : contents) {
        throwIfCancelled();
        add(bigEndianBytesOf(address));
        add(bytes);
    }
    return bigEndianBytesOf(hash);
}

} // namespace

FirmwareImage::FirmwareImage(const std::filesystem::path &path, std::string fileBytes)
    : m_elf(path, std::move(fileBytes))
{
    if (m_elf.isObjectFile()) {
        refuseFirmwareFile(path, Messages::tr("this is an object file. Give the linked firmware's ELF file."));
    }
    indexContents();
    indexFunctions();
    const std::string_view buildId = m_elf.gnuBuildId();
    m_identity = {hexDigitsOf(buildId.empty() ? hashOfContents(m_contents) : std::string(buildId)), !buildId.empty(),
                  m_elf.readSection(logFormatsSection).value_or("").size()};

    DwarfReader dwarf(m_elf);
    m_callFrames = CallFrameTable(m_elf, dwarf);
    m_sourceMap = SourceMap(m_elf, dwarf);
    if (m_elf.sections().empty()) {
        m_notes.push_back(Messages::tr(
            "The section table is missing or damaged, so no function is known. The file may be cut short."));
    } else if (dwarf.damaged()) {
        m_notes.push_back(Messages::tr("The debug information is damaged, so some lines and callers are unknown."));
    } else if (m_sourceMap.empty()) {
        m_notes.push_back(
            m_functions.empty()
                ? Messages::tr("The file is stripped, so no function is known. Give the linker's own output.")
                : Messages::tr(
                      "There is no debug information, so source lines are unknown. Build with -g; it costs no flash."));
    }
    reportProgress(1);
}

void FirmwareImage::indexContents()
{
    std::vector<AddressIndex::Item> items;
    const auto add = [&](std::uint64_t address, std::string_view bytes) {
        if (!bytes.empty()) {
            items.push_back({{address, address + bytes.size()}, m_contents.size()});
            m_contents.emplace_back(address, bytes);
        }
    };
    for (const ElfSection &section : m_elf.sections()) {
        add(section.address, section.allocated ? section.contents : std::string_view());
    }
    for (const ElfSegment &segment : m_elf.segments()) {
        add(segment.address, m_elf.sections().empty() ? segment.contents : std::string_view());
    }
    if (m_contents.empty()) {
        refuseFirmwareFile(m_elf.path(), Messages::tr("the ELF file is damaged, or holds nothing that is loaded."));
    }
    m_contentIndex = AddressIndex(std::move(items));
}

void FirmwareImage::indexFunctions()
{
    std::vector<const ElfSymbol *> symbols;
    std::vector<std::uint64_t> starts;
    for (const ElfSymbol &symbol : m_elf.symbols()) {
        if (symbol.isFunction) {
            symbols.push_back(&symbol);
        }
        if (symbol.isFunction || symbol.size != 0) {
            starts.push_back(symbol.address);
        }
    }
    std::ranges::sort(starts);
    // Where functions overlap, the last in this order wins: one with a size, the inner one, a strong one, and then the
    // name that comes first.
    const auto rank = [](const ElfSymbol *symbol) {
        return std::tuple(symbol->size != 0, symbol->address, ~symbol->size, !symbol->weak);
    };
    std::ranges::sort(symbols, [&](const ElfSymbol *left, const ElfSymbol *right) {
        return std::pair(rank(left), right->name) < std::pair(rank(right), left->name);
    });
    std::vector<AddressIndex::Item> items;
    for (const ElfSymbol *symbol : symbols) {
        throwIfCancelled();
        std::uint64_t end = symbol->address + symbol->size;
        if (symbol->size == 0) {
            // Assembly code often gives no size. It then reaches to the next symbol.
            const ElfSection &section = m_elf.sections()[symbol->section];
            const auto next = std::ranges::upper_bound(starts, symbol->address);
            end = std::min(section.address + section.size, next != starts.end() ? *next : UINT64_MAX);
        }
        items.push_back({{symbol->address, end}, m_functions.size()});
        m_functions.push_back({symbol, functionName(symbol->name)});
    }
    m_functionIndex = AddressIndex(std::move(items));
}

std::span<const std::uint8_t> FirmwareImage::bytesAt(std::uint64_t address, std::size_t count) const
{
    const std::optional<std::size_t> number = m_contentIndex.find(address);
    if (!number) {
        return {};
    }
    const auto &[start, contents] = m_contents[*number];
    const std::string_view bytes = contents.substr(address - start, count);
    return {reinterpret_cast<const std::uint8_t *>(bytes.data()), bytes.size()};
}

const ElfSymbol *FirmwareImage::functionAt(std::uint64_t address) const
{
    const std::optional<std::size_t> number = m_functionIndex.find(m_elf.codeAddress(address));
    return number ? m_functions[*number].symbol : nullptr;
}

std::vector<SourceFrame> FirmwareImage::framesAt(std::uint64_t address) const
{
    std::vector<SourceFrame> frames = m_sourceMap.framesAt(m_elf.codeAddress(address));
    if (const std::optional<std::size_t> number = m_functionIndex.find(m_elf.codeAddress(address))) {
        const Function &function = m_functions[*number];
        SourceFrame &outermost = frames.empty() ? frames.emplace_back() : frames.back();
        const bool hasDefinition = outermost.definition.line != 0;
        if (outermost.function.empty()) {
            outermost.function = function.name;
            outermost.definition.file = function.symbol->file;
        } else if (function.symbol->name.starts_with("_Z") && outermost.function.find("::") == std::string_view::npos) {
            // GCC's debug information has only the bare name of a C++ function with internal linkage.
            outermost.function = function.name;
        }
        if (!hasDefinition) {
            // Assembly code has only its lines.
            const std::vector<SourceFrame> start = m_sourceMap.framesAt(function.symbol->address);
            outermost.definition = start.empty() ? outermost.definition : start.back().position;
        }
    }
    return frames;
}

const UnwindRules *FirmwareImage::unwindRulesAt(std::uint64_t address) const
{
    return m_callFrames.rulesAt(m_elf.codeAddress(address));
}

LogFormats FirmwareImage::logFormats() const
{
    return logFormatsIn(m_elf);
}

Footprint FirmwareImage::footprint() const
{
    return measureFootprint(m_elf);
}

} // namespace cyclesight
