#include "symbols/dwarf/dwarf_reader.h"

#include "model/cancellation.h"
#include "symbols/dwarf/libdwarf_versions.h"

#include <algorithm>
#include <utility>

namespace cyclesight {

/// An open libdwarf. It gets its sections from our ELF reader, and so never opens a file.
class DwarfLibrary {
public:
    explicit DwarfLibrary(const ElfFile &file);
    ~DwarfLibrary();
    DwarfLibrary(const DwarfLibrary &) = delete;
    DwarfLibrary &operator=(const DwarfLibrary &) = delete;

    /// Calls a function of libdwarf, whose last parameter is the error. False if there is no such thing, or on an
    /// error.
    template <typename Function, typename... Arguments>
    bool call(Function function, Arguments... arguments)
    {
        Dwarf_Error error = nullptr;
        const int result = function(arguments..., &error);
        if (result == DW_DLV_ERROR) {
            damaged = true;
            dwarf_dealloc_error(debug, error);
        }
        return result == DW_DLV_OK;
    }

    /// Reads an attribute with one of libdwarf's dwarf_form functions.
    template <typename Value>
    std::optional<Value> attribute(Dwarf_Die die, unsigned name, int (*read)(Dwarf_Attribute, Value *, Dwarf_Error *))
    {
        Dwarf_Attribute found = nullptr;
        if (!call(dwarf_attr, die, static_cast<Dwarf_Half>(name), &found)) {
            return std::nullopt;
        }
        Value value{};
        const bool valid = call(read, found, &value);
        dwarf_dealloc_attribute(found);
        return valid ? std::optional(value) : std::nullopt;
    }

    /// One of those that libdwarf was given; empty if the file lacks it.
    std::string_view section(std::string_view name) const;

    const ElfFile &elf;
    Dwarf_Debug debug = nullptr; ///< Null if the file has no debug information.
    bool damaged = false;
    std::uint64_t infoBytes = 0;

    // We read range lists ourselves: libdwarf 20210528 crashes on a damaged .debug_rnglists, even if it is never asked
    // for a list.
    std::string ranges;
    std::string rangeLists;
    struct Unit {
        Dwarf_Half version = 0;
        Dwarf_Half offsetBytes = 4;
        ElfEncoding encoding;
        std::uint64_t baseAddress = 0;
        std::uint64_t rangeListsBase = 0;
    } unit; ///< The one that is being visited.

private:
    struct Section {
        const char *name = "";
        std::uint64_t address = 0;
        std::uint64_t size = 0;
        std::string bytes;
    };

    /// How libdwarf reads `m_sections`.
    struct Callbacks {
        static DwarfLibrary &self(void *library) { return *static_cast<DwarfLibrary *>(library); }
        static Section &sectionAt(void *library, std::size_t index) { return self(library).m_sections[index]; }
        static Dwarf_Unsigned sectionCount(void *library) { return self(library).m_sections.size(); }
        static bool isBigEndian(void *library) { return self(library).elf.encoding().bigEndian; }
        static Dwarf_Small offsetBytes(void * /*library*/) { return 4; }

        static Dwarf_Small addressBytes(void *library)
        {
            return static_cast<Dwarf_Small>(self(library).elf.encoding().addressBytes);
        }

        /// It limits lengths and sizes a hash table. Decompressed sections may be longer than their file.
        static Dwarf_Unsigned totalBytes(void *library)
        {
            Dwarf_Unsigned total = self(library).elf.fileSize();
            for (const Section &each : self(library).m_sections) {
                total += each.size;
            }
            return total;
        }

        template <typename Index>
        static int loadSection(void *library, Index index, Dwarf_Small **bytes, int * /*error*/)
        {
            *bytes = reinterpret_cast<Dwarf_Small *>(sectionAt(library, index).bytes.data());
            return DW_DLV_OK;
        }
    };

    std::string load(const char *name);

