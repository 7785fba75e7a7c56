#include "decoders/probe/span_record.h"

#include "decoders/probe/kernel_records.h"

#include <perf_wire.h>

#include <algorithm>
#include <array>
#include <utility>

namespace cyclesight::wire {
namespace {

constexpr std::uint64_t deepestSpan = 0x7F;

namespace version1 {
constexpr std::uint64_t headNewPlace = 1;
constexpr std::uint64_t headHasChildren = 2;
constexpr int headKeyShift = 2;
constexpr std::uint64_t placeBackward = 0x80;
constexpr std::uint64_t placePreempted = 0x100;
constexpr std::uint64_t placeRecursive = 0x200;
constexpr std::uint64_t placeAfterGap = 0x400;
constexpr std::uint64_t placeCaptured = 0x800;
} // namespace version1

/// A fault of the clock can make a span that contradicts itself, and a span may have begun before its boot.
/// Such a span alone is left out.
bool appendIfPossible(const record::Span &span, Records &out)
{
    const bool possible =
        span.self <= span.elapsed && span.net <= span.elapsed && span.elapsed <= span.end && span.end <= latestMoment;
    if (possible) {
        out.emplace_back(span);
    }
    return possible;
}

record::Key contextOf(std::uint64_t id)
{
    return record::Key{static_cast<std::uint32_t>(id & 0xFFFF) - 1};
}

} // namespace

record::Key contextOfPlace(std::uint64_t place)
{
    return contextOf(place >> PERF_OPEN_CONTEXT_SHIFT);
}

std::uint8_t depthOfPlace(std::uint64_t place)
{
    return place & deepestSpan;
}

void readSpans(FieldReader &fields, record::Ticks sentAt, Records &out)
{
    const std::uint64_t firstTaskKey = fields.number();
    const std::uint8_t recordFlags = fields.byte();
    const std::uint8_t slotSize = fields.byte();
    fields.require(slotSize != 0);
    const record::Ticks anchor = sentAt - fields.number();
    const int idBits = (recordFlags & PERF_SPANS_WIDE_IDS) != 0 ? 16 : 8;
    const auto lowTicks = [&fields] { return static_cast<std::uint32_t>(fields.ticks()); };

    record::Span span{.captured = (recordFlags & PERF_SPANS_CAPTURED) != 0,
                      .afterGap = (recordFlags & PERF_SPANS_AFTER_GAP) != 0};
    std::uint64_t lastPlace = 0;
    std::uint32_t age = 0; // From the span's end to the anchor.
    while (!fields.atEnd() && fields.valid()) {
        const std::uint64_t head = fields.number();
        const std::uint64_t form = head & PERF_FORM_NEW_PLACE;
        const std::uint64_t number = head >> PERF_FORM_BITS;
        if (form == PERF_FORM_NEW_PLACE) {
            lastPlace ^= number;
            continue;
        }
        fields.require(number <= 0xFFFF);
        const std::uint64_t place = form == PERF_FORM_OWN_CONTEXT ? (number + 1) << PERF_OFFSET_BITS : lastPlace;
        const std::uint64_t flags = form == PERF_FORM_OWN_CONTEXT ? 0 : place >> (PERF_OFFSET_BITS + idBits);

        // Pairs: distance and elapsed time; time that is not self and preempted time; then the upper halves.
        std::array<std::uint32_t, 8> times{};
        const std::size_t count = form != PERF_FORM_FULL ? 2 : (flags & PERF_PLACE_LONG) != 0 ? 8 : 4;
        for (std::size_t index = 0; index < count; index += 2) {
            if (index != 0 && fields.atEnd()) {
                // The board's ring was overwritten in the middle of this span.
                return;
            }
            times[index] = lowTicks();
            times[index + 1] = lowTicks();
        }
        const auto whole = [&times](std::size_t low, std::size_t high) {
            return record::Ticks{times[high]} << 32 | times[low];
        };
        age -= times[0] + (form == PERF_FORM_PLAIN ? times[1] : 0);
        if (number + 2 == 1U << idBits) {
            std::optional<record::KernelEvent> event =
                kernelEventOf(times[1], static_cast<std::uint16_t>(firstTaskKey));
            if (event && anchor - age <= latestMoment) {
                event->at = anchor - age;
                event->lateBy = whole(2, 3) % latestMoment;
                event->captured = span.captured;
                event->afterGap = std::exchange(span.afterGap, false);
                out.emplace_back(*event);
            }
            continue;
        }
        span.key = record::Key{static_cast<std::uint32_t>(number)};
        span.context = contextOf(place >> PERF_OFFSET_BITS & ((1U << idBits) - 1));
        span.depth = place % (1 << PERF_OFFSET_BITS) / std::max<std::uint8_t>(slotSize, 1) & deepestSpan;
        span.end = anchor - age;
        span.elapsed = whole(1, 6);
        span.self = number >= firstTaskKey ? 0 : span.elapsed - whole(2, 4);
        span.net = span.elapsed - whole(3, 5);
        span.recursive = (flags & PERF_PLACE_RECURSIVE) != 0;
        span.doubtful = (flags & PERF_PLACE_DOUBTFUL) != 0;
        if (span.doubtful) {
            span.self = span.self <= span.elapsed ? span.self : 0;
            span.net = span.net <= span.elapsed ? span.net : 0;
        }
        span.afterGap = !appendIfPossible(span, out);
    }
}

void readVersion1Spans(FieldReader &fields, record::Ticks sentAt, Records &out)
{
    using namespace version1;
    record::Span span{.end = sentAt};
    std::uint64_t place = 0;
    while (!fields.atEnd() && fields.valid()) {
        const std::uint64_t head = fields.numberUpTo(0xFFFF << headKeyShift | headNewPlace | headHasChildren);
        place &= ~(placeBackward | placePreempted | placeAfterGap);
        place ^= (head & headNewPlace) != 0 ? fields.number() : 0;
        const bool hasChildren = (head & headHasChildren) != 0;
        const record::Ticks distance = fields.ticks();
        span.key = record::Key{static_cast<std::uint32_t>(head >> headKeyShift)};
        span.context = contextOfPlace(place);
        span.depth = depthOfPlace(place);
        span.elapsed = fields.ticks();
        span.end += ((place & placeBackward) != 0 ? ~distance : distance) + (hasChildren ? 0 : span.elapsed);
        span.self = span.elapsed - (hasChildren ? fields.ticks() : 0);
        span.net = span.elapsed - ((place & placePreempted) != 0 ? fields.ticks() : 0);
        span.recursive = (place & placeRecursive) != 0;
        span.afterGap = (place & placeAfterGap) != 0;
        span.captured = (place & placeCaptured) != 0;
        appendIfPossible(span, out);
    }
}

} // namespace cyclesight::wire
