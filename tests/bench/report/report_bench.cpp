// The peak memory of the real program while it writes the reports and pictures of sessions with very many names.
#include "support/measuring.h"
#include "support/workload.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

#include <random>

using namespace cyclesight::bench;

namespace {

/// A Chrome trace in which every name has two spans. The first name has many more, so that `compare` can judge it.
void writeTrace(const QString &path, int names)
{
    QFile trace(path);
    if (!trace.open(QIODevice::WriteOnly)) {
        qFatal("Cannot open %s.", qPrintable(trace.fileName()));
    }
    std::minstd_rand random;
    qint64 start = 0;
    constexpr int extraSpans = 4000;
    for (int span = 0; span < 2 * names + extraSpans; ++span) {
        const int name = span < 2 * names ? span % names : 0;
        const auto length = static_cast<qint64>(5 + random() % 46);
        trace.write(span == 0 ? "[" : ",\n");
        trace.write(QString(R"({"name":"module%1/function_%2","ph":"X","ts":%3,"dur":%4,"pid":1,"tid":1})")
                        .arg(name / 50)
                        .arg(name)
                        .arg(start)
                        .arg(length)
                        .toUtf8());
        start += length + 3;
    }
    trace.write("]");
}

/// Returns false if the command fails.
bool printPeakMemory(const std::string &what, const QStringList &arguments, const QTemporaryDir &folder)
{
    const QString program = QCoreApplication::applicationDirPath() + "/../bin/cyclesight";
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process.start("time", QStringList{"-f", "%M", "-o", "memory", program} + arguments);
    QFile memory(folder.filePath("memory"));
    if (!process.waitForFinished(-1) || process.exitCode() != 0 || !memory.open(QIODevice::ReadOnly)) {
        qCritical("cyclesight %s failed.", qPrintable(arguments.join(' ')));
        return false;
    }
    printFigure("Peak memory, " + what, memory.readAll().trimmed().toDouble() / 1024, "MiB", "under 300");
    return true;
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QTemporaryDir folder;
    writeTrace(folder.filePath("run.json"), 49'000);
    const std::vector<std::pair<std::string, QStringList>> commands{
        {"report of a trace", {"export", "run.json", "-o", "run.html"}},
        {"trace to session", {"export", "run.json", "-o", "run.cys"}},
        {"report of a session", {"export", "run.cys", "-o", "run.html"}},
        {"comparison report", {"compare", "run.cys", "run.cys", "-o", "comparison.html"}},
        {"history as PNG", {"export", "run.cys", "-o", "history.png"}},
        {"flame graph as SVG", {"export", "run.cys", "--chart", "flame", "-o", "flame.svg"}}};
    for (const auto &[what, arguments] : commands) {
        if (!printPeakMemory("49,000 names: " + what, arguments, folder)) {
            return 1;
        }
    }
    recordWorkload({20'000'000, 10'000}, folder.filePath("long.cys").toStdString());
    return printPeakMemory("10,000 counters and 20 million spans: report", {"export", "long.cys", "-o", "long.html"},
                           folder)
               ? 0
               : 1;
}