    std::vector<Section> m_sections{1}; ///< As in ELF, the first is empty.
    libdwarf::Methods m_methods = libdwarf::makeMethods<Callbacks>();
    libdwarf::Access m_access{this, &m_methods};
};

namespace {

/// ARM's last floating-point register has the DWARF number 287.
constexpr Dwarf_Half dwarfRegisterCount = 288;

/// libdwarf checks some lengths late or not at all, so this many zeros follow each section.
constexpr std::size_t dwarfSectionPadding = 256;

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

UnwindRule unwindRuleOf(const Dwarf_Regtable_Entry3 &entry, bool isCfa)
{
    using Kind = UnwindRule::Kind;
    const auto offset = static_cast<std::int64_t>(libdwarf::offsetOf(entry));
    if (entry.dw_value_type == DW_EXPR_EXPRESSION || entry.dw_value_type == DW_EXPR_VAL_EXPRESSION) {
        const std::string_view expression = libdwarf::expressionOf(entry);
        if (expression.size() > dwarfSectionPadding) {
            return {};
        }
        return {.kind =
                    isCfa || entry.dw_value_type == DW_EXPR_VAL_EXPRESSION ? Kind::Expression : Kind::SavedAtExpression,
                .expression = std::string(expression)};
    }
    if (entry.dw_regnum == DW_FRAME_CFA_COL3) {
        return {entry.dw_value_type == DW_EXPR_VAL_OFFSET ? Kind::CfaPlusOffset : Kind::SavedAtCfaOffset, 0, offset};
    }
    return entry.dw_regnum < dwarfRegisterCount
               ? UnwindRule{Kind::RegisterPlusOffset, entry.dw_regnum, isCfa ? offset : 0}
               : UnwindRule{};
}

std::optional<FrameDescription> readFrameDescription(DwarfLibrary &library, Dwarf_Fde fde)
{
    Dwarf_Addr start = 0;
    Dwarf_Unsigned size = 0;
    Dwarf_Cie cie = nullptr;
    Dwarf_Unsigned cieBytes = 0;
    Dwarf_Half returnAddressRegister = 0;
    if (!library.call(dwarf_get_fde_range, fde, &start, &size, nullptr, nullptr, nullptr, nullptr, nullptr) ||
        !library.call(dwarf_get_cie_of_fde, fde, &cie) ||
        !library.call(dwarf_get_cie_info_b, cie, &cieBytes, nullptr, nullptr, nullptr, nullptr, &returnAddressRegister,
                      nullptr, nullptr, nullptr)) {
        return std::nullopt;
    }
    FrameDescription description{{start, start + size}};
    std::vector<Dwarf_Regtable_Entry3> entries(dwarfRegisterCount);
    // libdwarf gives the row of an address and where that row starts, so the rows are found from last to first.
    for (Dwarf_Addr end = description.range.end; end > start;) {
        throwIfCancelled();
        Dwarf_Regtable3 table{.rt3_reg_table_size = dwarfRegisterCount, .rt3_rules = entries.data()};
        Dwarf_Addr rowStart = 0;
        if (!library.call(dwarf_get_fde_info_for_all_regs3, fde, end - 1, &table, &rowStart) || rowStart >= end) {
            return std::nullopt;
        }
        UnwindRules rules{unwindRuleOf(table.rt3_cfa_rule, true), returnAddressRegister};
        const Dwarf_Regtable_Entry3 *entry = table.rt3_rules;
        for (Dwarf_Half number = 0; number < dwarfRegisterCount; ++number, ++entry) {
            if (entry->dw_value_type != DW_EXPR_OFFSET || entry->dw_regnum != DW_FRAME_SAME_VAL) {
                rules.registers[number] = unwindRuleOf(*entry, false);
            }
        }
        description.rows.emplace_back(rowStart, std::move(rules));
        end = rowStart;
    }
    std::ranges::reverse(description.rows);
    return description;
}

} // namespace

DwarfLibrary::DwarfLibrary(const ElfFile &file) : elf(file)
{
    // An object file's debug information means nothing until the linker has applied its relocations.
    if (elf.isObjectFile()) {
        return;
    }
    ranges = load(".debug_ranges");
    rangeLists = load(".debug_rnglists");
    for (const char *name : {".debug_info", ".debug_abbrev", ".debug_str", ".debug_str_offsets", ".debug_addr",
                             ".debug_line", ".debug_line_str", ".debug_frame", ".eh_frame"}) {
        std::string bytes = load(name);
        if (const std::size_t size = bytes.size(); size != 0) {
            bytes.append(dwarfSectionPadding, '\0');
            const auto header = std::ranges::find(elf.sections(), name, &ElfSection::name);
            m_sections.push_back({name, header != elf.sections().end() ? header->address : 0, size, std::move(bytes)});
        }
    }
    infoBytes = section(".debug_info").size();
    call(dwarf_object_init_b, &m_access, nullptr, nullptr, unsigned{DW_GROUPNUMBER_ANY}, &debug);
}

DwarfLibrary::~DwarfLibrary()
{
    if (debug != nullptr) {
        libdwarf::finish(debug);
    }
}

std::string_view DwarfLibrary::section(std::string_view name) const
{
    const auto found = std::ranges::find(m_sections, name, &Section::name);
    return found != m_sections.end() ? std::string_view(found->bytes).substr(0, found->size) : std::string_view();
}

std::string DwarfLibrary::load(const char *name)
{
    throwIfCancelled();
    std::optional<std::string> bytes = elf.readSection(name);
    damaged = damaged || !bytes;
    return std::move(bytes).value_or("");
}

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

void DwarfReader::forEachFrameDescription(const std::function<void(FrameDescription)> &visit)
{
    DwarfLibrary &library = *m_library;
    if (library.debug == nullptr) {
        return;
    }
    dwarf_set_frame_rule_table_size(library.debug, dwarfRegisterCount);
    for (const auto readList : {dwarf_get_fde_list_eh, dwarf_get_fde_list}) {
        // The lists are freed when libdwarf is closed.
        Dwarf_Cie *cies = nullptr;
        Dwarf_Fde *fdes = nullptr;
        Dwarf_Signed cieCount = 0;
        Dwarf_Signed fdeCount = 0;
        const bool listed = library.call(readList, library.debug, &cies, &cieCount, &fdes, &fdeCount);
        for (Dwarf_Signed index = 0; listed && index < fdeCount; ++index) {
            if (std::optional<FrameDescription> description = readFrameDescription(library, fdes[index])) {
                visit(*std::move(description));
            }
        }
    }
}

} // namespace cyclesight
