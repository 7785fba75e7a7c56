#include "symbols/dwarf/dwarf_reader.h"

#include "model/cancellation.h"
#include "symbols/dwarf/dwarf_library.h"

#include <algorithm>
#include <utility>

namespace cyclesight {

namespace {

Dwarf_Half formOf(Dwarf_Attribute attribute, Dwarf_Error *error)
{
    Dwarf_Half form = 0;
    dwarf_whatform(attribute, &form, error);
    return form;
}

/// As dwarf_formudata, which refuses the signed forms that compilers also use for line and file numbers.
int readUnsignedConstant(Dwarf_Attribute attribute, Dwarf_Unsigned *value, Dwarf_Error *error)
{
    if (const Dwarf_Half form = formOf(attribute, error); form != DW_FORM_implicit_const && form != DW_FORM_sdata) {
        return dwarf_formudata(attribute, value, error);
    }
    Dwarf_Signed signedValue = 0;
    const int result = dwarf_formsdata(attribute, &signedValue, error);
    *value = static_cast<Dwarf_Unsigned>(signedValue);
    return result;
}

/// A location list, which a variable that moves has instead, counts as no entry.
int readLocationExpression(Dwarf_Attribute attribute, std::string_view *expression, Dwarf_Error *error)
{
    const Dwarf_Half form = formOf(attribute, error);
    Dwarf_Block block{};
    int result = DW_DLV_NO_ENTRY;
    if (form == DW_FORM_exprloc) {
        result = dwarf_formexprloc(attribute, &block.bl_len, &block.bl_data, error);
    } else if (Dwarf_Block *stored = nullptr; form == DW_FORM_block1 || form == DW_FORM_block) {
        // Before DWARF 4. The small record is freed when libdwarf is closed.
        result = dwarf_formblock(attribute, &stored, error);
        block = result == DW_DLV_OK ? *stored : block;
    }
    *expression = {static_cast<const char *>(block.bl_data), result == DW_DLV_OK ? block.bl_len : 0};
    return result;
}

} // namespace

DwarfEntry::DwarfEntry(DwarfLibrary &library, Dwarf_Die_s *die) : m_library(&library), m_die(die, dwarf_dealloc_die) {}

unsigned DwarfEntry::tag() const
{
    Dwarf_Half tag = 0;
    m_library->call(dwarf_tag, m_die.get(), &tag);
    return tag;
}

std::uint64_t DwarfEntry::offset() const
{
    Dwarf_Off offset = 0;
    m_library->call(dwarf_dieoffset, m_die.get(), &offset);
    return offset;
}

std::uint64_t DwarfEntry::unitOffset() const
{
    Dwarf_Off offset = 0;
    m_library->call(dwarf_CU_dieoffset_given_die, m_die.get(), &offset);
    return offset;
}

std::string_view DwarfEntry::text(unsigned attribute) const
{
    const char *const text = m_library->attribute(m_die.get(), attribute, dwarf_formstring).value_or(nullptr);
    return text != nullptr ? text : "";
}

std::optional<std::uint64_t> DwarfEntry::number(unsigned attribute) const
{
    return m_library->attribute(m_die.get(), attribute, readUnsignedConstant);
}

std::optional<std::uint64_t> DwarfEntry::reference(unsigned attribute) const
{
    return m_library->attribute(m_die.get(), attribute, dwarf_global_formref);
}

std::optional<std::uint64_t> DwarfEntry::lowAddress() const
{
    return m_library->attribute(m_die.get(), DW_AT_low_pc, dwarf_formaddr);
}

std::optional<std::uint64_t> DwarfEntry::indexedAddress(std::uint64_t index) const
{
    // A larger index would overflow libdwarf's check of the bounds.
    Dwarf_Addr address = 0;
    return index <= UINT32_MAX && m_library->call(dwarf_debug_addr_index_to_addr, m_die.get(), index, &address)
               ? std::optional<std::uint64_t>(address)
               : std::nullopt;
}

std::optional<std::uint64_t> DwarfEntry::fixedAddress() const
{
    ByteReader expression(m_library->attribute(m_die.get(), DW_AT_location, readLocationExpression).value_or(""),
                          m_library->unit.encoding);
    const std::uint64_t operation = expression.number(1);
    // Clang keeps addresses in a table.
    const std::optional<std::uint64_t> address = operation == DW_OP_addr    ? expression.address()
                                                 : operation == DW_OP_addrx ? indexedAddress(expression.leb128())
                                                                            : std::nullopt;
    return expression.atEnd() && !expression.failed() ? address : std::nullopt;
}

std::vector<AddressRange> DwarfEntry::ranges() const
{
    const DwarfLibrary::Unit &unit = m_library->unit;
    std::vector<AddressRange> ranges;
    if (const auto form = m_library->attribute(m_die.get(), DW_AT_ranges, dwarf_whatform); form == DW_FORM_rnglistx) {
        ByteReader offsets(m_library->rangeLists, unit.encoding,
                           unit.rangeListsBase + number(DW_AT_ranges).value_or(0) * unit.offsetBytes);
        ranges = readRangeList(unit.rangeListsBase + offsets.number(unit.offsetBytes));
    } else if (const auto offset = form ? reference(DW_AT_ranges) : std::nullopt) {
        ranges = unit.version >= 5 ? readRangeList(*offset) : readRanges(*offset);
    } else if (const std::optional<std::uint64_t> low = lowAddress()) {
        Dwarf_Addr high = 0;
        Dwarf_Half highForm = 0;
        Dwarf_Form_Class highClass = DW_FORM_CLASS_UNKNOWN;
        m_library->call(dwarf_highpc_b, m_die.get(), &high, &highForm, &highClass);
        ranges.push_back({*low, highClass == DW_FORM_CLASS_CONSTANT ? *low + high : high});
    }
    std::erase_if(ranges, [](AddressRange range) { return range.end <= range.start; });
    return ranges;
}

/// From .debug_ranges, up to DWARF 4.
std::vector<AddressRange> DwarfEntry::readRanges(std::uint64_t offset) const
{
    const DwarfLibrary::Unit &unit = m_library->unit;
    const std::uint64_t baseMarker = ByteReader("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF", unit.encoding).address();
    std::vector<AddressRange> ranges;
    std::uint64_t base = unit.baseAddress;
    for (ByteReader list(m_library->ranges, unit.encoding, offset);;) {
        const AddressRange pair{list.address(), list.address()};
        if (list.failed() || (pair.start == 0 && pair.end == 0)) {
            m_library->damaged = m_library->damaged || list.failed();
            return ranges;
        }
        if (pair.start == baseMarker) {
            base = pair.end;
        } else {
            ranges.push_back({base + pair.start, base + pair.end});
        }
    }
}

/// From .debug_rnglists, since DWARF 5.
std::vector<AddressRange> DwarfEntry::readRangeList(std::uint64_t offset) const
{
    std::vector<AddressRange> ranges;
    std::uint64_t base = m_library->unit.baseAddress;
    for (ByteReader list(m_library->rangeLists, m_library->unit.encoding, offset);;) {
        const std::uint64_t kind = list.number(1);
        const bool indexed = kind == DW_RLE_base_addressx || kind == DW_RLE_startx_endx || kind == DW_RLE_startx_length;
        const auto address = [&] { return indexed ? indexedAddress(list.leb128()).value_or(0) : list.address(); };
        switch (kind) {
        case DW_RLE_base_address:
        case DW_RLE_base_addressx:
            base = address();
            break;
        case DW_RLE_offset_pair:
            ranges.push_back({base + list.leb128(), base + list.leb128()});
            break;
        case DW_RLE_start_end:
        case DW_RLE_startx_endx:
            ranges.push_back({address(), address()});
            break;
        case DW_RLE_start_length:
        case DW_RLE_startx_length:
            ranges.push_back({address()});
            ranges.back().end = ranges.back().start + list.leb128();
            break;
        default:
            m_library->damaged = m_library->damaged || list.failed() || kind != DW_RLE_end_of_list;
            return ranges;
        }
    }
}

DwarfReader::DwarfReader(const ElfFile &elf) : m_library(std::make_unique<DwarfLibrary>(elf)) {}

DwarfReader::~DwarfReader() = default;

bool DwarfReader::damaged() const
{
    return m_library->damaged;
}

void DwarfReader::forEachUnit(const std::function<void(const DwarfEntry &)> &visit)
{
    DwarfLibrary &library = *m_library;
    DwarfLibrary::Unit &unit = library.unit;
    Dwarf_Half addressBytes = 0;
    Dwarf_Unsigned end = 0;
    Dwarf_Half type = 0;
    while (library.debug != nullptr && end < library.infoBytes) {
        const Dwarf_Unsigned start = end;
        reportProgress(static_cast<double>(start) / static_cast<double>(library.infoBytes));
        if (!library.call(dwarf_next_cu_header_d, library.debug, true, nullptr, &unit.version, nullptr, &addressBytes,
                          &unit.offsetBytes, nullptr, nullptr, nullptr, &end, &type) ||
            end <= start) {
            return;
        }
        if (Dwarf_Die die = nullptr; library.call(dwarf_siblingof_b, library.debug, nullptr, true, &die)) {
            const DwarfEntry root(library, die);
            unit.encoding = {library.elf.encoding().bigEndian, addressBytes};
            unit.baseAddress = root.lowAddress().value_or(0);
            unit.rangeListsBase = root.reference(DW_AT_rnglists_base).value_or(0);
            visit(root);
        }
    }
}

void DwarfReader::forEachDescendant(const DwarfEntry &unit,
                                    const std::function<bool(const DwarfEntry &, std::size_t)> &visit)
{
    DwarfLibrary &library = *m_library;
    std::vector<DwarfEntry> path;
    const auto enter = [&](const DwarfEntry &parent) {
        constexpr std::size_t maxDepth = 256;
        Dwarf_Die child = nullptr;
        const bool entered = path.size() < maxDepth && library.call(dwarf_child, parent.m_die.get(), &child);
        if (entered) {
            path.emplace_back(library, child);
        }
        return entered;
    };
    enter(unit);
    for (std::uint64_t previous = 0; !path.empty();) {
        throwIfCancelled();
        // A damaged link to a sibling could lead back, and round for ever.
        if (std::exchange(previous, path.back().offset()) >= path.back().offset()) {
            library.damaged = true;
            return;
        }
        if (visit(path.back(), path.size() - 1) && enter(path.back())) {
            continue;
        }
        Dwarf_Die sibling = nullptr;
        while (!path.empty() &&
               !library.call(dwarf_siblingof_b, library.debug, path.back().m_die.get(), true, &sibling)) {
            path.pop_back();
        }
        if (!path.empty()) {
            path.back() = DwarfEntry(library, sibling);
        }
    }
}

std::optional<DwarfEntry> DwarfReader::entryAt(std::uint64_t offset)
{
    Dwarf_Die die = nullptr;
    if (offset < m_library->infoBytes && m_library->call(dwarf_offdie_b, m_library->debug, offset, true, &die)) {
        return DwarfEntry(*m_library, die);
    }
    m_library->damaged = true;
    return std::nullopt;
}

void DwarfReader::forEachOrigin(const DwarfEntry &entry, const std::function<void(const DwarfEntry &)> &visit)
{
    // The limit ends a cycle in a damaged file.
    constexpr int maxLinks = 8;
    std::optional<DwarfEntry> origin;
    const DwarfEntry *current = &entry;
    for (int links = 0; current != nullptr && links <= maxLinks; ++links) {
        visit(*current);
        std::optional<std::uint64_t> next = current->reference(DW_AT_abstract_origin);
        next = next ? next : current->reference(DW_AT_specification);
        origin = next ? entryAt(*next) : std::nullopt;
        current = origin ? &*origin : nullptr;
    }
}

LineTable DwarfReader::lineTable(const DwarfEntry &unit)
{
    DwarfLibrary &library = *m_library;
    const std::optional<std::uint64_t> offset = unit.reference(DW_AT_stmt_list);
    if (!offset) {
        return {};
    }
    LineTable table = readLineTable({library.section(".debug_line"), library.section(".debug_line_str"),
                                     library.section(".debug_str"), library.unit.encoding},
                                    *offset, unit.text(DW_AT_comp_dir));
    library.damaged = library.damaged || table.damaged;
    return table;
}

} // namespace cyclesight
