#include "symbols/dwarf/call_frame_table.h"

#include "symbols/dwarf/dwarf_reader.h"

#include <algorithm>

namespace cyclesight {

CallFrameTable::CallFrameTable(const ElfFile &elf, DwarfReader &dwarf)
{
    std::map<UnwindRules, std::size_t> known;
    std::vector<AddressIndex::Item> items;
    const auto add = [&](const FrameDescription &description) {
        const auto &rows = description.rows;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const auto [rules, isNew] = known.try_emplace(rows[index].second, m_rules.size());
            if (isNew) {
                m_rules.push_back(rules->first);
            }
            const std::uint64_t end = index + 1 < rows.size() ? rows[index + 1].first : description.range.end;
            items.push_back({{elf.codeAddress(rows[index].first), elf.codeAddress(end)}, rules->second});
        }
    };

    // The linker leaves the descriptions of all discarded functions at address 0, where real code may lie too. One of
    // them is believed only if a function of its size is there, and if all others of that size say the same.
    std::vector<FrameDescription> atZero;
    const std::vector<ElfSymbol> functionsAtZero = elf.functionsAtZero();
    dwarf.forEachFrameDescription([&](FrameDescription description) {
        if (description.range.start != 0) {
            add(description);
        } else if (std::ranges::count(functionsAtZero, description.range.end, &ElfSymbol::size) != 0) {
            atZero.push_back(std::move(description));
        }
    });
    if (!atZero.empty() && std::ranges::all_of(atZero, [&](const auto &each) { return each.rows == atZero[0].rows; })) {
        add(atZero.front());
    }
    m_index = AddressIndex(std::move(items));
}

const UnwindRules *CallFrameTable::rulesAt(std::uint64_t address) const
{
    const std::optional<std::size_t> number = m_index.find(address);
    return number ? &m_rules[*number] : nullptr;
}

} // namespace cyclesight
