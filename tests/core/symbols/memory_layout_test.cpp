#include "lookup_firmware.h"
#include "support/suite.h"
#include "symbols/footprint/elf_footprint.h"
#include "symbols/footprint/memory_layout.h"

using namespace cyclesight;
using namespace cyclesight::test;

class MemoryLayoutTest : public QObject {
    Q_OBJECT

    using Totals = std::pair<std::uint64_t, std::uint64_t>;

    static Totals flashAndRam(const Footprint &footprint)
    {
        Totals totals;
        for (const Footprint::Section &section : footprint.sections) {
            totals.first += section.inFlash ? section.bytes : 0;
            totals.second += section.inRam ? section.bytes : 0;
        }
        return totals;
    }

    /// As release 0.1 stored them, and then read again twice.
    static Footprint stored(std::vector<Footprint::Section> sections, std::vector<Footprint::Symbol> symbols = {})
    {
        Footprint footprint{"old.elf", std::move(sections), std::move(symbols)};
        applyToolChainRules(footprint);
        applyToolChainRules(footprint);
        return footprint;
    }

    Footprint linked(const QByteArray &assembly, const QByteArray &sections)
    {
        m_folder.write("image.s", assembly + '\n');
        m_folder.write("image.ld", "ENTRY(start) SECTIONS {" + sections + '}');
        runBuildTool(armGcc + "-g -nostdlib image.s -T image.ld -Wl,--no-check-sections -o image.elf", m_folder);
        return measureFootprint(ElfFile(m_folder.path("image.elf").toStdString()));
    }

    static QByteArray section(const QByteArray &name, const QByteArray &flags, int bytes, const QByteArray &label = {})
    {
        return ".section " + name + ",\"" + flags + "\n" +
               (label.isEmpty() ? QByteArray()
                                : ".global " + label + "\n.size " + label + ',' + QByteArray::number(bytes) + '\n' +
                                      label + ":\n") +
               ".space " + QByteArray::number(bytes) + '\n';
    }

    const QByteArray m_code = "ax\",%progbits";
    const QByteArray m_data = "aw\",%progbits";
    const QByteArray m_zeroed = "aw\",%nobits";
    ScratchFolder m_folder;

private slots:
    void espressifSectionsGoByTheirNames()
    {
        const Footprint image =
            linked(section(".iram0.text", m_code, 1000, "start") + section(".dram0.dummy", m_zeroed, 1000) +
                       section(".dram0.data", m_data, 200) + section(".dram0.bss", m_zeroed, 40) +
                       section(".flash.text", m_code, 8000) + section(".flash_rodata_dummy", m_zeroed, 65536) +
                       section(".flash.rodata", m_data, 3000) + section(".tables", m_data, 100) +
                       section(".ext_ram.bss", m_zeroed, 500),
                   ".iram0.text 0x40380000 : {*(.iram0.text)} .dram0.dummy 0x3fc80000 : {*(.dram0.dummy)}"
                   ".dram0.data : {*(.dram0.data)} .dram0.bss : {*(.dram0.bss)}"
                   ".flash.text 0x42000020 : {*(.flash.text)} .flash_rodata_dummy 0x3c000020 : {*(.flash_rodata_dummy)}"
                   ".flash.rodata : {*(.flash.rodata)} .tables : {*(.tables)} .ext_ram.bss : {*(.ext_ram.bss)}");
        QCOMPARE(flashAndRam(image), Totals(1000 + 200 + 8000 + 3000 + 100, 1000 + 200 + 40 + 500));
        QVERIFY(unclearSections(image).empty());
    }

    void storedEspressifSizesAreCorrected()
    {
        const Footprint image = stored({{".iram0.text", 0x40380000, 1000, true, false},
                                        {".dram0.dummy", 0x3FC80000, 1000, false, true},
                                        {".dram0.data", 0x3FC803E8, 200, true, true},
                                        {".flash.rodata", 0x3C010020, 3000, true, true}});
        QCOMPARE(flashAndRam(image), Totals(4200, 1200));
    }

    void keilsRegionTableGivesTheUnpackedLength()
    {
        const Footprint image =
            linked(section("ER_IROM1", m_code, 1000, "start") +
                       "\"Region$$Table$$Base\": .word 0x080003f8, 0x20000000, 4096, 0\n\"Region$$Table$$Limit\":\n" +
                       section("RW_IRAM1", m_data, 96, "gains") + ".size gains, 4096",
                   "ER_IROM1 0x08000000 : {*(ER_IROM1)} RW_IRAM1 0x20000000 : AT(0x080003f8) {*(RW_IRAM1)}");
        QCOMPARE(flashAndRam(image), Totals(1000 + 16 + 96, 4096));
        QCOMPARE(image.symbols.at(0).ownBytes, 4096);
        QVERIFY(unclearSections(image).empty());
    }

