#include "store/file/span_codec.h"

#include "store/file/reused.h"

#include "store/summary/accumulator.h"
#include "store/types/number_map.h"

// A span becomes its site and four numbers, each the difference from what its neighbours predict. All sums wrap, so
// that any input comes back as it went in.
namespace cyclesight {
namespace {

using Wrapping = std::uint64_t;

/// What the spans of one call site share, and the two numbers that its last one had.
struct Site {
    Span pattern;
    Wrapping distance = 0;
    Wrapping length = 0;
};

template <typename Archive>
void siteLayout(Archive &archive, typename Archive::template Field<Span> span)
{
    archive(span.counter, span.path, span.lane, span.depth, span.recursive, span.captured, span.missed);
}

std::uint64_t siteKey(const Span &span)
{
    // A path names its counter and lane.
    const std::uint64_t place = span.path != noPath ? std::uint64_t{1} << 48 | indexOf(span.path)
                                                    : std::uint64_t{indexOf(span.lane)} << 32 | indexOf(span.counter);
    return place << 11 | std::uint64_t{span.depth} << 3 | (span.recursive ? 4U : 0U) | (span.captured ? 2U : 0U) |
           (span.missed ? 1U : 0U);
}

/// Spans arrive as they end, so a parent follows its children, and they say much about it.
class Predictor {
public:
    struct Children {
        bool any = false;
        Wrapping firstStart = 0;
        Wrapping net = 0;
    };
    struct Prediction {
        Wrapping previousEnd = 0;
        Children children;
    };

    Prediction predict(const Span &span)
    {
        LaneState &lane = grownAt(m_lanes, indexOf(span.lane));
        return {lane.previousEnd, std::exchange(grownAt(lane.byDepth, span.depth + 1U), {})};
    }
    void learn(const Span &span, Wrapping start, Wrapping end, Wrapping net)
    {
        LaneState &lane = m_lanes[indexOf(span.lane)];
        Children &siblings = lane.byDepth[span.depth];
        siblings = {true, siblings.any ? siblings.firstStart : start, siblings.net + net};
        lane.previousEnd = end;
    }

private:
    struct LaneState {
        Wrapping previousEnd = 0;
        std::vector<Children> byDepth;
    };
    std::vector<LaneState> m_lanes;
};

/// The low byte of a difference is noise and the rest is not, so they compress better apart.
enum Column : std::uint8_t { Header, Sites, DistanceLow, DistanceHigh, LengthLow, LengthHigh, Remainders, ColumnCount };

/// Writes into room that was set aside for the worst case, so that no byte needs a check.
class ColumnWriter {
public:
    ColumnWriter() = default;
    explicit ColumnWriter(std::uint8_t *room) : m_first(room), m_next(room) {}

