// Comparing two sessions of 2 million spans, and two of 20 million. They are recorded by a child process, so that the
// peak memory is the comparison's own.
#include "analysis/compare/call_changes.h"
#include "support/measuring.h"
#include "support/workload.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::bench;

namespace {

/// From the files to all that the window shows. Each call opens them anew, with an empty cache.
std::size_t countersJudgedSame(const QString &before, const QString &after)
{
    const RunComparison comparison = compareRuns({measureRun(before.toStdString(), openSession(before.toStdString()))},
                                                 {measureRun(after.toStdString(), openSession(after.toStdString()))});
    overlaidHistograms(comparison, comparison.counters.at(0).name);
    changesOfCalls(comparison);
    return comparison.count(Verdict::Same);
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.size() == 4) {
        recordWorkload({.spans = words[2].toULongLong(), .seed = words[3].toUInt()}, words[1].toStdString());
        return 0;
    }

    const QTemporaryDir folder;
    const QStringList files{folder.filePath("before.cys"), folder.filePath("after.cys")};
    std::map<int, double> seconds;
    for (const int millions : {2, 20}) {
        for (qsizetype side = 0; side < files.size(); ++side) {
            const QStringList words{files[side], QString::number(millions * 1'000'000), QString::number(side + 1)};
            if (QProcess::execute(QCoreApplication::applicationFilePath(), words) != 0) {
                return 1;
            }
        }
        std::size_t same = 0;
        seconds[millions] = HUGE_VAL;
        for (int repeat = 0; repeat < 9; ++repeat) {
            const double taken = processorSeconds([&] { same = countersJudgedSame(files[0], files[1]); });
            seconds[millions] = std::min(seconds[millions], taken);
        }
        const std::string size = "Two sessions of " + std::to_string(millions) + " million spans: ";
        printFigure(size + "comparing", seconds[millions] * 1000, "ms");
        printFigure(size + "judged the same", static_cast<double>(same), "of 32");
    }
    printFigure("Comparing 20 million over 2 million", seconds[20] / seconds[2], "times", "at most 3");
    printFigure("Peak memory, comparing", peakMebibytes(), "MiB", "under 300");
    return 0;
}
