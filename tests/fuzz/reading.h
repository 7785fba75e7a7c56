#pragma once

#include "fuzz/fuzzer.h"
#include "store/read/session.h"

#include <QByteArrayList>

/// What the fuzzers of the host's readers share.
namespace cyclesight::fuzz {

std::vector<Input> inputsOf(const QByteArrayList &texts);

/// The input in a few pieces, whose ends move with its size.
QByteArrayList piecesOf(std::span<const std::uint8_t> input);

/// Requires figures that can be true.
void examine(const Session &session);

} // namespace cyclesight::fuzz
