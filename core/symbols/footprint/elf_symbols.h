#pragma once

#include "symbols/footprint/elf_sections.h"

namespace cyclesight {

/// Fills in the footprint's symbols, units and sentences, and notes what is missing for them.
void addSymbols(Footprint &footprint, Elf *elf, const GElf_Ehdr &header, const std::vector<OldElfSection> &sections);

} // namespace cyclesight
