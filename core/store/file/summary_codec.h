#pragma once

#include "store/file/layouts.h"

/// A summary is stored as a directory and some parts. A part holds the rows of one section for consecutive counters,
/// paths or lanes, so a query reads only the parts that it needs.
namespace cyclesight {

struct SummaryPart {
    std::uint16_t section = 0; ///< A Summary::Section. A reader skips those that it does not know.
    std::uint32_t firstKey = 0;
    std::uint32_t lastKey = 0;
    std::uint32_t checksum = 0; ///< Of its compressed bytes.

    bool isNeededFor(const SummaryRequest &request) const;
};

struct SummaryDirectory {
    Grid grid;
    std::vector<SummaryPart> parts;
};

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, SummaryPart> part)
{
    archive(part.section, part.firstKey, part.lastKey, part.checksum);
}

template <typename Archive>
void layout(Archive &archive, FieldOf<Archive, SummaryDirectory> directory)
{
    archive(directory.grid, directory.parts);
}

struct EncodedSummary {
    SummaryDirectory directory; ///< Its checksums are not set yet.
    std::vector<Bytes> parts;   ///< Not compressed.
};

EncodedSummary encodeSummary(const Summary &summary);

/// Appends the part's rows for those counters to the summary, which must have its grid. Throws DamagedBlock.
void decodeSummaryPart(const SummaryPart &part, std::span<const std::uint8_t> bytes, const CounterSet &counters,
                       Summary &summary);

} // namespace cyclesight
