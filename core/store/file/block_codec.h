#pragma once

#include "store/file/archive.h"
#include "store/summary/summary.h"
#include "store/types/catalog.h"
#include "store/types/status.h"

namespace cyclesight {

/// For a Catalog, a Summary, a Footprint, or a vector of items or bookmarks. encodeSpans packs a stream's spans
/// tighter.
template <typename Content>
Bytes encodeBlock(const Content &content);

/// Throws DamagedBlock.
template <typename Content>
Content decodeBlock(std::span<const std::uint8_t> block);

} // namespace cyclesight
