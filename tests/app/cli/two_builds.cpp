#include "two_builds.h"

#include "support/scripted_board.h"

namespace cyclesight::test {

QByteArray Build::wire() const
{
    constexpr std::uint64_t ticksPerMicrosecond = 100;
    ScriptedBoard board(100'000'000);
    if (bytesPerSecond != 0) {
        board.limitLink(bytesPerSecond);
    }
    for (int loop = 0; loop < loops; ++loop) {
        if (reboots && loop == loops / 2) {
            board.reboot();
        }
        const std::uint64_t start = board.now();
        PERF_Start("loop");
        board.span("fir", firMicroseconds * ticksPerMicrosecond);
        board.span("pid", 100 * ticksPerMicrosecond);
        PERF_Stop("loop");
        board.span(extraCounter, 10 * ticksPerMicrosecond);
        board.idle(start + 1000 * ticksPerMicrosecond - board.now());
    }
    board.flush();
    const std::vector<std::uint8_t> bytes = board.takeBytes();
    return {reinterpret_cast<const char *>(bytes.data()), std::ssize(bytes)};
}

} // namespace cyclesight::test
