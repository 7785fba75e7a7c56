// How many spans a second get through a pseudo-terminal and QSerialPort into a session on disk, with the window open.
#include "gui/window_driver.h"
#include "support/measuring.h"
#include "support/pseudo_terminal.h"
#include "support/workload.h"

#include <QApplication>
#include <QElapsedTimer>

#include <thread>

namespace cyclesight::bench {
namespace {

constexpr std::uint64_t spansSent = 10'000'000;

QByteArray makeWire()
{
    QByteArray wire;
    runWorkload({.spans = spansSent}, [&wire](std::span<const std::uint8_t> bytes) {
        wire.append(reinterpret_cast<const char *>(bytes.data()), static_cast<qsizetype>(bytes.size()));
    });
    return wire;
}

int measureSerialLink()
{
    const QByteArray wire = makeWire();
    const test::IsolatedHome home;
    test::PseudoTerminal cable;
    test::WindowDriver driver(cable.path());
    QTest::qWait(1000);

    QElapsedTimer timer;
    timer.start();
    const auto shown = [&]() -> const Table & { return driver.state().figures()->table; };
    const double busySeconds = processorSeconds([&] {
        const std::jthread sender([&] { cable.write(wire); });
        while (shown().calls < spansSent && timer.elapsed() < 120'000) {
            QTest::qWait(20);
        }
    });
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;

    const std::uint64_t arrived = driver.state().session().status().spans;
    const double millions = static_cast<double>(arrived) / 1e6;
    printFigure("Through a pseudo-terminal to the window's table", millions / seconds, "million/s", "at least 1");
    printFigure("  by processor time, the sender's included", millions / busySeconds, "million/s");
    printFigure("  spans dropped", static_cast<double>(spansSent) - static_cast<double>(arrived), "", "0");
    return arrived == spansSent ? 0 : 1;
}

} // namespace
} // namespace cyclesight::bench

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    return cyclesight::bench::measureSerialLink();
}
