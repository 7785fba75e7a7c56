#pragma once

#include "model/footprint.h"

/// What is known about the memory layouts of tool chains whose section flags mislead. It works from a Footprint alone,
/// so that sizes which an earlier release stored get the same corrections as those of an ELF file.
namespace cyclesight {

/// Moves sections to the memory that they really take, which may be neither flash nor RAM, and removes Rust's hashes
/// from names. A second call changes nothing.
void applyToolChainRules(Footprint &footprint);

/// Keil's linker compresses initial data. This gives the section its length in RAM, and appends one for its bytes in
/// flash.
void unpackSection(std::vector<Footprint::Section> &sections, std::size_t index, std::uint64_t unpackedBytes);
/// Keil puts a region's zeroed data right after its initial data. So a gap between the two gives the section's length
/// before compression. Without one, this is the section's own length.
std::uint64_t lengthUpToZeroedData(const std::vector<Footprint::Section> &sections, std::size_t index);

/// The bytes of a heap that only fills the rest of RAM, and so counts as free. 0 if there is none.
std::uint64_t freeRamBytes(const Footprint &footprint);

/// The names of sections that may be counted in the wrong memory, or twice. Empty if the layout is understood.
std::vector<std::string> unclearSections(const Footprint &footprint);

} // namespace cyclesight