    void byte(std::uint8_t value) { *m_next++ = value; }
    void varint(std::uint64_t value)
    {
        std::uint8_t *next = m_next;
        for (; value >= 0x80; value >>= 7) {
            *next++ = static_cast<std::uint8_t>(value | 0x80);
        }
        *next = static_cast<std::uint8_t>(value);
        m_next = next + 1;
    }
    void change(Wrapping value, Wrapping earlier) { varint(zigzag(static_cast<std::int64_t>(value - earlier))); }
    Bytes bytes() const { return {m_first, m_next}; }

private:
    std::uint8_t *m_first = nullptr;
    std::uint8_t *m_next = nullptr;
};

void putSplit(ColumnWriter &low, ColumnWriter &high, Wrapping value, Wrapping &previous)
{
    const std::uint64_t folded = zigzag(static_cast<std::int64_t>(value - std::exchange(previous, value)));
    low.byte(static_cast<std::uint8_t>(folded));
    high.varint(folded >> 8);
}

Wrapping getSplit(BlockReader &low, BlockReader &high, Wrapping &previous)
{
    previous += static_cast<Wrapping>(unzigzag(high.varint() << 8 | low.byte()));
    return previous;
}

} // namespace

Bytes encodeSpans(std::span<const Span> spans, const Timebase &timebase)
{
    std::array<ColumnWriter, ColumnCount> columns;
    NumberMap<std::uint32_t> siteNumbers;
    std::vector<Site> sites;
    Predictor predictor;
    constexpr std::size_t maxBytesPerSpan = 20;
    const Reused<Bytes> borrowed;
    Bytes &room = *borrowed;
    room.resize(std::max(room.size(), ColumnCount * maxBytesPerSpan * spans.size()));
    for (std::size_t column = 0; column < ColumnCount; ++column) {
        columns[column] = ColumnWriter(room.data() + column * maxBytesPerSpan * spans.size());
    }
    for (const Span &span : spans) {
        const auto [entry, added] = siteNumbers.try_emplace(siteKey(span), sites.size());
        if (added) {
            sites.push_back({span});
        }
        Site &site = sites[entry->second];
        const auto end = static_cast<Wrapping>(timebase.ticks(span.end));
        const auto elapsed = static_cast<Wrapping>(timebase.ticks(span.elapsed));
        const auto net = static_cast<Wrapping>(timebase.ticks(span.net));
        const Wrapping start = end - elapsed;
        const auto [previousEnd, children] = predictor.predict(span);

        columns[Sites].varint(entry->second);
        putSplit(columns[DistanceLow], columns[DistanceHigh], (children.any ? end : start) - previousEnd,
                 site.distance);
        putSplit(columns[LengthLow], columns[LengthHigh], children.any ? children.firstStart - start : elapsed,
                 site.length);
        columns[Remainders].change(elapsed, net);
        columns[Remainders].change(static_cast<Wrapping>(timebase.ticks(span.self)), net - children.net);
        predictor.learn(span, start, end, net);
    }

    BlockWriter header;
    header(timebase.hz, timebase.cyclesPerTick, spans.size(), sites.size());
    for (const Site &site : sites) {
        siteLayout(header, site.pattern);
    }
    std::array<Bytes, ColumnCount> parts;
    for (int column = Sites; column < ColumnCount; ++column) {
        parts[column] = columns[column].bytes();
        header(parts[column].size());
    }
    parts[Header] = std::move(header.bytes());
    return compress(parts);
}

std::vector<Span> decodeSpans(std::span<const std::uint8_t> block)
{
    const Bytes bytes = decompress(block);
    BlockReader header(bytes);
    Timebase timebase;
    header(timebase.hz, timebase.cyclesPerTick);
    BlockReader::require(timebase.hz >= 1 && timebase.cyclesPerTick > 0);
    const std::size_t count = header.length();
    std::vector<Site> sites(header.length());
    for (Site &site : sites) {
        siteLayout(header, site.pattern);
    }
    std::array<std::size_t, ColumnCount> sizes{};
    for (int column = Sites; column < ColumnCount; ++column) {
        sizes[column] = header.length();
    }
    std::vector<BlockReader> columns;
    columns.reserve(sizes.size());
    for (const std::size_t size : sizes) {
        columns.emplace_back(header.take(size));
    }

    std::vector<Span> spans;
    spans.reserve(count);
    Predictor predictor;
    while (spans.size() < count) {
        const std::uint64_t number = columns[Sites].varint();
        BlockReader::require(number < sites.size());
        Site &site = sites[number];
        Span &span = spans.emplace_back(site.pattern);
        const auto [previousEnd, children] = predictor.predict(span);
        const Wrapping edge = previousEnd + getSplit(columns[DistanceLow], columns[DistanceHigh], site.distance);
        const Wrapping length = getSplit(columns[LengthLow], columns[LengthHigh], site.length);
        const Wrapping start = children.any ? children.firstStart - length : edge;
        const Wrapping end = children.any ? edge : edge + length;
        const Wrapping net = end - start - static_cast<Wrapping>(unzigzag(columns[Remainders].varint()));
        Wrapping self = 0;
        columns[Remainders].change(self, net - children.net);

        span.start = timebase.moment(static_cast<std::int64_t>(start));
        span.end = timebase.moment(static_cast<std::int64_t>(end));
        span.elapsed = timebase.duration(end - start);
        span.net = timebase.duration(net);
        span.self = timebase.duration(self);
        predictor.learn(span, start, end, net);
    }
    return spans;
}

} // namespace cyclesight
