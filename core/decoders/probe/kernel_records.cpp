#include "decoders/probe/kernel_records.h"

#include <perf_wire.h>

#include <algorithm>

namespace cyclesight::wire {
namespace {

template <typename Number>
Number readUpTo(FieldReader &fields, Number highest)
{
    return static_cast<Number>(fields.numberUpTo(static_cast<std::uint64_t>(highest)));
}

std::uint32_t readWord(FieldReader &fields)
{
    return readUpTo<std::uint32_t>(fields, UINT32_MAX);
}

record::Ticks readDuration(FieldReader &fields)
{
    return fields.numberUpTo(std::uint64_t{1} << 62);
}

/// The key of an id; mainContext for 0.
record::Key keyOfId(std::uint32_t id)
{
    return record::Key{id - 1};
}

record::KernelTask readKernelTask(FieldReader &fields)
{
    return {.key = fields.key(),
            .phase = readUpTo(fields, TaskPhase::Deleted),
            .reason = readUpTo(fields, WaitReason::Suspended),
            .object = readUpTo(fields, record::ObjectNumber{UINT8_MAX}),
            .inPhase = readDuration(fields),
            .priority = readUpTo<std::uint16_t>(fields, UINT16_MAX),
            .basePriority = readUpTo<std::uint16_t>(fields, UINT16_MAX),
            .stackBytes = readWord(fields),
            .inheritances = readWord(fields),
            .ready = readDuration(fields),
            .readyMax = readDuration(fields),
            .blocked = readDuration(fields)};
}

record::KernelObject readKernelObject(FieldReader &fields)
{
    return {.number = readUpTo(fields, record::ObjectNumber{UINT8_MAX}),
            .kind = readUpTo(fields, ObjectKind::EventGroup),
            .isLock = fields.number() != 0,
            .name = fields.text(fields.byte()),
            .capacity = readWord(fields),
            .peak = readWord(fields),
            .uses = readWord(fields),
            .contended = readWord(fields),
            .failures = readWord(fields),
            .inversions = readWord(fields),
            .holder = keyOfId(readUpTo<std::uint16_t>(fields, UINT16_MAX)),
            .heldFor = readDuration(fields),
            .holdMax = readDuration(fields),
            .waitMax = readDuration(fields)};
}

record::Period readPeriod(FieldReader &fields)
{
    return {.key = fields.key(),
            .nominal = readWord(fields),
            .tolerance = readWord(fields),
            .periods = fields.number(),
            .late = fields.number(),
            .sum = readDuration(fields),
            .min = readDuration(fields),
            .max = readDuration(fields),
            .recentMin = readDuration(fields),
            .recentMax = readDuration(fields),
            .reference = readWord(fields),
            .squares = {fields.number(), readWord(fields)},
            .squaresKnown = fields.number() == 0};
}

record::Crash readCrash(FieldReader &fields)
{
    record::Crash crash{.afterReset = fields.number() != 0, .clockHz = readWord(fields), .at = readDuration(fields)};
    fields.require(crash.clockHz != 0);
    crash.id = static_cast<std::uint32_t>(crash.at);
    CrashSite &site = crash.site;
    const std::uint64_t cpu = fields.number();
    site.cpu = cpu <= PERF_CRASH_ON_RISCV ? static_cast<CrashSite::Cpu>(cpu) : CrashSite::Cpu::Other;
    site.exception = readWord(fields);
    const std::uint64_t known = fields.number();
    for (const auto &[address, flag] : {std::pair{&site.pc, PERF_CRASH_HAS_PC},
                                        {&site.returnAddress, PERF_CRASH_HAS_RETURN_ADDRESS},
                                        {&site.dataAddress, PERF_CRASH_HAS_DATA_ADDRESS}}) {
        const std::uint32_t word = readWord(fields);
        *address = (known & flag) != 0 ? std::optional(word) : std::nullopt;
    }
    site.faultStatus = readWord(fields);
    site.hardFaultStatus = readWord(fields);
    site.caller = fields.number();
    site.context = fields.text(fields.byte());
    return crash;
}

record::CrashSpan readCrashSpan(FieldReader &fields)
{
    return {.piece = fields.byte(),
            .open = fields.number() != 0,
            .kind = readUpTo(fields, CounterKind::Value),
            .startedBefore = readDuration(fields),
            .elapsed = readDuration(fields),
            .name = fields.text(fields.byte()),
            .context = fields.text(fields.byte())};
}

record::Log readCrashLog(FieldReader &fields)
{
    const std::uint8_t piece = fields.byte();
    record::Log log{.at = readDuration(fields), .format = readWord(fields), .crashPiece = piece};
    log.arguments.resize(fields.byte());
    std::ranges::generate(log.arguments, [&fields] { return readWord(fields); });
    return log;
}

} // namespace

void readKernelRecord(std::uint8_t type, FieldReader &fields, Records &out)
{
    switch (type) {
    case PERF_RECORD_KERNEL_TASK:
        out.emplace_back(readKernelTask(fields));
        break;
    case PERF_RECORD_KERNEL_OBJECT:
        out.emplace_back(readKernelObject(fields));
        break;
    case PERF_RECORD_REFUSED_OBJECTS:
        out.emplace_back(record::RefusedObjects{readWord(fields)});
        break;
    case PERF_RECORD_PERIOD:
        out.emplace_back(readPeriod(fields));
        break;
    case PERF_RECORD_CRASH:
        out.emplace_back(readCrash(fields));
        break;
    case PERF_RECORD_CRASH_SPAN:
        out.emplace_back(readCrashSpan(fields));
        break;
    case PERF_RECORD_CRASH_LOG:
        out.emplace_back(readCrashLog(fields));
        break;
    default:
        break;
    }
}

std::optional<record::KernelEvent> kernelEventOf(std::uint32_t bits, std::uint32_t firstTaskKey)
{
    const auto taskKey = [firstTaskKey](std::uint32_t task) { return keyOfId(task != 0 ? firstTaskKey + task : 0); };
    const std::uint32_t kind = bits % (1U << PERF_KERNEL_TASK_SHIFT);
    const std::uint32_t detail = bits >> PERF_KERNEL_DETAIL_SHIFT;
    const record::ObjectNumber object{static_cast<std::uint8_t>(detail)};
    record::KernelEvent event{.kind = static_cast<KernelEventKind>(kind),
                              .task = taskKey(bits % (1U << PERF_KERNEL_DETAIL_SHIFT) >> PERF_KERNEL_TASK_SHIFT)};
    if (kind >= PERF_KERNEL_BLOCKED) {
        event.kind = KernelEventKind::Blocked;
        event.reason = static_cast<WaitReason>(kind - PERF_KERNEL_BLOCKED);
        event.object = object;
        event.other = taskKey(bits >> PERF_KERNEL_HOLDER_SHIFT);
    } else if (kind > PERF_KERNEL_LATE_START) {
        return std::nullopt;
    } else if (kind == PERF_KERNEL_LATE_START) {
        event.task = keyOfId(detail);
    } else if (kind == PERF_KERNEL_WOKEN) {
        event.other = keyOfId(detail);
    } else if (kind == PERF_KERNEL_PRIORITY) {
        event.priority = static_cast<std::uint16_t>(detail);
    } else {
        event.object = object;
    }
    return event;
}

} // namespace cyclesight::wire
