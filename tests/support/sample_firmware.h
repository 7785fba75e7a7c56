#pragma once

#include "support/scripted_board.h"

#include <QByteArray>

/// A small control loop for the scripted board, whose figures are known by heart. An iteration takes a millisecond:
/// `loop` 450 µs, which holds `motor/fir` 300 µs and `motor/pid` 100 µs, and then the two names below, 10 and 20 µs.
namespace cyclesight::test {

inline constexpr std::uint32_t sampleHertz = 10'000'000;
inline constexpr const char *formulaName = "=1+1";
inline constexpr const char *markupName = "Queue<int>::push & \"x\"";

/// Runs the loop, flushes, and returns what the link carried. The board must run at `sampleHertz`.
QByteArray runSampleLoop(ScriptedBoard &board, int iterations);

/// The wire of a board that boots, prints "ready" and runs the loop.
QByteArray sampleCapture(int iterations);

QByteArray bytesOf(const std::vector<std::uint8_t> &bytes);

} // namespace cyclesight::test