    void storedKeilDataReachesToItsZeroedData()
    {
        const Footprint image = stored({{"ER_IROM1", 0x08000000, 1000, true, false},
                                        {"RW_IRAM1", 0x20000000, 96, true, true},
                                        {"RW_IRAM1", 0x20001000, 2048, false, true}},
                                       {{"gains", {"gains"}, 1, 4000, 96}, {"mode", {"mode"}, 1, 4, 0}});
        QCOMPARE(flashAndRam(image), Totals(1096, 4096 + 2048));
        QCOMPARE(image.symbols[0].ownBytes, 4000);
        QCOMPARE(image.symbols[1].ownBytes, 4);
    }

    void avrEepromAndFusesAreNeitherFlashNorRam()
    {
        m_folder.write("avr.c", "#include <avr/eeprom.h>\n#include <avr/io.h>\nFUSES = {1, 2, 3};\n"
                                "uint8_t presets[800] EEMEM = {1}; volatile char levels[100];\n"
                                "int main(void) { return levels[3]; }\n");
        runBuildTool("avr-gcc -mmcu=atmega328p -Os avr.c -o avr.elf", m_folder);
        const QList<QByteArray> words =
            runBuildTool("avr-size -C --mcu=atmega328p avr.elf", m_folder).simplified().split(' ');
        const auto after = [&](const char *word) { return words.value(words.indexOf(word) + 1).toULongLong(); };
        QCOMPARE(after("Data:"), 100);
        QCOMPARE(flashAndRam(measureFootprint(ElfFile(m_folder.path("avr.elf").toStdString()))),
                 Totals(after("Program:"), 100));
    }

    void aHeapThatFillsRamIsFreeWhateverLiesBeforeIt()
    {
        for (std::uint64_t used = 4; used < 0x8000; used += 4) {
            const Footprint image = stored(
                {{".bss", 0x20000000, used, false, true}, {".heap", 0x20000000 + used, 0x40000 - used, false, true}});
            QCOMPARE(flashAndRam(image).second, used);
            QCOMPARE(freeRamBytes(image), 0x40000 - used);
        }
    }

    void aHeapOfAChosenSizeIsUsedWhateverLiesBeforeIt()
    {
        for (const std::uint64_t heap : {0x200, 0x804, 0x4000}) {
            for (std::uint64_t used = 4; used < 0x8000; used += 4) {
                const Footprint image =
                    stored({{".bss", 0x20000000, used, false, true}, {".heap", 0x20000000 + used, heap, false, true}});
                QCOMPARE(flashAndRam(image).second, used + heap);
            }
        }
    }

    void rustNamesLoseTheirHashes()
    {
        QCOMPARE(demangle("_ZN4pump7control4step17h0123456789abcdefE.llvm.4711"), "pump::control::step");
        QCOMPARE(demangle("_RNvNtCs1234_4pump7control4step"), "pump::control::step");
        const std::string method = "_ZN48_$LT$pump..Valve$u20$as$u20$core..fmt..Debug$GT$3fmt17h0123456789abcdefE";
        QCOMPARE(functionName(method), "<pump::Valve as core::fmt::Debug>::fmt");
        QCOMPARE(demangle("_ZN4pump4stepEv"), "pump::step()");
        QCOMPARE(demangle("_Reset"), "_Reset");
        const Footprint image =
            stored({{".text", 0, 24, true, false}}, {{method, {method}, 0, 24, 24, "pump.3f1c90a2d5e6b7c8-cgu.0"}});
        QCOMPARE(image.symbols[0].name, functionName(method));
        QCOMPARE(image.symbols[0].file, "crate pump");
    }

    void aLayoutThatIsNotUnderstoodNamesItsSections()
    {
        const Footprint image = stored({{".text", 0x08000000, 1000, true, false},
                                        {".settings", 0x0800F000, 4096, false, true},
                                        {".overlay1", 0x20000000, 100, true, true},
                                        {".overlay2", 0x20000000, 100, true, true},
                                        {".stack_dummy", 0x20001000, 100, false, true},
                                        {".rwdata_dummy", 0x3FC80000, 100, false, true}});
        QCOMPARE(unclearSections(image), (std::vector<std::string>{".settings", ".overlay2", ".rwdata_dummy"}));
    }

    void saysWhyMostBytesHaveNoFile()
    {
        const QByteArray script = ".text 0x08000000 : {*(.text) *(.blob)}";
        const QByteArray code = ".text\n.global start\nstart: nop\n.size start, 2\n";
        QVERIFY(linked(code + section(".blob", m_data, 900), script).notes.at(0).find("no symbol") !=
                std::string::npos);
        QVERIFY(linked(code + section(".blob", m_data, 900, "font"), script).notes.at(0).find("without -g") !=
                std::string::npos);
    }
};

CYCLESIGHT_SUITE(MemoryLayoutTest);
#include "memory_layout_test.moc"
