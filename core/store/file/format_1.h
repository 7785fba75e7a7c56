#pragma once

#include "store/summary/summary.h"
#include "store/types/catalog.h"

/// The two kinds of block that session format 1 lays out differently from later ones. These throw DamagedBlock.
namespace cyclesight {

Catalog decodeFormat1Catalog(std::span<const std::uint8_t> block);

/// In format 1 a summary is one block.
Summary decodeFormat1Summary(std::span<const std::uint8_t> block);

} // namespace cyclesight
