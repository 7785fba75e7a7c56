// Opening 100 MB of console text with all the built-in patterns, against a bare pass that sums one kind of line.
#include "analysis/stats/table.h"
#include "capture/open_file.h"
#include "support/measuring.h"

#include <QCoreApplication>
#include <QTemporaryDir>

#include <array>
#include <fstream>
#include <random>
#include <utility>

using namespace cyclesight;
using namespace cyclesight::bench;

namespace {

/// Log messages, of which one in `linesPerTiming` is a timing, and a table of tasks per thousand lines.
void writeLog(const std::string &file, std::streamoff bytes, unsigned linesPerTiming)
{
    constexpr std::array names{"loop", "read adc", "filter", "send"};
    std::ofstream out(file);
    std::minstd_rand random(1);
    for (std::uint64_t line = 0; line % 1000 != 0 || out.tellp() < bytes; ++line) {
        if (line % 1000 == 0) {
            out << "IDLE           \t" << 7 * (line + 1000) << "\t\t70%\r\nmotor          \t" << 3 * (line + 1000)
                << "\t\t30%\r\n";
        } else if (line % linesPerTiming == 0) {
            out << names.at(random() % names.size()) << ": " << 300 + random() % 200 << " us\r\n";
        } else if (random() % 2 == 0) {
            out << "I (" << line << ") mqtt: published " << random() % 900 << " bytes to sensors/room/temperature\r\n";
        } else {
            out << "pressure=" << random() % 100'000 << " Pa, valve " << random() % 8 << " is open, state RUNNING\r\n";
        }
    }
}

std::uint64_t bareLoopSum(const std::string &file)
{
    std::ifstream in(file);
    std::uint64_t sum = 0;
    for (std::string line; std::getline(in, line);) {
        sum += line.starts_with("loop: ") ? std::stoull(line.substr(6)) : 0;
    }
    return sum;
}

} // namespace

int main(int argc, char **argv)
try {
    const QCoreApplication application(argc, argv);
    const QTemporaryDir folder;
    const std::string mixed = folder.filePath("mixed.log").toStdString();
    const std::string dense = folder.filePath("dense.log").toStdString();
    writeLog(mixed, 100'000'000, 10);
    writeLog(dense, 10'000'000, 1);

    Table table;
    std::uint64_t loopMicroseconds = 0;
    const double seconds = processorSeconds([&] { table = makeTable(openFile(mixed, {})); });
    const double bareSeconds = processorSeconds([&] { loopMicroseconds = bareLoopSum(mixed); });
    const auto loop = std::ranges::find(table.rows, "loop", &CounterRow::name);
    if (loop == table.rows.end() ||
        std::cmp_not_equal(std::llround(table.rate.microseconds(loop->total.orZero())), loopMicroseconds)) {
        throw std::runtime_error("The two passes disagree.");
    }
    const double denseSeconds = processorSeconds([&] { makeTable(openFile(dense, {})); });
    printFigure("Console text, one timing in ten lines", 100 / seconds, "MB/s", "at least 20");
    printFigure("Console text: ours over a bare pass", seconds / bareSeconds, "times");
    printFigure("Console text, only timings", 10 / denseSeconds, "MB/s");
    printFigure("Console text: peak memory", peakMebibytes(), "MiB");
    return 0;
} catch (const std::exception &error) {
    qCritical("%s", error.what());
    return 1;
}
