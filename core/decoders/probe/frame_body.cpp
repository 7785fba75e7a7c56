#include "decoders/probe/frame_body.h"

#include "decoders/probe/field_reader.h"

#include <perf_wire.h>

#include <algorithm>
#include <bit>

namespace cyclesight::wire {
namespace {

using record::Key;
using record::Ticks;

/// 36 years at 1 GHz. The session adds a boot's offset to a moment, and the sum must not overflow.
constexpr Ticks latestMoment = Ticks{1} << 60;

/// The main loop is 0 on the wire, which becomes mainContext.
Key contextOf(std::uint64_t place)
{
    return Key{static_cast<std::uint32_t>(place >> PERF_PLACE_CONTEXT_SHIFT & 0xFFFF) - 1};
}

void readSpans(FieldReader &fields, Ticks sentAt, Records &out)
{
    record::Span span{.end = sentAt};
    std::uint64_t place = 0;
    while (!fields.atEnd() && fields.valid()) {
        const std::uint64_t head = fields.numberUpTo(0xFFFF << PERF_SPAN_KEY_SHIFT | 3);
        place &= ~std::uint64_t{PERF_PLACE_BACKWARD | PERF_PLACE_FOREIGN | PERF_PLACE_AFTER_GAP};
        place ^= (head & PERF_SPAN_NEW_PLACE) != 0 ? fields.number() : 0;
        const bool hasChildren = (head & PERF_SPAN_HAS_INNER) != 0;
        const Ticks distance = fields.ticks();
        span.key = Key{static_cast<std::uint32_t>(head >> PERF_SPAN_KEY_SHIFT)};
        span.context = contextOf(place);
        span.depth = place & PERF_PLACE_DEPTH;
        span.elapsed = fields.ticks();
        span.end += ((place & PERF_PLACE_BACKWARD) != 0 ? ~distance : distance) + (hasChildren ? 0 : span.elapsed);
        span.self = span.elapsed - (hasChildren ? fields.ticks() : 0);
        span.net = span.elapsed - ((place & PERF_PLACE_FOREIGN) != 0 ? fields.ticks() : 0);
        span.recursive = (place & PERF_PLACE_RECURSIVE) != 0;
        span.afterGap = (place & PERF_PLACE_AFTER_GAP) != 0;
        span.captured = (place & PERF_PLACE_CAPTURED) != 0;
        // A clock that went backwards, or a wrap that no PERF_Tick saw, makes such a span. It alone is left out.
        if (span.self <= span.elapsed && span.net <= span.elapsed && span.elapsed <= span.end &&
            span.end <= latestMoment) {
            out.emplace_back(span);
        }
    }
}

void readStatus(FieldReader &fields, Records &out)
{
    record::DeviceInfo deviceInfo;
    record::Health health;
    deviceInfo.clockHz = fields.number();
    fields.require(deviceInfo.clockHz != 0);
    deviceInfo.costPerSpan = fields.number();
    health.clockStuck = fields.number() != 0;
    health.clockRestarts = fields.number();
    health.resets = fields.number();
    const std::uint64_t clock = fields.number();
    deviceInfo.clock = clock <= PERF_CLOCK_MCYCLE ? static_cast<record::ClockKind>(clock) : record::ClockKind::User;
    deviceInfo.maxCounters = static_cast<std::uint32_t>(fields.number());
    const std::uint64_t flags = fields.number();
    deviceInfo.sendsSpans = (flags & PERF_STATUS_SPANS) != 0;
    deviceInfo.takesCommands = (flags & PERF_STATUS_COMMANDS) != 0;
    health.textDropped = fields.number();
    health.eventsDropped = fields.number();
    health.pollTime = fields.number();
    out.emplace_back(deviceInfo);
    out.emplace_back(health);
}

record::Report readReport(FieldReader &fields)
{
    record::Report report;
    report.key = fields.key();
    report.calls = fields.number();
    report.sum = fields.number();
    for (Ticks *const part : {&report.self, &report.total, &report.net}) {
        *part = report.sum - std::min(fields.number(), report.sum);
    }
    report.min = fields.number();
    report.max = fields.number();
    report.recentMin = fields.number();
    report.recentMax = fields.number();
    report.misses = fields.number();
    report.budget = fields.number();
    report.enabled = fields.number() == 0;
    // The board's extremes do not yet cover the recent calls.
    report.max = std::max(report.max, report.recentMax);
    report.min =
        std::min({report.min, report.recentMin <= report.recentMax ? report.recentMin : report.min, report.max});
    report.recentMin = std::min(report.recentMin, report.recentMax);
    return report;
}

void readValue(FieldReader &fields, Records &out)
{
    record::Value value{.key = fields.key(), .at = fields.number()};
    const std::uint64_t form = fields.number();
    if (form == PERF_VALUE_INTEGER) {
        const std::uint64_t bits = fields.number();
        value.number = static_cast<double>(static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1))));
    } else if (form == PERF_VALUE_FLOAT) {
        value.number = std::bit_cast<float>(static_cast<std::uint32_t>(fields.number()));
    } else if (form == PERF_VALUE_DOUBLE) {
        value.number = std::bit_cast<double>(fields.number());
    } else {
        // An unknown form need not have a number here. Failing to read one would discard the whole frame.
        return;
    }
    out.emplace_back(value);
}

