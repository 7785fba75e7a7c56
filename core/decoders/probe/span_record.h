#pragma once

#include "decoders/probe/field_reader.h"

/// The record that carries single spans, in each version of the protocol.
namespace cyclesight::wire {

/// 36 years at 1 GHz. The session adds a boot's offset to a moment, and the sum must not overflow.
inline constexpr record::Ticks latestMoment = record::Ticks{1} << 60;

void readSpans(FieldReader &fields, record::Ticks sentAt, Records &out);
void readVersion1Spans(FieldReader &fields, record::Ticks sentAt, Records &out);

/// For the place of an open span, and in version 1 of any span.
record::Key contextOfPlace(std::uint64_t place);
std::uint8_t depthOfPlace(std::uint64_t place);

} // namespace cyclesight::wire
