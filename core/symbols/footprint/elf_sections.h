#pragma once

#include "model/footprint.h"

#include <gelf.h>

namespace cyclesight {

/// A section that takes memory on the target.
struct OldElfSection {
    Footprint::Section section;
    Elf_Scn *handle = nullptr;
};

/// In the file's order. Empty if the section table cannot be read.
std::vector<OldElfSection> readSections(Elf *elf, const GElf_Ehdr &header);

/// The same from the program headers, which lie at a file's start and so survive its being cut short.
std::vector<OldElfSection> readSegments(Elf *elf, const GElf_Ehdr &header);

} // namespace cyclesight
