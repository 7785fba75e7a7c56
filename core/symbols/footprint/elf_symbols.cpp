#include "symbols/footprint/elf_symbols.h"

#include "symbols/footprint/source_files.h"

#include <QObject>

#include <boost/core/demangle.hpp>

#include <span>

namespace cyclesight {
namespace {

struct RawSymbol {
    std::uint32_t section = 0;
    std::uint64_t address = 0;
    std::uint64_t bytes = 0;
    bool isCode = false;
    bool weak = false;
    std::string name;
    std::string file; ///< The symbol table names it for static symbols.
};

Elf_Scn *symbolTableOf(Elf *elf, GElf_Shdr &header)
{
    for (Elf_Scn *handle = nullptr; (handle = elf_nextscn(elf, handle)) != nullptr;) {
        if (gelf_getshdr(handle, &header) != nullptr && header.sh_type == SHT_SYMTAB) {
            return handle;
        }
    }
    return nullptr;
}

/// By section and address; of those at one address, the largest and then the strong ones first.
std::vector<RawSymbol> readRawSymbols(Elf *elf, const GElf_Ehdr &header, const std::vector<OldElfSection> &sections)
{
    std::map<std::size_t, std::uint32_t> places;
    for (std::uint32_t index = 0; index < sections.size(); ++index) {
        places[elf_ndxscn(sections[index].handle)] = index;
    }
    GElf_Shdr table{};
    Elf_Data *data = elf_getdata(symbolTableOf(elf, table), nullptr);
    std::vector<RawSymbol> symbols;
    std::string file;
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(data, index, &symbol) != nullptr; ++index) {
        const char *name = elf_strptr(elf, table.sh_link, symbol.st_name);
        const int type = GELF_ST_TYPE(symbol.st_info);
        const int binding = GELF_ST_BIND(symbol.st_info);
        const auto place = places.find(symbol.st_shndx);
        if (name != nullptr && type == STT_FILE) {
            file = name;
        } else if (name != nullptr && place != places.end() && symbol.st_size != 0 && type != STT_SECTION) {
            // A Thumb function's address has its lowest bit set.
            const std::uint64_t mask =
                header.e_machine == EM_ARM && type == STT_FUNC ? ~std::uint64_t{1} : ~std::uint64_t{0};
            symbols.push_back({place->second, symbol.st_value & mask, symbol.st_size, type == STT_FUNC,
                               binding == STB_WEAK, name, binding == STB_LOCAL ? file : ""});
        }
    }
    std::ranges::sort(symbols, [](const RawSymbol &left, const RawSymbol &right) {
        return std::tie(left.section, left.address, right.bytes, left.weak, left.name) <
               std::tie(right.section, right.address, left.bytes, right.weak, right.name);
    });
    return symbols;
}

std::string demangled(const std::string &name)
{
    // Without the prefix, a C name such as "i" would be read as the type int.
    if (!name.starts_with("_Z")) {
        return name;
    }
    const std::size_t suffix = std::min(name.find('.'), name.size());
    return boost::core::demangle(name.substr(0, suffix).c_str()) + name.substr(suffix);
}

/// Counts the strings with a few words in them among the bytes that belong to no symbol, where literals lie.
void countSentences(Footprint &footprint, std::string_view bytes)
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

void addSection(Footprint &footprint, const OldElfSection &section, std::span<const RawSymbol> symbols,
                const SourceFiles &files)
{
    const Elf_Data *data = section.section.inFlash ? elf_rawdata(section.handle, nullptr) : nullptr;
    const std::string_view contents = data != nullptr && data->d_buf != nullptr
                                          ? std::string_view(static_cast<const char *>(data->d_buf), data->d_size)
                                          : "";
    const auto offsetOf = [&](std::uint64_t address) {
        return std::min(address - section.section.address, section.section.bytes);
    };
    std::uint64_t covered = 0;
    const RawSymbol *previous = nullptr;
    for (const RawSymbol &symbol : symbols) {
        if (previous != nullptr && previous->address == symbol.address) {
            footprint.symbols.back().spellings.push_back(symbol.name);
            continue;
        }
        previous = &symbol;
        const std::uint64_t start = std::max(offsetOf(symbol.address), covered);
        const std::uint64_t end = std::max(offsetOf(symbol.address + symbol.bytes), start);
        countSentences(footprint, contents.substr(std::min(covered, contents.size()), start - covered));
        covered = end;
        const std::string file = files.fileOf(symbol.address, symbol.isCode, symbol.name);
        footprint.symbols.push_back({demangled(symbol.name),
                                     {symbol.name},
                                     symbol.section,
                                     symbol.bytes,
                                     end - start,
                                     file.empty() ? symbol.file : file});
    }
    countSentences(footprint, contents.substr(std::min(covered, contents.size())));
}

} // namespace

void addSymbols(Footprint &footprint, Elf *elf, const GElf_Ehdr &header, const std::vector<OldElfSection> &sections)
{
    const std::vector<RawSymbol> symbols = readRawSymbols(elf, header, sections);
    // In an object file every address is still 0.
    const SourceFiles files(header.e_type == ET_REL ? nullptr : elf);
    for (std::uint32_t index = 0; index < sections.size(); ++index) {
        const auto first = std::ranges::lower_bound(symbols, index, {}, &RawSymbol::section);
        const auto last = std::ranges::upper_bound(symbols, index, {}, &RawSymbol::section);
        addSection(footprint, sections[index], {first, last}, files);
    }
    std::ranges::stable_sort(footprint.symbols, std::greater(), &Footprint::Symbol::bytes);
    footprint.units = files.units();

    const auto note = [&](const QString &text) { footprint.notes.push_back(text.toStdString()); };
    if (symbols.empty()) {
        note(QObject::tr("The file is stripped or its symbol table is damaged, so only its sections are known."));
    } else if (header.e_type == ET_REL) {
        note(QObject::tr("This is an object file, not a linked image; the linker may discard some of it."));
    } else if (files.damaged()) {
        note(QObject::tr("The debug information is damaged, so some symbols have no source file."));
    } else if (files.empty()) {
        note(QObject::tr(
            "There is no debug information, so most symbols have no source file. Build with -g; it costs no flash."));
    }
}

} // namespace cyclesight
