#include "store/file/summary_codec.h"

#include "store/file/block_codec.h"

namespace cyclesight {
namespace {

/// A part ends with the row that takes it past this size. Smaller parts would make the file larger.
constexpr std::size_t partBytes = 16 << 10;

/// Calls `visit(section, rows, key)`, where `key` is the member by which the rows are sorted. A new section of a
/// summary needs a line here and a layout.
template <typename AnySummary, typename Visit>
void forEachSection(AnySummary &summary, Visit visit)
{
    visit(Summary::CounterTotals, summary.counters, &CounterSummary::counter);
    visit(Summary::Cells, summary.cells, &CellRow::counter);
    visit(Summary::Histograms, summary.histograms, &CounterHistograms::counter);
    visit(Summary::Paths, summary.paths, &PathSummary::path);
    visit(Summary::MergedSpans, summary.runs, &MergedSpanRow::lane);
    visit(Summary::Notable, summary.notable, &Span::counter);
    visit(Summary::BoundsOfDurations, summary.bounds, &CounterBounds::counter);
}

bool isByCounter(std::uint16_t section)
{
    return section != Summary::Paths && section != Summary::MergedSpans;
}

} // namespace

bool SummaryPart::isNeededFor(const SummaryRequest &request) const
{
    return (request.sections & section) != 0 &&
           (!isByCounter(section) || request.counters.containsAny(firstKey, lastKey));
}

EncodedSummary encodeSummary(const Summary &summary)
{
    EncodedSummary encoded{{summary.grid}};
    forEachSection(summary, [&](Summary::Section section, const auto &rows, auto member) {
        const auto keyOf = [member](const auto &row) { return static_cast<std::uint32_t>(row.*member); };
        BlockWriter rowsOfKey;
        for (auto row = rows.begin(); row != rows.end();) {
            SummaryPart part{section, keyOf(*row), keyOf(*row)};
            BlockWriter bytes;
            while (row != rows.end() && bytes.bytes().size() < partBytes) {
                const std::uint32_t key = keyOf(*row);
                rowsOfKey.reset(summary.grid.range().middle());
                for (; row != rows.end() && keyOf(*row) == key; ++row) {
                    rowsOfKey(*row);
                }
                bytes(key - std::exchange(part.lastKey, key));
                bytes.nest(rowsOfKey);
            }
            encoded.directory.parts.push_back(part);
            encoded.parts.push_back(std::move(bytes.bytes()));
        }
    });
    return encoded;
}

void decodeSummaryPart(const SummaryPart &part, std::span<const std::uint8_t> bytes, const CounterSet &counters,
                       Summary &summary)
{
    const Seconds near = summary.grid.range().middle();
    forEachSection(summary, [&](Summary::Section section, auto &rows, auto member) {
        if (section != part.section) {
            return;
        }
        BlockReader reader(bytes, sessionFormatVersion);
        for (std::uint32_t key = part.firstKey; !reader.atEnd();) {
            key += static_cast<std::uint32_t>(reader.varint());
            if (isByCounter(section) && !counters.contains(CounterId{key})) {
                reader.skipNested();
                continue;
            }
            for (BlockReader rowsOfKey = reader.nested(near); !rowsOfKey.atEnd();) {
                rowsOfKey(rows.emplace_back());
                BlockReader::require(static_cast<std::uint32_t>(rows.back().*member) == key);
            }
        }
    });
}

} // namespace cyclesight