record::Log readLog(FieldReader &fields)
{
    const auto format = static_cast<std::uint32_t>(fields.number());
    record::Log log{.at = fields.number(), .format = format};
    while (!fields.atEnd()) {
        log.arguments.push_back(static_cast<std::uint32_t>(fields.number()));
    }
    return log;
}

record::EventCounts readEventCounts(FieldReader &fields)
{
    record::EventCounts counts{.key = fields.key(), .calls = fields.number()};
    for (std::uint64_t &sum : counts.sums) {
        sum = fields.number();
    }
    return counts;
}

/// Record types that a later probe adds are skipped, as are fields after the known ones.
void readRecord(std::uint8_t type, FieldReader &fields, Ticks sentAt, Records &out)
{
    switch (type) {
    case PERF_RECORD_SPANS:
        readSpans(fields, sentAt, out);
        break;
    case PERF_RECORD_STATUS:
        readStatus(fields, out);
        break;
    case PERF_RECORD_NAME: {
        const Key key = fields.key();
        // The name of an unknown kind is passed on too. Otherwise the session would wait for it, and hold up all spans.
        const std::uint64_t kind = fields.number();
        out.emplace_back(record::Name{
            key, kind <= PERF_KIND_VALUE ? static_cast<CounterKind>(kind) : CounterKind::Unknown, fields.rest()});
        break;
    }
    case PERF_RECORD_REPORT:
        out.emplace_back(readReport(fields));
        break;
    case PERF_RECORD_FAULT:
        if (const std::uint64_t kind = fields.number(); kind < PERF_FAULT_KINDS) {
            out.emplace_back(record::Fault{static_cast<record::FaultKind>(kind), fields.number(), fields.rest()});
        }
        break;
    case PERF_RECORD_OPEN_SPAN: {
        const Key key = fields.key();
        const std::uint64_t place = fields.number();
        out.emplace_back(record::OpenSpan{.key = key,
                                          .start = fields.number(),
                                          .context = contextOf(place),
                                          .depth = static_cast<std::uint8_t>(place & PERF_PLACE_DEPTH)});
        break;
    }
    case PERF_RECORD_VALUE:
        readValue(fields, out);
        break;
    case PERF_RECORD_LOG:
        out.emplace_back(readLog(fields));
        break;
    case PERF_RECORD_BUILD_MARK:
        out.emplace_back(record::BuildMark{fields.number()});
        break;
    case PERF_RECORD_TASK_STATE:
        out.emplace_back(record::TaskState{fields.key(), fields.number() != 0,
                                           static_cast<std::int64_t>(fields.numberUpTo(1ULL << 32)) - 1});
        break;
    case PERF_RECORD_HEAP:
        out.emplace_back(record::Heap{fields.number(), fields.number(), fields.number()});
        break;
    case PERF_RECORD_EVENT_COUNTS:
        out.emplace_back(readEventCounts(fields));
        break;
    default:
        break;
    }
}

/// For a frame that was sent at the moment of the boot. If calls were made by then, the clock has never moved, which
/// the board itself notices only after many polls.
void noteDeadClock(std::span<Record> frame)
{
    const bool called = std::ranges::any_of(frame, [](const Record &record) {
        const auto *const report = std::get_if<record::Report>(&record);
        return report != nullptr && report->calls != 0;
    });
    for (Record &record : frame) {
        if (auto *const health = std::get_if<record::Health>(&record); health != nullptr && called) {
            health->clockStuck = true;
        }
    }
}

} // namespace

std::optional<std::uint32_t> readBody(Bytes body, Records &out)
{
    const std::size_t before = out.size();
    FieldReader frame(body.subspan(1));
    const std::uint32_t low = frame.byte();
    const std::uint32_t header = std::uint32_t{frame.byte()} << 8 | low;
    const Ticks sentAt = frame.numberUpTo(latestMoment);
    out.emplace_back(record::Frame{.core = static_cast<std::uint8_t>(header & PERF_HEADER_CORE),
                                   .first = (header & PERF_HEADER_FIRST) != 0,
                                   .sentAt = sentAt});
    while (!frame.atEnd() && frame.valid()) {
        const std::uint8_t type = frame.byte();
        FieldReader fields(frame.take(frame.byte()));
        readRecord(type, fields, sentAt, out);
        frame.require(fields.valid());
    }
    if (!frame.valid()) {
        out.resize(before);
        return std::nullopt;
    }
    if (sentAt == 0) {
        noteDeadClock(std::span(out).subspan(before));
    }
    return header >> PERF_HEADER_SEQUENCE_SHIFT;
}

} // namespace cyclesight::wire
