#include "lookup_firmware.h"
#include "model/cancellation.h"
#include "support/suite.h"
#include "symbols/logs/log_dictionary.h"
#include "symbols/logs/log_format.h"

#include <algorithm>
#include <random>
#include <set>
#include <thread>

namespace cyclesight::test {

class FirmwareImageTest : public QObject {
    Q_OBJECT

    static std::vector<std::uint64_t> addressesOf(const FirmwareImage &image, std::string_view name)
    {
        std::vector<std::uint64_t> addresses;
        for (const ElfSymbol &symbol : image.elf().symbols()) {
            if (demangle(symbol.name) == name) {
                addresses.push_back(symbol.address);
            }
        }
        return addresses;
    }

    static QStringList everyFrameOf(const FirmwareImage &image)
    {
        QStringList all;
        for (const std::uint64_t address : codeAddressesOf(image)) {
            all << describeFrames(image.framesAt(address));
        }
        return all;
    }

    /// The main build after objcopy.
    std::filesystem::path copiedWith(const QString &options) const
    {
        runBuildTool("arm-none-eabi-objcopy " + options + " firmware.elf copy.elf", m_folder);
        return m_folder.path("copy.elf").toStdU16String();
    }

    ScratchFolder m_folder;
    std::filesystem::path m_file;
    std::optional<FirmwareImage> m_image;

private slots:
    void initTestCase()
    {
        m_file = buildLookupFirmware(m_folder, armGcc + "-g -O0");
        m_image.emplace(m_file);
    }

    void staticFunctionsOfOneNameStayApart()
    {
        std::set<QString> definitions;
        for (const std::uint64_t address : addressesOf(*m_image, "init")) {
            const SourceLine definition = m_image->framesAt(address).at(0).definition;
            definitions.insert(QString::fromUtf8(definition.file) + ':' + QString::number(definition.line));
        }
        QCOMPARE(definitions, std::set({m_folder.path("main.c:6"), m_folder.path("drivers/motor.c:2")}));
    }

    void inlinedCopiesShareTheirDefinition()
    {
        const ScratchFolder folder;
        const FirmwareImage image(buildLookupFirmware(folder, armGcc + "-g -O2 -flto"));
        std::set<std::string_view> callers;
        for (const std::uint64_t address : codeAddressesOf(image)) {
            if (const std::vector<SourceFrame> frames = image.framesAt(address); frames.at(0).function == "square") {
                QCOMPARE(frames[0].definition, (SourceLine{folder.path("squares.h").toStdString(), 2}));
                callers.insert(frames.back().function);
            }
        }
        QVERIFY(callers.size() >= 3);
    }

    void cppNamesAreWhole()
    {
        const QStringList all = everyFrameOf(*m_image);
        QVERIFY(all.contains(
            "shapes::Square<int>::edge() const shapes.cpp:5 < shapes::Square<int>::area() const shapes.cpp:6"));
        QVERIFY(all.contains("twice(int) shapes.cpp:9"));
        QVERIFY(all.contains("square squares.h:4 < shape_area::{lambda(int)#1}::operator()(int) const shapes.cpp:12"));
    }

    void theThumbBitIsIgnored()
    {
        QCOMPARE(m_image->functionAt(m_image->elf().entryPoint())->name, "start");
        QCOMPARE(m_image->functionAt(0x08000001)->address, 0x08000000U);
        QCOMPARE(describeFrames(m_image->framesAt(0x08000001)), "first main.c:8");
        QCOMPARE(m_image->unwindRulesAt(0x08000001), m_image->unwindRulesAt(0x08000000));
    }

    void assemblyWithoutASizeReachesToTheNextSymbol()
    {
        const std::uint64_t address = addressesOf(*m_image, "in_assembly").at(0);
        QCOMPARE(describeFrames(m_image->framesAt(address + 2)), "in_assembly entry.S:6");
        QVERIFY(m_image->unwindRulesAt(address) == nullptr);
        QVERIFY(m_image->functionAt(addressesOf(*m_image, "greeting").at(0)) == nullptr);
    }

    void bytesComeFromTheirSection()
    {
        const auto bytesAt = [&](std::uint64_t address, std::size_t count) {
            const std::span<const std::uint8_t> bytes = m_image->bytesAt(address, count);
            return QByteArray(reinterpret_cast<const char *>(bytes.data()), std::ssize(bytes));
        };
        runBuildTool("arm-none-eabi-objcopy -O binary -j .text firmware.elf text.bin", m_folder);
        QCOMPARE(bytesAt(0x08000000, SIZE_MAX), m_folder.read("text.bin"));
        QCOMPARE(bytesAt(addressesOf(*m_image, "greeting").at(0) + 1, 3), "ell");
        QCOMPARE(bytesAt(addressesOf(*m_image, "input").at(0), 4), QByteArray("\3\0\0\0", 4));
        QCOMPARE(bytesAt(0x07FFFFFF, 4), "");
    }

