#pragma once

#include "decoders/probe/field_reader.h"
#include "model/records.h"

#include <cstdint>

namespace cyclesight::wire {

/// The board's counts since the boot, modulo 2^32, and the samples in the record that carried them.
struct SampleCounts {
    std::uint32_t sentBefore = 0;
    std::uint32_t dropped = 0;
    std::uint32_t inRecord = 0;
};

/// Appends the samples of one record. The wire has no stack pointer, so all get the same made-up one, and pointers into
/// the stack are moved to match it.
SampleCounts readSamples(FieldReader &fields, record::Ticks sentAt, Records &out);

/// Counts one boot's samples that the board dropped or the link lost, from the first record that arrives.
class LostSamples {
public:
    std::uint64_t add(const SampleCounts &counts);

private:
    bool m_started = false;
    SampleCounts m_last;
    std::uint64_t m_lost = 0;
};

} // namespace cyclesight::wire
