// Opening a Chrome trace of 2 million events, against a bare simdjson pass that sums the durations by name.
#include "analysis/stats/table.h"
#include "capture/open_file.h"
#include "support/measuring.h"

#include <QCoreApplication>
#include <QTemporaryDir>

#include <simdjson.h>

#include <fstream>
#include <random>

using namespace cyclesight;
using namespace cyclesight::bench;

namespace {

/// Groups of a parent and three children over 32 names, each written as it ends.
void writeTrace(const std::string &file, int events)
{
    std::ofstream out(file);
    std::minstd_rand random(1);
    std::uint64_t nanoseconds = 0;
    const auto write = [&](unsigned long name, std::uint64_t start, const char *separator) {
        out << separator << R"({"name":"step_)" << name << R"(","ph":"X","pid":1,"tid":1,"ts":)" << start / 1000 << '.'
            << start % 1000 / 100 << "00"
            << R"(,"dur":)" << (nanoseconds - start) / 1000 << '.' << (nanoseconds - start) % 1000 / 100 << "00}";
    };
    out << R"({"traceEvents":[)";
    for (int group = 0; group < events / 4; ++group) {
        const unsigned long parent = random() % 8 * 4;
        const std::uint64_t parentStart = nanoseconds += 6000 + random() % 1000 * 100;
        for (unsigned child = 1; child < 4; ++child) {
            const std::uint64_t start = nanoseconds += 6000 + random() % 1000 * 100;
            nanoseconds += 6000 + random() % 1000 * 100;
            write(parent + child, start, group == 0 && child == 1 ? "" : ",\n");
        }
        write(parent, parentStart, ",\n");
    }
    out << "]}";
}

double bareSum(const std::string &file)
{
    const simdjson::padded_string text = simdjson::padded_string::load(file);
    simdjson::ondemand::parser parser;
    simdjson::ondemand::document document = parser.iterate(text);
    std::unordered_map<std::string, double> sums;
    for (simdjson::ondemand::object event : document["traceEvents"]) {
        double &sum = sums[std::string(event["name"].get_string().value())];
        sum += event["dur"].get_double();
    }
    return sums["step_0"];
}

double bestOfThree(const std::function<void()> &work)
{
    return std::min({processorSeconds(work), processorSeconds(work), processorSeconds(work)});
}

} // namespace

int main(int argc, char **argv)
try {
    const QCoreApplication application(argc, argv);
    const QTemporaryDir folder;
    const std::string small = folder.filePath("small.json").toStdString();
    const std::string large = folder.filePath("large.json").toStdString();
    writeTrace(small, 200'000);
    writeTrace(large, 2'000'000);

    const double smallSeconds = bestOfThree([&] { makeTable(openFile(small, {})); });
    const double largeSeconds = bestOfThree([&] { makeTable(openFile(large, {})); });
    const double mebibytes = peakMebibytes();
    const double bareSeconds = bestOfThree([&] { bareSum(large); });
    printFigure("Trace of 2 million events: file", static_cast<double>(std::filesystem::file_size(large)) / 1e6, "MB");
    printFigure("Trace: opening and the table", largeSeconds, "s");
    printFigure("Trace: a bare simdjson pass", bareSeconds, "s");
    printFigure("Trace: ours over the bare pass", largeSeconds / bareSeconds, "times", "at most 3.5");
    printFigure("Trace: 2 million events over 200,000", largeSeconds / smallSeconds, "times", "at most 13");
    printFigure("Trace: peak memory", mebibytes, "MiB", "under 400");
    return 0;
} catch (const std::exception &error) {
    qCritical("%s", error.what());
    return 1;
}
