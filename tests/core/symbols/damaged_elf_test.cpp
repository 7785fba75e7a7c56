#include "lookup_firmware.h"
#include "model/input_error.h"
#include "support/suite.h"

#include <algorithm>
#include <random>

namespace cyclesight::test {

class DamagedElfTest : public QObject {
    Q_OBJECT

    enum class Reading : std::uint8_t { Clean, WithNotes, Refused };

    /// Asks for everything. Any exception but an InputError that names the file fails the test.
    Reading readEverything(const QByteArray &content) const
    {
        const QString file = m_folder.write("damaged.elf", content);
        try {
            const FirmwareImage image(file.toStdU16String());
            for (std::uint64_t address = 0x08000000; address < 0x08000400; address += 14) {
                describeFrames(image.framesAt(address));
                image.unwindRulesAt(address);
                image.bytesAt(address, 64);
            }
            const Footprint footprint = image.footprint();
            if (!image.elf().sections().empty()) {
                image.logFormats();
            }
            return image.notes().empty() && footprint.notes.empty() ? Reading::Clean : Reading::WithNotes;
        } catch (const InputError &error) {
            if (!QString(error.what()).startsWith(file + ": ")) {
                throw;
            }
            return Reading::Refused;
        }
    }

    ScratchFolder m_folder;

private slots:
    void randomDamageGivesNotesOrAnError_data()
    {
        QTest::addColumn<QString>("compiler");
        QTest::newRow("GCC LTO") << armGcc + "-g -O2 -flto -Wl,--build-id";
        QTest::newRow("GCC DWARF 4") << armGcc + "-gdwarf-4 -Os";
        QTest::newRow("compressed") << armGcc + "-g -Os -gz";
        QTest::newRow("Clang") << armClang + "-gdwarf-5 -O2";
        QTest::newRow("RV64") << "riscv64-unknown-elf-gcc -mcmodel=medany -fasynchronous-unwind-tables -g -O2";
    }

    void randomDamageGivesNotesOrAnError()
    {
        QFETCH(QString, compiler);
        const ElfFile elf(buildLookupFirmware(m_folder, compiler + " -Wl,-z,max-page-size=4"));
        const QByteArray valid = m_folder.read("firmware.elf");
        QCOMPARE(readEverything(valid), Reading::Clean);

        // Each trial damages one part, so that the reader gets as far as that part.
        std::vector<AddressRange> parts{{0, 160}, {elf.fileSize() - elf.sections().size() * 40, elf.fileSize()}};
        for (const ElfSection &section : elf.sections()) {
            if (!section.contents.empty() && !section.executable) {
                parts.push_back({section.fileOffset, section.fileOffset + section.size});
            }
        }
        std::mt19937 random(1);
        std::map<Reading, int> counts;
        for (std::size_t trial = 0; trial < 40 * parts.size(); ++trial) {
            const AddressRange part = parts[trial % parts.size()];
            QByteArray damaged = valid;
            for (auto changes = 1U << random() % 5; changes > 0; --changes) {
                const std::array<std::uint64_t, 5> values{0, 0x80, 0xFF, random() % 48, random()};
                const std::uint64_t place = part.start + random() % (part.end - part.start);
                damaged[static_cast<qsizetype>(place)] = static_cast<char>(values[random() % values.size()]);
            }
            ++counts[readEverything(damaged)];
        }
        QVERIFY(counts[Reading::WithNotes] > 50);
        QVERIFY(counts[Reading::Refused] > 0);
    }

    void aCutFileIsNeverTakenForAWholeOne()
    {
        buildLookupFirmware(m_folder, armGcc + "-g -Os -Wl,-z,max-page-size=4");
        const QByteArray valid = m_folder.read("firmware.elf");
        for (qsizetype size = 0; size < valid.size(); size += size < 200 ? 1 : 37) {
            QVERIFY2(readEverything(valid.left(size)) != Reading::Clean, qPrintable(QString::number(size)));
        }
        const FirmwareImage cut(m_folder.write("cut.elf", valid.chopped(1)).toStdU16String());
        QVERIFY(cut.notes().at(0).find("cut short") != std::string::npos);
        QCOMPARE(cut.bytesAt(0x08000000, 4).size(), 4U);
    }

    void damageToOneSectionSparesTheOthers()
    {
        const ElfFile elf(buildLookupFirmware(m_folder, armGcc + "-g -O2"));
        const ElfSection &lists = *std::ranges::find(elf.sections(), ".debug_rnglists", &ElfSection::name);
        const auto size = static_cast<qsizetype>(lists.size);
        const QByteArray damaged = m_folder.read("firmware.elf")
                                       .replace(static_cast<qsizetype>(lists.fileOffset), size, QByteArray(size, 'x'));
        const FirmwareImage image(m_folder.write("damaged.elf", damaged).toStdU16String());
        QVERIFY(image.notes().at(0).find("damaged") != std::string::npos);
        QCOMPARE(describeFrames(image.framesAt(0x08000000)), "first main.c:8");
        QVERIFY(image.unwindRulesAt(0x08000000) != nullptr);
    }

    void anObjectFileHasNoAddresses()
    {
        m_folder.write("one.c", "int one(void) { return 1; }");
        runBuildTool(armGcc + "-g -c one.c", m_folder);
        QCOMPARE(readEverything(m_folder.read("one.o")), Reading::Refused);
    }
};

CYCLESIGHT_SUITE(DamagedElfTest);

} // namespace cyclesight::test

#include "damaged_elf_test.moc"
