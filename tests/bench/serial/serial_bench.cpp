// How many spans a second get through a pseudo-terminal, QSerialPort and the ingest thread into a session on disk.
#include "analysis/table.h"
#include "capture/capture.h"
#include "sources/paths.h"
#include "support/pseudo_terminal.h"
#include "support/sample_firmware.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>
#include <thread>

namespace cyclesight::test {
namespace {

constexpr int spanCount = 10'000'000;

QByteArray makeWire()
{
    ScriptedBoard board;
    std::uint32_t noise = 1;
    for (int span = 0; span < spanCount; ++span) {
        noise = noise * 1'664'525 + 1'013'904'223;
        board.span("counter" + std::to_string(span % 8), 1000 + (noise >> 18));
        if (span % 4 == 0) {
            board.poll();
        }
    }
    board.flush();
    return bytesOf(board.takeBytes());
}

int measureSerialLink()
{
    const QByteArray wire = makeWire();
    const QTemporaryDir folder;
    PseudoTerminal cable;
    Capture capture({.source = {.name = cable.path()},
                     .keep = CaptureOptions::Keep::Named,
                     .file = toPath(folder.filePath("bench.cys"))});
    while (capture.state().link.state == Link::State::Opening) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    QElapsedTimer timer;
    timer.start();
    const std::clock_t processorStart = std::clock();
    cable.write(wire);
    capture.stop();
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    const double processorSeconds = static_cast<double>(std::clock() - processorStart) / CLOCKS_PER_SEC;

    const CaptureState state = capture.state();
    const std::uint64_t received = state.session.status().spans;
    const std::uint64_t bytesDropped = wire.size() - state.bytesReceived;
    const std::uint64_t spansLost = makeTable(state.session).spansLost;
    std::printf("Serial link: %.2f million spans a second (at least 1), %.2f s of CPU a million with the sender's\n",
                static_cast<double>(received) / seconds / 1e6, processorSeconds * 1e6 / static_cast<double>(received));
    std::printf("  %s bytes dropped, %s spans lost\n", std::to_string(bytesDropped).c_str(),
                std::to_string(spansLost).c_str());
    return bytesDropped == 0 && spansLost == 0 ? 0 : 1;
}

} // namespace
} // namespace cyclesight::test

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    return cyclesight::test::measureSerialLink();
}
