#pragma once

#include "decoders/probe/field_reader.h"

namespace cyclesight::wire {

/// Reads the records of kernels, periods and crashes, and skips any other type.
void readKernelRecord(std::uint8_t type, FieldReader &fields, Records &out);

/// `bits` is what a span has for its elapsed time. Unset for a kind from a later probe.
std::optional<record::KernelEvent> kernelEventOf(std::uint32_t bits, std::uint32_t firstTaskKey);

} // namespace cyclesight::wire
