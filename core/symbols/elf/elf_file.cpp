#include "symbols/elf/elf_file.h"

#include "model/cancellation.h"
#include "model/input_error.h"
#include "model/messages.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace cyclesight {
namespace {

// The numbers of the ELF specification. Windows has no <elf.h>.
constexpr std::uint64_t etRel = 1;
constexpr std::uint64_t ptLoad = 1;
constexpr std::uint64_t pfWrite = 2;
constexpr std::uint64_t shtSymtab = 2;
constexpr std::uint64_t shtNote = 7;
constexpr std::uint64_t shtNobits = 8;
constexpr std::uint64_t shfWrite = 1;
constexpr std::uint64_t shfAlloc = 2;
constexpr std::uint64_t shfExecinstr = 4;
constexpr std::uint64_t shfCompressed = 0x800;
constexpr std::uint64_t shnLoreserve = 0xFF00;
constexpr std::uint64_t shnXindex = 0xFFFF;
constexpr std::uint64_t sttFunc = 2;
constexpr std::uint64_t sttSection = 3;
constexpr std::uint64_t sttFile = 4;
constexpr std::uint64_t stbLocal = 0;
constexpr std::uint64_t stbWeak = 2;
constexpr std::uint64_t ntGnuBuildId = 3;
constexpr std::uint64_t elfcompressZlib = 1;
constexpr std::uint64_t elfcompressZstd = 2;

constexpr std::uint64_t maxFirmwareFileBytes = 1U << 30;

std::string whyNotElf(std::string_view bytes)
{
    if (bytes.empty()) {
        return Messages::tr("the file is empty.");
    }
    if (bytes.starts_with("!<arch>")) {
        return Messages::tr("this is a library of object files. Give the linked firmware's ELF file.");
    }
    return Messages::tr("this is not an ELF file. Give the linker's own output (.elf, .axf or .out), not a .hex, .bin "
                        "or .map made from it.");
}

std::optional<std::string> decompress(std::uint64_t method, std::string_view packed, std::uint64_t size)
{
    // A damaged header must not make us allocate gigabytes. Deflate cannot shrink data by more than this factor.
    constexpr std::uint64_t maxRatio = 1032;
    if (size > std::min<std::uint64_t>(maxFirmwareFileBytes, packed.size() * maxRatio)) {
        return std::nullopt;
    }
    std::string bytes(size, '\0');
    auto written = static_cast<uLongf>(size);
    const bool complete = method == elfcompressZstd
                              ? ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size
                              : method == elfcompressZlib &&
                                    uncompress(reinterpret_cast<Bytef *>(bytes.data()), &written,
                                               reinterpret_cast<const Bytef *>(packed.data()), packed.size()) == Z_OK &&
                                    written == size;
    return complete ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace

bool looksLikeElf(std::string_view firstBytes)
{
    return firstBytes.starts_with("\177ELF");
}

void refuseFirmwareFile(const std::filesystem::path &path, const std::string &cause)
{
    const std::u8string name = path.u8string();
    throw InputError(withArguments(Messages::tr("%1: %2"), {{name.begin(), name.end()}, cause}));
}

std::string readFirmwareBytes(const std::filesystem::path &path)
{
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        refuseFirmwareFile(path, Messages::tr("this is a folder."));
    }
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        refuseFirmwareFile(path, error.message() + '.');
    }
    if (size > maxFirmwareFileBytes) {
        refuseFirmwareFile(path,
                           Messages::tr("it is over 1 GiB, which is too large for a firmware or a log dictionary."));
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        refuseFirmwareFile(path, std::generic_category().message(errno) + '.');
    }
    constexpr std::size_t chunkBytes = 1U << 20;
    std::string bytes(size, '\0');
    for (std::size_t offset = 0; offset < size; offset += chunkBytes) {
        throwIfCancelled();
        if (!stream.read(&bytes[offset], static_cast<std::streamsize>(std::min(chunkBytes, bytes.size() - offset)))) {
            refuseFirmwareFile(path, Messages::tr("it could not be read to its end. Is a build still writing it?"));
        }
    }
    return bytes;
}

