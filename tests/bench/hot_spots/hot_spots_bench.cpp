// The window opens 100,000 and 10 million samples of a 2 MB image. Each opening runs in a process of its own.
#include "gui/table/table_view.h"
#include "gui/window_driver.h"
#include "store/attachments/attached_symbols.h"
#include "store/write/session_builder.h"
#include "support/large_image.h"
#include "support/measuring.h"
#include "symbols/firmware_image.h"

#include <QApplication>
#include <QFileInfo>
#include <QProcess>

#include <cmath>
#include <cstdio>
#include <random>

using namespace cyclesight;
using namespace cyclesight::bench;

namespace {

/// Stacks 2 to 8 deep through a random call graph, in which each function calls up to 8 others, some far more often.
void recordSamples(const std::filesystem::path &file, const std::filesystem::path &elf, std::uint64_t count)
{
    const std::shared_ptr<const SessionSymbols> symbols = SessionSymbols::read(elf);
    std::vector<std::vector<std::uint32_t>> instructions;
    for (const ElfSymbol &symbol : symbols->image().elf().symbols()) {
        if (symbol.isFunction) {
            std::vector<std::uint32_t> &starts = instructions.emplace_back();
            for (std::uint64_t address = symbol.address; address < symbol.address + symbol.size;) {
                starts.push_back(static_cast<std::uint32_t>(address));
                address += symbols->image().bytesAt(address, 2)[1] >= 0xE8 ? 4 : 2;
            }
        }
    }
    std::mt19937 random(1);
    std::geometric_distribution<std::size_t> branch(0.55);
    SessionBuilder builder(file, "board");
    Records records{record::Frame{.first = true}, record::DeviceInfo{.clockHz = 1000}};
    for (std::uint64_t number = 1; number <= count; ++number) {
        record::Sample sample{.at = number, .stack = {SampledStack::Form::WholeChain}};
        std::size_t function = 0;
        for (std::size_t depth = 1 + random() % 7; depth > 0; --depth) {
            const std::size_t call = branch(random) % 8;
            sample.stack.callers.insert(sample.stack.callers.begin(), instructions[function].at(2 * call + 1) + 1);
            function = (function * 7919 + call * 104'729 + 1) % instructions.size();
        }
        sample.stack.pc = instructions[function][random() % instructions[function].size()];
        records.emplace_back(std::move(sample));
        if (number % 10'000 == 0) {
            records.emplace_back(record::Frame{.sentAt = number});
            builder.add(std::exchange(records, {}));
        }
    }
    keepSymbols(builder.finish(), symbols);
}

/// Prints the processor seconds and the memory up to the first picture, and then those up to the one of all samples.
void openInWindow(const QString &file)
{
    const test::IsolatedHome home;
    std::optional<test::WindowDriver> driver;
    const double first = processorSeconds([&] {
        const auto &table = driver.emplace(file).find<TableView>("functions");
        while (table.model()->rowCount() == 0) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        driver->window().grab();
    });
    const double firstMebibytes = peakMebibytes();
    const double rest = processorSeconds([] {
        while (BackgroundTask::unfinishedCount() != 0) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    });
    std::puts(
        QString("%1 %2 %3 %4").arg(first).arg(firstMebibytes).arg(first + rest).arg(peakMebibytes()).toUtf8().data());
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.size() == 2) {
        openInWindow(words[1]);
        return 0;
    }
    const QTemporaryDir folder;
    const QString elf = buildLargeImage(folder);
    const QString file = folder.filePath("samples.cys");
    std::vector<double> firstSeconds;
    for (const std::uint64_t count : {100'000, 10'000'000}) {
        recordSamples(file.toStdU16String(), elf.toStdU16String(), count);
        QProcess child;
        child.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        child.start(QCoreApplication::applicationFilePath(), {file});
        child.waitForFinished(-1);
        const QList<QByteArray> figures = child.readAll().trimmed().split(' ');
        const std::string size = std::to_string(count) + " samples: ";
        firstSeconds.push_back(figures.value(0).toDouble());
        printFigure(size + "file", static_cast<double>(QFileInfo(file).size()) / 1e6, "MB");
        printFigure(size + "to the first picture", firstSeconds.back() * 1000, "ms");
        printFigure(size + "peak memory until then", figures.value(1).toDouble(), "MiB", "under 300");
        printFigure(size + "to the picture of all", figures.value(2).toDouble() * 1000, "ms");
        printFigure(size + "peak memory until then", figures.value(3).toDouble(), "MiB");
    }
    printFigure("first picture: 10 million samples over 100,000", firstSeconds[1] / firstSeconds[0], "times",
                "at most 3");
    return 0;
}
