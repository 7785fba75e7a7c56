#include "store/write/trimming.h"

#include "store/file/session_file.h"
#include "store/summary/notable_spans.h"

namespace cyclesight {
namespace {

constexpr std::size_t maxKeptMoments = 40;
constexpr std::size_t maxSpansPerMoment = 300;

/// The time range that explains a span: itself, and as much again before and after it.
TimeRange surroundingsOf(const Span &span)
{
    const Seconds margin = std::max(span.end - span.start, Seconds(0.002));
    return {span.start - margin, span.end + margin};
}

/// The session's worst spans so far, by how far they exceed their counter's mean; misses come first.
std::vector<Span> worstSpans(const StreamView<Span> &spans)
{
    const auto aggregateAll = [&](auto &sink, Summary::Section section) {
        spans.walk(
            TimeRange::always(), [](const Extent &) { return true; }, {section},
            [&](const Summary &summary, const BlockIndex::Step &) { sink.add(summary); },
            [](std::span<const Span>, std::uint64_t) {});
    };
    Accumulator accumulator;
    aggregateAll(accumulator, Summary::CounterTotals);
    NotableSpans notable(accumulator);
    aggregateAll(notable, Summary::Notable);
    std::vector<Span> worst = notable.spans();
    std::ranges::sort(worst, std::greater(), [&](const Span &span) {
        const Totals &totals = accumulator[span.counter].totals;
        return std::pair(span.missed, span.elapsed.count * static_cast<double>(totals.calls) / (totals.sum.count + 1));
    });
    worst.resize(std::min(worst.size(), maxKeptMoments));
    return worst;
}

void keepWorstMoments(Recording &recording)
{
    const Stream<Span> stream = recording.streams().spans.snapshot();
    std::vector<Span> candidates = *recording.streams().pinnedSpans;
    for (const BlockId block : recording.streams().spans.oldestGroup(0)) {
        std::ranges::copy(*stream.items(block), std::back_inserter(candidates));
    }
    std::vector<bool> keep(candidates.size());
    for (const Span &worst : worstSpans({stream, recording.streams().spans.count()})) {
        const TimeRange around = surroundingsOf(worst);
        std::vector<std::size_t> near;
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            if (candidates[index].end >= around.from && candidates[index].start <= around.to) {
                near.push_back(index);
            }
        }
        std::ranges::stable_sort(near, std::greater(), [&](std::size_t index) { return candidates[index].elapsed; });
        for (const std::size_t index : std::span(near).first(std::min(near.size(), maxSpansPerMoment))) {
            keep[index] = true;
        }
    }
    std::vector<Span> kept;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        if (keep[index]) {
            kept.push_back(candidates[index]);
        }
    }
    if (kept != *recording.streams().pinnedSpans) {
        recording.streams().pinnedSpans = std::make_shared<const std::vector<Span>>(std::move(kept));
    }
}

struct TrimCandidate {
    double bytes = 0;
    std::function<void()> trim;
};

template <typename Item>
void considerTrimming(Recording &recording, StreamWriter<Item> &stream, TrimCandidate &largest)
{
    const std::vector<std::uint64_t> bytes = stream.trimmableBytes();
    for (std::size_t level = 0; level < bytes.size(); ++level) {
        if (static_cast<double>(bytes[level]) > largest.bytes) {
            largest = {static_cast<double>(bytes[level]), [&, level] {
                           if (std::is_same_v<Item, Span> && level == 0) {
                               keepWorstMoments(recording);
                           }
                           stream.trim(level);
                       }};
        }
    }
}

} // namespace

void trimToSize(Recording &recording, std::uint64_t maxBytes)
{
    // The rest is for the blocks written before the next call, and for the tails that each commit rewrites.
    const std::uint64_t target = maxBytes - maxBytes / 16 - (1 << 20);
    while (recording.file().usedBytes() > target) {
        TrimCandidate largest;
        recording.streams().forEach([&](auto &stream) { considerTrimming(recording, stream, largest); });
        if (!largest.trim) {
            recording.note({record::Note::Kind::SizeLimitPassed});
            return;
        }
        largest.trim();
    }
}

} // namespace cyclesight
