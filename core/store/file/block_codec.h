#pragma once

#include "store/catalog.h"
#include "store/file/archive.h"
#include "store/status.h"
#include "store/summary/summary.h"

namespace cyclesight {

/// For a Catalog, a Summary, a Footprint, or a vector of items or bookmarks. encodeSpans packs a stream's spans
/// tighter.
template <typename Content>
Bytes encodeBlock(const Content &content);

/// Throws DamagedBlock.
template <typename Content>
Content decodeBlock(std::span<const std::uint8_t> block);

} // namespace cyclesight
