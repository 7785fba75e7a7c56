// `cyclesight size` against `arm-none-eabi-nm -S -l`, on an image of 2 MB with debug information.
#include "support/large_image.h"
#include "support/measuring.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include <sys/resource.h>

using namespace cyclesight::bench;

namespace {

struct ChildCost {
    double seconds = 0;
    QByteArray output;
};

double childSeconds()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

ChildCost runChild(const QString &program, const QStringList &arguments)
{
    const double start = childSeconds();
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process.start(program, arguments);
    process.waitForFinished(-1);
    return {childSeconds() - start, process.readAll()};
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QTemporaryDir folder;
    const QString image = buildLargeImage(folder);
    const QString memoryFile = folder.filePath("memory");
    const QString cyclesight = QCoreApplication::applicationDirPath() + "/../bin/cyclesight";
    const ChildCost ours =
        runChild("time", {"-f", "%M", "-o", memoryFile, cyclesight, "size", image, "--format", "json"});
    const ChildCost theirs = runChild("arm-none-eabi-nm", {"-S", "-l", image});
    QFile memory(memoryFile);
    if (!memory.open(QIODevice::ReadOnly)) {
        qFatal("Cannot open %s.", qPrintable(memory.fileName()));
    }

    printFigure("size: the image's flash",
                QJsonDocument::fromJson(ours.output).object()["flash_bytes"].toDouble() / 1e6, "MB");
    printFigure("size: cyclesight size", ours.seconds * 1000, "ms");
    printFigure("size: arm-none-eabi-nm -S -l", theirs.seconds * 1000, "ms");
    printFigure("size: ours over nm's", ours.seconds / theirs.seconds, "times", "at most 3");
    printFigure("size: peak memory", memory.readAll().trimmed().toDouble() / 1024, "MiB", "under 300");
    return 0;
}
