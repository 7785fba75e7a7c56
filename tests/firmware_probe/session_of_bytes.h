#pragma once

#include "store/write/session_builder.h"
#include "support/received.h"

namespace cyclesight::test {

/// The session that some bytes of the wire make.
inline Session sessionOfBytes(std::span<const std::uint8_t> bytes, const std::filesystem::path &file = {})
{
    SessionBuilder builder(file, "test");
    builder.add(Received(bytes).records(), std::nullopt);
    return builder.finish();
}

} // namespace cyclesight::test
