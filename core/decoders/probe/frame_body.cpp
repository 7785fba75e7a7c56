#include "decoders/probe/frame_body.h"

#include "decoders/probe/kernel_records.h"
#include "decoders/probe/span_record.h"

#include <perf_wire.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace cyclesight::wire {
namespace {

using record::Key;
using record::Ticks;

constexpr std::uint8_t firstVersion = 1;
constexpr std::uint32_t sequenceNumbers = 0x10000 >> PERF_HEADER_SEQUENCE_SHIFT;

/// A report's last two fields. Each is 0 until it first applies, and changes whenever it applies again.
struct ReportMarks {
    std::size_t record = 0; ///< The report's index in the output.
    std::uint64_t doubtful = 0;
    std::uint64_t incomplete = 0;
};

/// A frame as it is read, with what makes sense only together with earlier frames.
struct FrameContent {
    Records &out;
    bool isVersion1 = false;
    Ticks sentAt = 0;
    std::vector<ReportMarks> marks{};
    std::vector<Key> unchanged{};
    std::vector<SampleCounts> sampleCounts{};
};

void readStatus(FieldReader &fields, FrameContent &frame)
{
    std::array<std::uint64_t, PERF_STATUS_FIELDS> numbers{};
    const std::uint64_t hertz = fields.number();
    for (std::uint64_t &number :
         std::span(numbers).first(frame.isVersion1 ? std::size_t{PERF_STATUS_CLOCK_BITS_MISSING} : numbers.size())) {
        number = fields.number();
    }
    fields.require(hertz != 0);
    const auto has = [&numbers](std::uint64_t flag) { return (numbers[PERF_STATUS_FLAGS] & flag) != 0; };
    const std::uint64_t clock = numbers[PERF_STATUS_CLOCK_KIND];

    record::DeviceInfo deviceInfo;
    deviceInfo.clockHz = hertz;
    deviceInfo.costPerSpan = numbers[PERF_STATUS_COST_PER_SPAN];
    deviceInfo.clock = clock <= PERF_CLOCK_MCYCLE ? static_cast<record::ClockKind>(clock) : record::ClockKind::User;
    deviceInfo.maxCounters = static_cast<std::uint32_t>(numbers[PERF_STATUS_MAX_COUNTERS]);
    deviceInfo.sendsSpans = has(PERF_FLAG_SPANS);
    deviceInfo.takesCommands = has(PERF_FLAG_COMMANDS);
    deviceInfo.followsInit = has(PERF_FLAG_FOLLOWS_INIT);
    deviceInfo.clockBits = static_cast<std::uint8_t>(32 - numbers[PERF_STATUS_CLOCK_BITS_MISSING] % 32);
    frame.out.emplace_back(deviceInfo);

    record::Health health;
    health.clockStuck = numbers[PERF_STATUS_CLOCK_STUCK] != 0;
    health.clockRestarts = numbers[PERF_STATUS_CLOCK_RESTARTS];
    health.resets = numbers[PERF_STATUS_RESETS];
    health.textDropped = numbers[PERF_STATUS_TEXT_DROPPED];
    health.eventsDropped = numbers[PERF_STATUS_EVENTS_DROPPED];
    health.clockStepsBack = numbers[PERF_STATUS_CLOCK_STEPS_BACK];
    health.clockJumps = numbers[PERF_STATUS_CLOCK_JUMPS];
    health.lateTicks = numbers[PERF_STATUS_LATE_TICKS];
    health.tickMissing = has(PERF_FLAG_TICK_MISSING);
    health.callsLostAtInit = has(PERF_FLAG_CALLS_LOST_AT_INIT);
    health.budgetRefused = has(PERF_FLAG_BUDGET_REFUSED);
    if (frame.isVersion1) {
        health.pollTime = fields.number();
    } else {
        health.readingBeforeStep = static_cast<std::uint32_t>(fields.numberOrZero());
        health.pollTime = fields.numberOrZero();
        health.pollTimeInCode = std::min(fields.numberOrZero(), health.pollTime);
    }
    frame.out.emplace_back(health);
}

std::optional<record::DurationBuckets> readBuckets(FieldReader &fields)
{
    static_assert(record::DurationBuckets::size == PERF_BUCKETS);
    constexpr std::uint64_t largestShift = 31;
    const std::uint64_t used = fields.numberUpTo(PERF_BUCKETS);
    if (used == 0 || !fields.valid()) {
        return std::nullopt;
    }
    const std::uint64_t first = fields.numberUpTo(PERF_BUCKETS - used);
    record::DurationBuckets buckets{.shift = static_cast<std::uint8_t>(fields.numberUpTo(largestShift))};
    for (std::size_t index = first; fields.valid() && index < first + used; ++index) {
        const std::uint8_t low = fields.byte();
        buckets.counts[PERF_BUCKETS - 1 - index] = static_cast<std::uint16_t>(fields.byte() << 8 | low);
    }
    return buckets;
}

void readReport(FieldReader &fields, FrameContent &frame)
{
    static constexpr std::array version1Order{PERF_REPORT_CALLS,       PERF_REPORT_SUM,        PERF_REPORT_NOT_SELF,
                                              PERF_REPORT_RECURSIVE,   PERF_REPORT_NOT_NET,    PERF_REPORT_EARLIER_MIN,
                                              PERF_REPORT_EARLIER_MAX, PERF_REPORT_RECENT_MIN, PERF_REPORT_RECENT_MAX,
                                              PERF_REPORT_MISSES,      PERF_REPORT_BUDGET};
    record::Report report{.key = fields.key()};
    std::array<std::uint64_t, PERF_REPORT_FIELDS> numbers{};
    if (frame.isVersion1) {
        for (const auto field : version1Order) {
            numbers[field] = fields.number();
        }
        report.enabled = fields.number() == 0;
    } else {
        report.buckets = readBuckets(fields);
        for (std::uint64_t &number : numbers) {
            number = fields.numberOrZero();
        }
        frame.marks.push_back({frame.out.size(), fields.byteOrZero(), fields.byteOrZero()});
        report.enabled = fields.byteOrZero() == 0;
    }
    const auto sumLess = [&numbers](std::size_t part) {
        return numbers[PERF_REPORT_SUM] - std::min(numbers[part], numbers[PERF_REPORT_SUM]);
    };
    report.calls = numbers[PERF_REPORT_CALLS];
    report.sum = numbers[PERF_REPORT_SUM];
    report.self = sumLess(PERF_REPORT_NOT_SELF);
    report.total = sumLess(PERF_REPORT_RECURSIVE);
    report.net = sumLess(PERF_REPORT_NOT_NET);
    report.misses = numbers[PERF_REPORT_MISSES];
    report.budget = numbers[PERF_REPORT_BUDGET];

    const Ticks earlierMin = numbers[PERF_REPORT_EARLIER_MIN];
    const Ticks recentMin = numbers[PERF_REPORT_RECENT_MIN];
    report.recentMax = numbers[PERF_REPORT_RECENT_MAX];
    report.recentMin = std::min(recentMin, report.recentMax);
    report.max = std::max(numbers[PERF_REPORT_EARLIER_MAX], report.recentMax);
    report.min = std::min({earlierMin, recentMin <= report.recentMax ? recentMin : earlierMin, report.max});
    frame.out.emplace_back(report);
}

void readUnchanged(FieldReader &fields, FrameContent &frame)
{
    const auto first = static_cast<std::uint32_t>(fields.key());
    const std::uint64_t count = fields.numberUpTo(PERF_MAX_UNCHANGED);
    for (std::uint32_t index = 0; fields.valid() && index < count; ++index) {
        frame.unchanged.push_back(Key{first + index});
    }
}

/// In version 1 a text or a list runs to the end of its record. Later ones start with their length.
std::string readText(FieldReader &fields, const FrameContent &frame)
{
    return fields.text(frame.isVersion1 ? fields.left() : fields.byte());
}

record::OpenSpan readOpenSpan(FieldReader &fields, const FrameContent &frame)
{
    record::OpenSpan span{.key = fields.key()};
    const std::uint64_t place = fields.number();
    span.context = contextOfPlace(place);
    span.depth = depthOfPlace(place);
    span.start = fields.number();
    if (!frame.isVersion1) {
        // It may have begun before the boot, or just after the frame's time.
        constexpr Ticks wrap = Ticks{1} << PERF_OPEN_START_BITS;
        const Ticks age = (frame.sentAt - span.start) % wrap;
        span.start = frame.sentAt - (age > wrap - UINT32_MAX ? 0 : std::min(age, frame.sentAt));
    }
    return span;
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

record::Log readLog(FieldReader &fields, const FrameContent &frame)
{
    const auto format = static_cast<std::uint32_t>(fields.number());
    record::Log log{.at = fields.number(), .format = format};
    const std::size_t count = frame.isVersion1 ? 0 : fields.byte();
    while (frame.isVersion1 ? !fields.atEnd() : log.arguments.size() < count) {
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
void readRecord(std::uint8_t type, FieldReader &fields, FrameContent &frame)
{
    Records &out = frame.out;
    switch (type) {
    case PERF_RECORD_SPANS:
        (frame.isVersion1 ? readVersion1Spans : readSpans)(fields, frame.sentAt, out);
        break;
    case PERF_RECORD_SAMPLES:
        frame.sampleCounts.push_back(readSamples(fields, frame.sentAt, out));
        break;
    case PERF_RECORD_STATUS:
        readStatus(fields, frame);
        break;
    case PERF_RECORD_NAME: {
        const Key key = fields.key();
        // The name of an unknown kind is passed on too. Otherwise the session would wait for it, and hold up all spans.
        const std::uint64_t kind = fields.number();
        out.emplace_back(record::Name{key,
                                      kind <= PERF_KIND_VALUE ? static_cast<CounterKind>(kind) : CounterKind::Unknown,
                                      readText(fields, frame)});
        break;
    }
    case PERF_RECORD_REPORT:
        readReport(fields, frame);
        break;
    case PERF_RECORD_UNCHANGED:
        readUnchanged(fields, frame);
        break;
    case PERF_RECORD_FAULT:
        if (const std::uint64_t kind = fields.number(); kind <= PERF_FAULT_OVERRUN) {
            out.emplace_back(
                record::Fault{static_cast<record::FaultKind>(kind), fields.number(), readText(fields, frame)});
        }
        break;
    case PERF_RECORD_OPEN_SPAN:
        out.emplace_back(readOpenSpan(fields, frame));
        break;
    case PERF_RECORD_VALUE:
        readValue(fields, out);
        break;
    case PERF_RECORD_LOG:
        out.emplace_back(readLog(fields, frame));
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
        readKernelRecord(type, fields, out);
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

bool isKnownVersion(std::uint8_t version)
{
    return version >= firstVersion && version <= PERF_WIRE_VERSION;
}

BodyReader::Core &BodyReader::followSequence(record::Frame &frame, std::uint32_t sequence)
{
    Core &core = m_cores[frame.core];
    if (core.sequence && !frame.first && frame.sentAt >= core.sentAt) {
        frame.missed = (sequence - *core.sequence - 1) % sequenceNumbers;
    } else {
        core.reports.clear();
        core.lostSamples = {};
    }
    core.losses += frame.missed;
    core.sequence = sequence;
    core.sentAt = frame.sentAt;
    return core;
}

bool BodyReader::read(Bytes body, Records &out)
{
    const std::size_t before = out.size();
    FieldReader records(body.subspan(1));
    const std::uint32_t low = records.byte();
    const std::uint32_t header = std::uint32_t{records.byte()} << 8 | low;
    FrameContent frame{.out = out, .isVersion1 = body[0] == firstVersion, .sentAt = records.numberUpTo(latestMoment)};
    out.emplace_back(record::Frame{.core = static_cast<std::uint8_t>(header & PERF_HEADER_CORE),
                                   .first = (header & PERF_HEADER_FIRST) != 0,
                                   .sentAt = frame.sentAt});
    while (!records.atEnd() && records.valid()) {
        const std::uint8_t type = records.byte();
        FieldReader fields(records.take(records.byte()));
        readRecord(type, fields, frame);
        records.require(fields.valid());
    }
    if (!records.valid()) {
        out.resize(before);
        return false;
    }

    Core &core = followSequence(std::get<record::Frame>(out[before]), header >> PERF_HEADER_SEQUENCE_SHIFT);
    for (const ReportMarks &marks : frame.marks) {
        auto &report = std::get<record::Report>(out[marks.record]);
        LastReport &last = core.reports[report.key];
        report.doubtful = marks.doubtful != 0;
        report.newlyDoubtful = marks.doubtful != last.doubtfulMark;
        report.incomplete = marks.incomplete != 0;
        report.newlyIncomplete = marks.incomplete != last.incompleteMark;
        last = {report, marks.doubtful, marks.incomplete, core.losses};
        last.report.recentMin = last.report.recentMax = 0;
        last.report.newlyDoubtful = last.report.newlyIncomplete = false;
    }
    for (const Key key : frame.unchanged) {
        if (const auto last = core.reports.find(key);
            last != core.reports.end() && last->second.losses == core.losses) {
            out.emplace_back(last->second.report);
        }
    }
    for (const SampleCounts &counts : frame.sampleCounts) {
        out.emplace_back(record::Sampling{SamplingMethod::Timer, core.lostSamples.add(counts)});
    }
    if (frame.sentAt == 0) {
        noteDeadClock(std::span(out).subspan(before));
    }
    return true;
}

} // namespace cyclesight::wire
