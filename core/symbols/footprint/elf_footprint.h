#pragma once

#include "model/footprint.h"
#include "symbols/elf/elf_file.h"

namespace cyclesight {

/// Gives what a stripped or partly damaged file still tells, with notes. It reports progress. Throws Cancelled, or
/// InputError if not even the sections can be read.
Footprint measureFootprint(const ElfFile &elf);

} // namespace cyclesight
