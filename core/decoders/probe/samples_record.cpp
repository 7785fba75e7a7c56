#include "decoders/probe/samples_record.h"

#include <perf_wire.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace cyclesight::wire {
namespace {

/// No microcontroller has code here.
constexpr std::uint32_t nominalStackPointer = 0xD000'0000;
constexpr std::uint64_t mostStackWords = 1 << 20;

/// Registers have their DWARF numbers.
struct SampledCpu {
    std::uint32_t wordBytes = 0;
    std::uint32_t stackPointer = 0;
    std::uint32_t framePointer = 0;
    std::uint32_t link = 0;
};

constexpr std::array<SampledCpu, PERF_CPU_OTHER> sampledCpus{
    {{4, 13, 7, 14}, {4, 2, 8, 1}, {8, 2, 8, 1}, {8, 7, 6, 16}, {8, 31, 29, 30}}};

std::uint32_t readLowBytes(FieldReader &fields, int count)
{
    std::uint32_t number = 0;
    for (int index = 0; index < count; ++index) {
        number |= std::uint32_t{fields.byte()} << 8 * index;
    }
    return number;
}

std::uint32_t readStackWord(FieldReader &fields)
{
    return static_cast<std::uint32_t>(fields.numberUpTo(UINT32_MAX));
}

SampledStack readSampledStack(FieldReader &fields, const SampledCpu &cpu, std::uint32_t base)
{
    constexpr unsigned gapMask = (1U << PERF_GAP_BITS) - 1;
    SampledStack stack{.form = SampledStack::Form::Raw, .pc = base + readStackWord(fields)};
    const auto bytesOf = [&cpu](std::uint64_t words) { return static_cast<std::uint32_t>(words * cpu.wordBytes); };
    stack.registers.push_back({cpu.stackPointer, nominalStackPointer});
    if (const std::uint32_t link = readStackWord(fields); link != 0) {
        stack.registers.push_back({cpu.link, base + link - 1});
    }
    if (const std::uint64_t frame = fields.numberUpTo(mostStackWords); frame != 0) {
        stack.registers.push_back({cpu.framePointer, nominalStackPointer + bytesOf(frame - 1)});
    }
    std::uint64_t passed = 0;
    for (unsigned first = fields.byte(); first != PERF_STACK_END && fields.valid(); first = fields.byte()) {
        const unsigned above = first >> PERF_GAP_BITS;
        const bool isShort = (first & gapMask) != 0;
        const std::uint64_t gap = isShort                      ? first & gapMask
                                  : above > PERF_STACK_POINTER ? above - PERF_STACK_POINTER
                                                               : fields.numberUpTo(mostStackWords);
        const std::uint32_t number =
            isShort ? 2 * (readLowBytes(fields, 2) << (8 - PERF_GAP_BITS) | above) : readStackWord(fields);
        fields.require(gap != 0);
        passed += gap;
        const bool isPointer = !isShort && above >= PERF_STACK_POINTER;
        stack.words.push_back(
            {bytesOf(passed - 1), isPointer ? nominalStackPointer + bytesOf(passed + number) : base + number});
    }
    const std::uint64_t end = fields.numberUpTo(mostStackWords);
    stack.bytesSeen = bytesOf(passed + end / 2);
    stack.reachesTop = end % 2 == 1;
    return stack;
}

record::Sample readSample(FieldReader &fields, std::uint64_t cpu, std::uint32_t codeBase, std::uint32_t weight)
{
    record::Sample sample;
    const unsigned flags = fields.byte();
    if (const auto context = static_cast<std::uint32_t>(fields.key()); context != 0) {
        sample.context = record::Key{context - 1};
    }
    sample.openCounters.emplace(flags & PERF_SAMPLE_OPEN_SPANS);
    std::ranges::generate(*sample.openCounters, [&fields] { return fields.key(); });
    if ((flags & PERF_SAMPLE_HAS_EXCEPTION) != 0) {
        sample.exception = static_cast<std::uint16_t>(fields.numberUpTo(UINT16_MAX));
    }
    const std::uint32_t periods = (flags & PERF_SAMPLE_HAS_PERIODS) != 0 ? readStackWord(fields) : 1;
    if ((flags & PERF_SAMPLE_HAS_CODE) != 0) {
        sample.code = static_cast<std::uint16_t>(readLowBytes(fields, 2));
    }
    const bool knownCpu = cpu < sampledCpus.size();
    sample.stack = readSampledStack(fields, sampledCpus[knownCpu ? cpu : 0], codeBase);
    if (!knownCpu) {
        sample.stack = {.pc = sample.stack.pc};
    }

    fields.require(periods != 0);
    sample.periods = static_cast<float>(periods);
    sample.scale = static_cast<float>(std::max(weight, periods)) / std::max(sample.periods, 1.0F);
    return sample;
}

} // namespace

SampleCounts readSamples(FieldReader &fields, record::Ticks sentAt, Records &out)
{
    const std::uint64_t cpu = fields.number();
    const std::uint32_t codeBase = readStackWord(fields);
    SampleCounts counts{.sentBefore = readStackWord(fields), .dropped = readStackWord(fields)};
    std::vector<std::uint8_t> bytes;
    std::uint32_t age = 0;
    for (; fields.valid() && !fields.atEnd(); ++counts.inRecord) {
        age = counts.inRecord == 0 ? readStackWord(fields) : age - readStackWord(fields);
        const std::uint32_t weight = readStackWord(fields);
        const std::size_t shared = fields.byte();
        const Bytes own = fields.take(fields.byte());
        fields.require(shared <= bytes.size());
        bytes.erase(bytes.begin(), bytes.end() - static_cast<std::ptrdiff_t>(std::min(shared, bytes.size())));
        bytes.insert(bytes.begin(), own.begin(), own.end());

        FieldReader sampleFields(bytes);
        record::Sample sample = readSample(sampleFields, cpu, codeBase, weight);
        // A sample that could not read the clock has an estimate, which may lie ahead.
        sample.at = sentAt - std::min<record::Ticks>(age > UINT32_MAX / 4 * 3 ? 0 : age, sentAt);
        out.emplace_back(std::move(sample));
        fields.require(sampleFields.valid());
    }
    return counts;
}

std::uint64_t LostSamples::add(const SampleCounts &counts)
{
    // With nothing sent before, the boot's counts are all new. Otherwise the host has attached late.
    if (m_started || counts.sentBefore == 0) {
        const auto growth = [](std::uint32_t from, std::uint32_t to) { return to - from <= INT32_MAX ? to - from : 0; };
        m_lost += growth(m_last.dropped, counts.dropped);
        m_lost += growth(m_last.sentBefore + m_last.inRecord, counts.sentBefore);
    }
    m_started = true;
    m_last = counts;
    return m_lost;
}

} // namespace cyclesight::wire
