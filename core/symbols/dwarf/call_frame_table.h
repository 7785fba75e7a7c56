#pragma once

#include "symbols/dwarf/unwind_rules.h"
#include "symbols/elf/address_index.h"

namespace cyclesight {

class DwarfReader;
class ElfFile;

/// The call-frame information of a whole image, indexed by address. Any thread may read it.
class CallFrameTable {
public:
    CallFrameTable() = default;
    CallFrameTable(const ElfFile &elf, DwarfReader &dwarf);

    /// Null where there is none.
    const UnwindRules *rulesAt(std::uint64_t address) const;

private:
    std::vector<UnwindRules> m_rules; ///< Most functions share theirs with others.
    AddressIndex m_index;
};

} // namespace cyclesight
