// How many spans a second get through a pseudo-terminal, QSerialPort and the ingest thread into a session on disk.
#include "analysis/table.h"
#include "capture/capture.h"
#include "sources/paths.h"
#include "support/measuring.h"
#include "support/pseudo_terminal.h"
#include "support/workload.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <thread>

namespace cyclesight::bench {
namespace {

QByteArray makeWire()
{
    QByteArray wire;
    runWorkload({.spans = 10'000'000}, [&wire](std::span<const std::uint8_t> bytes) {
        wire.append(reinterpret_cast<const char *>(bytes.data()), static_cast<qsizetype>(bytes.size()));
    });
    return wire;
}

int measureSerialLink()
{
    const QByteArray wire = makeWire();
    const QTemporaryDir folder;
    test::PseudoTerminal cable;
    Capture capture({.source = {.name = cable.path()},
                     .keep = CaptureOptions::Keep::Named,
                     .file = toPath(folder.filePath("bench.cys"))});
    while (capture.state().link.state == Link::State::Opening) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    QElapsedTimer timer;
    timer.start();
    const double busySeconds = processorSeconds([&] {
        cable.write(wire);
        capture.stop();
    });
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;

    const CaptureState state = capture.state();
    const double millions = static_cast<double>(state.session.status().spans) / 1e6;
    const std::uint64_t bytesDropped = wire.size() - state.bytesReceived;
    const std::uint64_t spansLost = makeTable(state.session).spansLost;
    printFigure("Through a pseudo-terminal to disk", millions / seconds, "million spans/s", "at least 1");
    printFigure("  by processor time, the sender's included", millions / busySeconds, "million spans/s");
    printFigure("  bytes dropped", static_cast<double>(bytesDropped), "", "0");
    printFigure("  spans lost", static_cast<double>(spansLost), "", "0");
    return bytesDropped == 0 && spansLost == 0 ? 0 : 1;
}

} // namespace
} // namespace cyclesight::bench

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    return cyclesight::bench::measureSerialLink();
}