ElfFile::ElfFile(std::filesystem::path path, std::string bytes) : m_path(std::move(path)), m_bytes(std::move(bytes))
{
    if (!looksLikeElf(m_bytes)) {
        refuseFirmwareFile(m_path, whyNotElf(m_bytes));
    }
    ByteReader identification(m_bytes, {}, 4);
    const std::uint64_t elfClass = identification.number(1);
    const std::uint64_t byteOrder = identification.number(1);
    m_encoding = {.bigEndian = byteOrder == 2, .addressBytes = elfClass == 2 ? 8U : 4U};

    ByteReader header(m_bytes, m_encoding, 16);
    m_isObjectFile = header.number(2) == etRel;
    m_machine = static_cast<ElfMachine>(header.number(2));
    header.take(4); // e_version
    m_entryPoint = header.address();
    const std::uint64_t segmentsOffset = header.address();
    const std::uint64_t sectionsOffset = header.address();
    header.take(8); // e_flags, e_ehsize, e_phentsize
    const std::uint64_t segmentCount = header.number(2);
    header.take(2); // e_shentsize
    const std::uint64_t sectionCount = header.number(2);
    const std::uint64_t namesIndex = header.number(2);
    if (header.failed() || (elfClass != 1 && elfClass != 2) || (byteOrder != 1 && byteOrder != 2)) {
        refuseFirmwareFile(m_path, Messages::tr("the ELF file is damaged or cut short."));
    }
    if (segmentsOffset != 0) {
        readSegments(segmentsOffset, segmentCount);
    }
    if (sectionsOffset != 0) {
        readSections(sectionsOffset, sectionCount, namesIndex);
        readSymbols();
    }
}

void ElfFile::readSegments(std::uint64_t offset, std::uint64_t count)
{
    const bool wide = m_encoding.addressBytes == 8;
    ByteReader table(bytesWithin(m_bytes, offset, count * (wide ? 56 : 32)), m_encoding);
    while (!table.atEnd()) {
        const std::uint64_t type = table.number(4);
        const std::uint64_t wideFlags = table.number(wide ? 4 : 0);
        ElfSegment segment;
        segment.fileOffset = table.address();
        segment.address = table.address();
        segment.loadAddress = table.address();
        segment.fileSize = table.address();
        segment.memorySize = table.address();
        segment.writable = ((wide ? wideFlags : table.number(4)) & pfWrite) != 0;
        table.address(); // p_align
        segment.contents = bytesWithin(m_bytes, segment.fileOffset, segment.fileSize);
        if (type == ptLoad) {
            m_segments.push_back(segment);
        }
    }
}

void ElfFile::readSections(std::uint64_t offset, std::uint64_t count, std::uint64_t namesIndex)
{
    std::vector<std::uint64_t> nameOffsets;
    ByteReader table(m_bytes, m_encoding, offset);
    do {
        nameOffsets.push_back(table.number(4));
        ElfSection &section = m_sections.emplace_back();
        section.type = static_cast<std::uint32_t>(table.number(4));
        const std::uint64_t flags = table.address();
        section.address = table.address();
        section.fileOffset = table.address();
        section.size = table.address();
        section.link = static_cast<std::uint32_t>(table.number(4));
        table.take(4 + 2 * m_encoding.addressBytes); // sh_info, sh_addralign, sh_entsize
        section.allocated = (flags & shfAlloc) != 0 && m_sections.size() > 1;
        section.writable = (flags & shfWrite) != 0;
        section.executable = (flags & shfExecinstr) != 0;
        section.compressed = (flags & shfCompressed) != 0;
        section.hasContents = section.type != shtNobits;
        section.contents = bytesWithin(m_bytes, section.fileOffset, section.hasContents ? section.size : 0);
        // Numbers that are too large for the file's header are kept in the first section header.
    } while (!table.failed() && m_sections.size() < (count != 0 ? count : m_sections.front().size));
    if (table.failed() || m_sections.size() == 1) {
        m_sections.clear();
        return;
    }
    namesIndex = namesIndex != shnXindex ? namesIndex : m_sections.front().link;
    for (std::size_t index = 0; index < m_sections.size() && namesIndex < m_sections.size(); ++index) {
        m_sections[index].name = stringAt(m_sections[namesIndex].contents, nameOffsets[index]);
    }
}

