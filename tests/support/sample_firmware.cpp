#include "support/sample_firmware.h"

namespace cyclesight::test {

QByteArray runSampleLoop(ScriptedBoard &board, int iterations)
{
    for (int iteration = 0; iteration < iterations; ++iteration) {
        PERF_Start("loop");
        board.span("motor/fir", 3000);
        board.span("motor/pid", 1000);
        board.advance(500);
        PERF_Stop("loop");
        board.span(formulaName, 100);
        board.span(markupName, 200);
        board.idle(5200);
    }
    board.flush();
    return bytesOf(board.takeBytes());
}

QByteArray sampleCapture(int iterations)
{
    ScriptedBoard board(sampleHertz);
    board.print("ready\n");
    return runSampleLoop(board, iterations);
}

QByteArray bytesOf(const std::vector<std::uint8_t> &bytes)
{
    return {reinterpret_cast<const char *>(bytes.data()), static_cast<qsizetype>(bytes.size())};
}

} // namespace cyclesight::test
