#pragma once

#include "decoders/decoder.h"
#include "fuzz/fuzzer.h"
#include "store/read/session.h"

#include <QByteArrayList>

/// What the fuzzers of the host's decoders share.
namespace cyclesight::fuzz {

std::vector<Input> inputsOf(const QByteArrayList &texts);

/// The input in a few pieces, whose ends move with its size.
QByteArrayList piecesOf(std::span<const std::uint8_t> input);

inline std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

/// Requires figures that can be true.
void examine(const Session &session);

/// The same, or a refusal, for a file that the format recognises.
void examineFile(const InputFormat &format, std::span<const std::uint8_t> input);

} // namespace cyclesight::fuzz