void ElfFile::readSymbols()
{
    const auto section = std::ranges::find(m_sections, shtSymtab, &ElfSection::type);
    if (section == m_sections.end() || section->link >= m_sections.size()) {
        return;
    }
    const bool wide = m_encoding.addressBytes == 8;
    std::string_view file;
    for (ByteReader table(section->contents, m_encoding); !table.atEnd();) {
        ElfSymbol symbol{.name = stringAt(m_sections[section->link].contents, table.number(4))};
        const auto readAddressAndSize = [&] {
            symbol.address = table.address();
            symbol.size = table.address();
        };
        if (!wide) {
            readAddressAndSize();
        }
        const std::uint64_t info = table.number(1);
        table.take(1); // st_other
        symbol.section = table.number(2);
        if (wide) {
            readAddressAndSize();
        }
        const std::uint64_t type = info & 0xF;
        const std::uint64_t binding = info >> 4;
        const bool allocated = symbol.section < std::min<std::uint64_t>(m_sections.size(), shnLoreserve) &&
                               m_sections[symbol.section].allocated;
        if (type == sttFile) {
            file = symbol.name;
        } else if (allocated && type != sttSection && !symbol.name.empty() && !table.failed()) {
            symbol.isFunction = type == sttFunc;
            symbol.address = symbol.isFunction ? codeAddress(symbol.address) : symbol.address;
            symbol.weak = binding == stbWeak;
            symbol.file = binding == stbLocal ? file : std::string_view();
            m_symbols.push_back(symbol);
        }
    }
}

std::uint64_t ElfFile::codeAddress(std::uint64_t pointer) const
{
    return m_machine == ElfMachine::Arm ? pointer & ~std::uint64_t{1} : pointer;
}

std::vector<ElfSymbol> ElfFile::functionsAtZero() const
{
    std::vector<ElfSymbol> functions;
    std::ranges::copy_if(m_symbols, std::back_inserter(functions),
                         [](const ElfSymbol &symbol) { return symbol.isFunction && symbol.address == 0; });
    return functions;
}

std::optional<std::string> ElfFile::readSection(std::string_view name) const
{
    // Older GNU tools mark a compressed section by its name alone: .zdebug_info for .debug_info.
    const std::string gnuName = ".z" + std::string(name.substr(1));
    const auto section = std::ranges::find_if(
        m_sections, [&](const ElfSection &each) { return each.name == name || each.name == gnuName; });
    if (section == m_sections.end() || !section->hasContents) {
        return std::string();
    }
    const std::string_view stored = section->contents;
    if (stored.size() != section->size) {
        return std::nullopt;
    }
    if (section->compressed) {
        const std::size_t word = m_encoding.addressBytes;
        return decompress(ByteReader(stored, m_encoding).number(4), stored.substr(std::min(3 * word, stored.size())),
                          ByteReader(stored, m_encoding, word).address());
    }
    if (constexpr std::size_t headerBytes = 12; section->name == gnuName) {
        return decompress(elfcompressZlib, stored.substr(std::min(headerBytes, stored.size())),
                          ByteReader(stored, {.bigEndian = true}, 4).number(8));
    }
    return std::string(stored);
}

std::string_view ElfFile::gnuBuildId() const
{
    for (const ElfSection &section : m_sections) {
        for (ByteReader notes(section.contents, m_encoding); section.type == shtNote && !notes.atEnd();) {
            const auto takePadded = [&](std::uint64_t size) {
                const std::string_view field = notes.take(size);
                notes.take((4 - size % 4) % 4);
                return field;
            };
            const std::uint64_t ownerSize = notes.number(4);
            const std::uint64_t valueSize = notes.number(4);
            const std::uint64_t type = notes.number(4);
            const std::string_view owner = takePadded(ownerSize);
            const std::string_view value = takePadded(valueSize);
            if (type == ntGnuBuildId && stringAt(owner, 0) == "GNU") {
                return value;
            }
        }
    }
    return {};
}

} // namespace cyclesight
