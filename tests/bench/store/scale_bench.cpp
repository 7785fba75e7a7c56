// Recording and opening sessions of 2, 20 and 100 million spans. Each step runs in a process of its own, so that
// neither its memory nor its cache is another's.
#include "analysis/findings/findings.h"
#include "analysis/stats/distribution.h"
#include "analysis/stats/history.h"
#include "analysis/stats/shares.h"
#include "support/measuring.h"
#include "support/workload.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include <cstdio>

using namespace cyclesight;
using namespace cyclesight::bench;

namespace {

struct Cost {
    double seconds = 0;
    double mebibytes = 0;
};

/// All that the Overview asks for. Painting is left out: it costs the same for any session.
void queryOverview(const Session &session, TimeRange range, const Scope &scope)
{
    const Table table = makeTable(session, scope);
    std::vector<CounterId> counters;
    std::ranges::transform(std::span(table.rows).first(8), std::back_inserter(counters), &CounterRow::id);
    makeHistory(session, counters, range, 1200);
    makeDistribution(session, std::span(counters).first(1), scope);
    makeFindings(session, table, defaultBottleneckShare);
}

double runStep(const QString &step, const std::filesystem::path &file, std::uint64_t spans)
{
    if (step == "record") {
        return recordWorkload({spans}, file);
    }
    return processorSeconds([&] {
        const Session session = openSession(file);
        queryOverview(session, session.extent(), {});
        for (int view = 0; step == "browse" && view < 300; ++view) {
            const Seconds from = session.extent().to * (view * 37 % 300) / 300;
            const TimeRange range{from, from + session.extent().to / std::pow(2.0, view % 24)};
            queryOverview(session, range, {range});
        }
    });
}

Cost measureStep(const QString &step, const QString &file, std::uint64_t spans, int repeats = 1)
{
    Cost best{HUGE_VAL, 0};
    for (int repeat = 0; repeat < repeats; ++repeat) {
        QProcess child;
        child.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        child.start(QCoreApplication::applicationFilePath(), {step, file, QString::number(spans)});
        child.waitForFinished(-1);
        const QList<QByteArray> words = child.readAll().split(' ');
        best = {std::min(best.seconds, words.value(0).toDouble()), words.value(1).toDouble()};
    }
    return best;
}

/// The whole way, by the wall clock: the program starts, opens the session, and paints its history.
double secondsToPicture(const QString &file)
{
    double best = HUGE_VAL;
    for (int repeat = 0; repeat < 5; ++repeat) {
        QElapsedTimer timer;
        timer.start();
        const int status = QProcess::execute(QCoreApplication::applicationDirPath() + "/../bin/cyclesight",
                                             {"export", file, "-o", file + ".png"});
        best = status == 0 ? std::min(best, static_cast<double>(timer.nsecsElapsed()) / 1e9) : best;
    }
    return best;
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.size() == 4) {
        const double seconds = runStep(words[1], words[2].toStdString(), words[3].toULongLong());
        std::printf("%s %s", QByteArray::number(seconds).data(), QByteArray::number(peakMebibytes()).data());
        return 0;
    }

    const QTemporaryDir folder;
    const QString file = folder.filePath("scale.cys");
    std::map<int, Cost> recording;
    std::map<int, Cost> opening;
    std::map<int, double> picture;
    for (const int millions : {2, 20, 100}) {
        const std::uint64_t spans = static_cast<std::uint64_t>(millions) * 1'000'000;
        const std::string size = std::to_string(millions) + " million spans: ";
        recording[millions] = measureStep("record", file, spans, millions == 2 ? 3 : 1);
        opening[millions] = measureStep("open", file, spans, 9);
        picture[millions] = secondsToPicture(file);
        printFigure(size + "from the program's start to a picture", picture[millions] * 1000, "ms");
        const Cost browsing = measureStep("browse", file, spans);
        printFigure(size + "decoding into a session", millions / recording[millions].seconds, "million/s",
                    "at least 5");
        printFigure(size + "file", static_cast<double>(QFileInfo(file).size()) / static_cast<double>(spans), "B a span",
                    "at most 6");
        printFigure(size + "peak memory, recording", recording[millions].mebibytes, "MiB", "under 300");
        printFigure(size + "peak memory, viewing 300 ranges", browsing.mebibytes, "MiB", "under 300");
        printFigure(size + "opening and the Overview's queries", opening[millions].seconds * 1000, "ms");
        printFigure(size + "the Overview's queries for a range, mean", browsing.seconds * 1000 / 300, "ms");
    }
    printFigure("Ingest of 20 million over 2 million", recording[20].seconds / recording[2].seconds, "times",
                "at most 13");
    printFigure("To a picture, 100 million over 2 million", picture[100] / picture[2], "times", "at most 2");
    printFigure("Opening 100 million over 2 million", opening[100].seconds / opening[2].seconds, "times", "at most 2");
    return 0;
}
