#include "store/write/trimming.h"

#include "model/messages.h"
#include "store/file/session_file.h"
#include "store/summary/notable_spans.h"

namespace cyclesight {
namespace {

constexpr std::size_t maxKeptMoments = 40;
constexpr std::size_t maxSpansPerMoment = 300;

/// The stretch that explains a span: itself, and as much again before and after it.
TimeRange surroundingsOf(const Span &span)
{
    const Seconds margin = std::max(span.end - span.start, Seconds(0.002));
    return {span.start - margin, span.end + margin};
}

/// The session's worst spans so far, by how far they exceed their counter's mean; misses come first.
std::vector<Span> worstSpans(const StreamView<Span> &spans)
{
    const auto aggregateAll = [&](auto &sink) {
        spans.walk(
            TimeRange::always(), [](const Extent &) { return true; },
            [&](const Summary &summary, const BlockIndex::Step &) { sink.add(summary); },
            [](std::span<const Span>, std::uint64_t) {});
    };
    Accumulator accumulator;
    aggregateAll(accumulator);
    NotableSpans notable(accumulator);
    aggregateAll(notable);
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
    const Stream<Span> stream = recording.spans.snapshot();
    std::vector<Span> candidates = *recording.pinnedSpans;
    for (const BlockId block : recording.spans.oldestGroup(0)) {
        std::ranges::copy(*stream.items(block), std::back_inserter(candidates));
    }
    std::vector<bool> keep(candidates.size());
    for (const Span &worst : worstSpans({stream, recording.spans.count()})) {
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
    if (kept != *recording.pinnedSpans) {
        recording.pinnedSpans = std::make_shared<const std::vector<Span>>(std::move(kept));
    }
}

struct Victim {
    double weight = 0;
    std::function<void()> trim;
};

template <typename Item>
void nominate(Recording &recording, StreamWriter<Item> &stream, Victim &victim)
{
    const std::vector<std::uint64_t> bytes = stream.trimmableBytes();
    for (std::size_t level = 0; level < bytes.size(); ++level) {
        if (static_cast<double>(bytes[level]) > victim.weight) {
            victim = {static_cast<double>(bytes[level]), [&, level] {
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
        Victim victim;
        nominate(recording, recording.spans, victim);
        nominate(recording, recording.intervals, victim);
        nominate(recording, recording.readings, victim);
        nominate(recording, recording.lines, victim);
        nominate(recording, recording.statuses, victim);
        if (!victim.trim) {
            recording.note({record::Note::Kind::SizeLimitPassed});
            return;
        }
        victim.trim();
    }
}

} // namespace cyclesight