    void compressedSectionsSayTheSame()
    {
        for (const QString method : {"zlib-gabi", "zlib-gnu"}) {
            const FirmwareImage image(copiedWith("--compress-debug-sections=" + method));
            QVERIFY(image.elf().fileSize() < m_image->elf().fileSize());
            QCOMPARE(everyFrameOf(image), everyFrameOf(*m_image));
            QCOMPARE(*image.unwindRulesAt(0x08000004), *m_image->unwindRulesAt(0x08000004));
        }
    }

    void aStrippedFileSaysWhatItLacks()
    {
        const FirmwareImage withSymbols(copiedWith("--strip-debug"));
        QCOMPARE(describeFrames(withSymbols.framesAt(0x08000002)), "first :0");
        QVERIFY(withSymbols.notes().at(0).find("Build with -g") != std::string::npos);
        const FirmwareImage bare(copiedWith("--strip-all"));
        QVERIFY(bare.framesAt(0x08000002).empty());
        QVERIFY(bare.notes().at(0).find("stripped") != std::string::npos);
    }

    void theIdentityFollowsTheLoadedBytes()
    {
        QVERIFY(!m_image->identity().isGnuBuildId);
        QCOMPARE(m_image->identity().id.size(), 16U);
        QCOMPARE(FirmwareImage(copiedWith("--strip-all")).identity(), m_image->identity());
        const QString changed = m_folder.write("changed.elf", m_folder.read("firmware.elf").replace("hello", "hallo"));
        QVERIFY(FirmwareImage(changed.toStdU16String()).identity() != m_image->identity());

        const ScratchFolder folder;
        QCOMPARE(FirmwareImage(buildLookupFirmware(folder, armGcc + "-Wl,--build-id=0x01a2b3c4d5")).identity(),
                 (BuildIdentity{.id = "01a2b3c4d5", .isGnuBuildId = true}));
    }

    void logFormatsKeepTheirEscapeSequences()
    {
        m_folder.write(
            "log.c",
            "#include <perf_probe.h>\n"
            "void perf_log_line(const uint32_t *words, unsigned count) {}\n"
            "void _start(void) { PERF_LOG(\"\\e[31mhot\\E[0m \\a\\u00B5\\?\"); }\n"
            // As the probe of release 0.1 stored a format.
            "__asm__(\".pushsection perf_log_formats\\n.asciz \\\"\\\\42old\\\\134n\\\\42\\\"\\n.popsection\");\n");
        for (const QString &compiler : {armGcc, armClang}) {
            runBuildTool(compiler + "-ffreestanding -nostdlib \"-I" PROBE_INCLUDE_DIR "\" log.c -o log.elf", m_folder);
            const FirmwareImage image(m_folder.path("log.elf").toStdU16String());
            const LogFormats formats = image.logFormats();
            QCOMPARE(formats.formats, std::vector<std::string>({"\033[31mhot\033[0m \aµ?", "\"old\\n\""}));
            QCOMPARE(image.identity().buildMark, formats.buildMark);

            const std::uint32_t hash = logFormatHash(formats.formats[0]);
            const auto holdsHash = [&](const ElfSection &section) {
                return section.allocated &&
                       section.contents.find({reinterpret_cast<const char *>(&hash), 4}) != std::string::npos;
            };
            QVERIFY2(std::ranges::any_of(image.elf().sections(), holdsHash), "The board sends the same number");
        }
    }

    void readingReportsProgressAndCanBeCancelled()
    {
        std::vector<double> fractions;
        {
            const CancellationScope scope({}, [&](double fraction) { fractions.push_back(fraction); });
            const FirmwareImage image(m_file);
        }
        QVERIFY(fractions.size() > 3);
        QVERIFY(std::ranges::is_sorted(fractions));
        QCOMPARE(fractions.back(), 1.0);

        std::stop_source stop;
        const CancellationScope scope(stop.get_token(),
                                      [&](double fraction) { return fraction > 0 && stop.request_stop(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, FirmwareImage{m_file});
        QVERIFY_THROWS_EXCEPTION(Cancelled, m_image->footprint());
        QVERIFY_THROWS_EXCEPTION(Cancelled, readLogFormats(m_file));
    }

    void threadsShareAnImageAndReadTheirOwn()
    {
        std::vector<QStringList> results(4);
        {
            std::vector<std::jthread> threads;
            threads.reserve(results.size());
            for (QStringList &result : results) {
                threads.emplace_back([&] { result = everyFrameOf(FirmwareImage(m_file)) + everyFrameOf(*m_image); });
            }
        }
        QCOMPARE(results, std::vector(4, everyFrameOf(*m_image) + everyFrameOf(*m_image)));
    }

    void theIndexAgreesWithALinearSearch()
    {
        std::mt19937 random(5);
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<AddressIndex::Item> items(random() % 12);
            for (AddressIndex::Item &item : items) {
                item = {{random() % 40, random() % 40}, random() % 20};
            }
            const AddressIndex index(items);
            for (std::uint64_t address = 0; address <= 40; ++address) {
                std::optional<std::size_t> expected;
                for (const auto &[range, number] : items) {
                    expected = range.start <= address && address < range.end ? std::max(expected, {number}) : expected;
                }
                QCOMPARE(index.find(address), expected);
            }
        }
    }
};

CYCLESIGHT_SUITE(FirmwareImageTest);

} // namespace cyclesight::test

#include "firmware_image_test.moc"
