#include "model/cancellation.h"
#include "symbols/dwarf/dwarf_library.h"
#include "symbols/dwarf/dwarf_reader.h"

#include <algorithm>

namespace cyclesight {
namespace {

/// ARM's last floating-point register has the DWARF number 287.
constexpr Dwarf_Half dwarfRegisterCount = 288;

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
