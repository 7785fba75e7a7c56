// Opening a SystemView recording of 10 million events.
#include "analysis/stats/table.h"
#include "bench/support/measuring.h"
#include "capture/open_file.h"
#include "support/systemview_stream.h"

#include <QCoreApplication>
#include <QTemporaryFile>

#include <random>

using namespace cyclesight;
using namespace cyclesight::bench;

namespace {

double secondsToOpen(int events)
{
    constexpr int eventsPerLoop = 8;
    QTemporaryFile file;
    if (!file.open()) {
        qFatal("Cannot open %s.", qPrintable(file.fileName()));
    }
    file.write(test::sysview::start());
    std::minstd_rand random(1);
    for (int loop = 0; loop < events / eventsPerLoop; ++loop) {
        file.write(test::sysview::controlLoop(150 + random() % 100));
    }
    file.flush();
    const auto once = [&] { return processorSeconds([&] { makeTable(openFile(file.filesystemFileName())); }); };
    return std::min({once(), once(), once()});
}

} // namespace

int main(int argc, char **argv)
try {
    const QCoreApplication application(argc, argv);
    const double small = secondsToOpen(1'000'000);
    const double large = secondsToOpen(10'000'000);
    printFigure("SystemView: opening and the table", 10 / large, "million events per s", "at least 3");
    printFigure("SystemView: 10 million events over 1 million", large / small, "times", "at most 13");
    printFigure("SystemView: peak memory", peakMebibytes(), "MiB");
    return 0;
} catch (const std::exception &error) {
    qCritical("%s", error.what());
    return 1;
}
