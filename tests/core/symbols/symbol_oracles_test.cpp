#include "lookup_firmware.h"
#include "support/suite.h"

#include <QDir>
#include <QRegularExpression>

#include <set>

namespace cyclesight::test {

/// Compares every address of real builds with what binutils and LLVM say.
class SymbolOraclesTest : public QObject {
    Q_OBJECT

    static void addBuilds()
    {
        QTest::addColumn<QString>("compiler");
        QTest::addColumn<QString>("addr2line");
        const QString gnu = "arm-none-eabi-addr2line";
        const QString llvm = "llvm-addr2line";
        const QString riscV = "riscv64-unknown-elf-gcc -mno-relax -fasynchronous-unwind-tables -g -O2 ";
        QTest::newRow("GCC -O0") << armGcc + "-g -O0" << gnu;
        QTest::newRow("GCC -Os") << armGcc + "-g -Os" << gnu;
        QTest::newRow("GCC LTO") << armGcc + "-g -O2 -flto" << gnu;
        QTest::newRow("GCC LTO, by LLVM") << armGcc + "-g -O2 -flto" << llvm;
        QTest::newRow("GCC DWARF 4") << armGcc + "-gdwarf-4 -O2" << gnu;
        QTest::newRow("GCC DWARF 3") << armGcc + "-gdwarf-3 -O2" << gnu;
        QTest::newRow("big-endian") << armGcc + "-g -O2 -mbig-endian" << gnu;
        QTest::newRow("Clang DWARF 4") << armClang + "-gdwarf-4 -O2" << llvm;
        QTest::newRow("Clang DWARF 5") << armClang + "-gdwarf-5 -O2" << llvm;
        QTest::newRow("Clang LTO") << armClang + "--target=thumbv7em-linux-gnueabihf -static -fno-pic -g -O2 -flto"
                                   << llvm;
        QTest::newRow("RV32, .eh_frame") << riscV + "-march=rv32imafc -mabi=ilp32f" << llvm;
        QTest::newRow("RV64, .eh_frame") << riscV + "-mcmodel=medany" << llvm;
    }

    /// The tools differ in how much of a C++ function's scope and parameters they give.
    static QString bareName(const QString &function)
    {
        static const QRegularExpression name("(operator\\(\\)|\\w+)(\\([\\w, ]*\\))?( const)?$");
        return name.match(function.section(" [clone", 0, 0).section(" (.", 0, 0).section('.', 0, 0)).captured(1);
    }

    /// As readelf writes a rule.
    static QString ruleText(const UnwindRule &rule)
    {
        const QString offset = QString::asprintf("%+d", static_cast<int>(rule.offset));
        switch (rule.kind) {
        case UnwindRule::Kind::RegisterPlusOffset:
            return 'r' + QString::number(rule.baseRegister) + offset;
        case UnwindRule::Kind::SavedAtCfaOffset:
            return 'c' + offset;
        default:
            return "other";
        }
    }

    static QString rulesText(const UnwindRules *rules)
    {
        if (rules == nullptr) {
            return "none";
        }
        QString text = ruleText(rules->cfa);
        for (const auto &[number, rule] : rules->registers) {
            text += QString(" r%1=%2").arg(number).arg(ruleText(rule));
        }
        return text;
    }

    /// By address, from readelf's tables. It must not know the machine, or it would give the registers names.
    static std::map<std::uint64_t, QString> readelfRules(const ScratchFolder &folder)
    {
        folder.write("no-machine.elf", folder.read("firmware.elf").replace(18, 2, QByteArray(2, '\0')));
        const QString output = runBuildTool("arm-none-eabi-readelf --debug-dump=frames-interp no-machine.elf", folder);
        static const QRegularExpression heading(
            "^(\\w+) \\w+ \\w+ (?:CIE .* ra=(\\d+)|FDE cie=(\\w+) pc=(\\w+)\\.\\.(\\w+))");
        std::map<std::uint64_t, QString> byAddress;
        std::map<QString, QString> initialRules;
        QString returnRegister;
        for (const QString &block : output.split("\n\n")) {
            const QStringList lines = block.trimmed().split('\n');
            const QRegularExpressionMatch match = heading.match(lines.front());
            const bool isCie = !match.captured(2).isEmpty();
            returnRegister = isCie ? 'r' + match.captured(2) : returnRegister;
            const std::uint64_t start = match.captured(4).toULongLong(nullptr, 16);
            const std::uint64_t end = start == 0 ? 0 : match.captured(5).toULongLong(nullptr, 16);
            const auto fill = [&](std::uint64_t from, const QString &rules) {
                for (std::uint64_t address = from; address < end; address += 2) {
                    byAddress[address] = rules;
                }
            };
            fill(start, initialRules[match.captured(3)]);
            const QStringList columns = lines.value(1).simplified().split(' ');
            for (const QString &line : lines.mid(2)) {
                const QStringList cells = line.simplified().split(' ');
                QString rules = cells.value(1);
                for (qsizetype column = 2; column < cells.size(); ++column) {
                    // It writes "u" for a register that has no rule yet.
                    if (cells[column] != "u" && cells[column] != "s") {
                        rules +=
                            ' ' + (columns[column] == "ra" ? returnRegister : columns[column]) + '=' + cells[column];
                    }
                }
                fill(cells[0].toULongLong(nullptr, 16), rules);
                if (isCie) {
                    initialRules[match.captured(1)] = rules;
                }
            }
        }
        return byAddress;
    }

private slots:
    void framesAgreeWithAddr2line_data() { addBuilds(); }

    void framesAgreeWithAddr2line()
    {
        QFETCH(QString, compiler);
        QFETCH(QString, addr2line);
        const ScratchFolder folder;
        const FirmwareImage image(buildLookupFirmware(folder, compiler));
        QVERIFY(image.notes().empty());
        const std::vector<std::uint64_t> addresses = codeAddressesOf(image);
        QByteArray input;
        for (const std::uint64_t address : addresses) {
            input += "0x" + QByteArray::number(static_cast<quint64>(address), 16) + '\n';
        }
        const QStringList answers =
            QString('\n' + runBuildTool(addr2line + " -a -f -i -C -e firmware.elf", folder, input))
                .split("\n0x")
                .mid(1);
        QCOMPARE(static_cast<std::size_t>(answers.size()), addresses.size());

        std::size_t deepest = 0;
        for (std::size_t index = 0; index < addresses.size(); ++index) {
            const QStringList lines = answers[static_cast<qsizetype>(index)].trimmed().split('\n');
            QStringList expected{lines.front()};
            for (qsizetype line = 1; line + 1 < lines.size(); line += 2) {
                const QString place = QDir::cleanPath(lines[line + 1].section(" (discriminator", 0, 0));
                expected << bareName(lines[line]) << (place.endsWith(":?") || place.endsWith(":0") ? "" : place);
            }
            const std::vector<SourceFrame> frames = image.framesAt(addresses[index]);
            QStringList actual{lines.front()};
            for (const auto &[function, definition, position] : frames) {
                actual << bareName(QString::fromUtf8(function))
                       << (position.line == 0
                               ? ""
                               : QString::fromUtf8(position.file) + ':' + QString::number(position.line));
            }
            // In C++, binutils gives an inlined function without a mangled name the name of the symbol around it.
            if (!addr2line.startsWith("llvm") && frames.size() > 1 && actual.join(' ').contains(".cpp:")) {
                expected[1] = actual[1];
            }
            QCOMPARE(actual.join(' '), expected.join(' '));
            deepest = std::max(deepest, frames.size());
        }
        QVERIFY(addresses.size() > 100);
        QVERIFY(deepest >= 3);
    }

    void unwindRulesAgreeWithReadelf_data() { addBuilds(); }

    void unwindRulesAgreeWithReadelf()
    {
        QFETCH(QString, compiler);
        const ScratchFolder folder;
        const FirmwareImage image(buildLookupFirmware(folder, compiler));
        const std::map<std::uint64_t, QString> expected = readelfRules(folder);
        std::set<QString> distinct;
        for (const std::uint64_t address : codeAddressesOf(image)) {
            const QString actual = rulesText(image.unwindRulesAt(address));
            QCOMPARE(actual, expected.contains(address) ? expected.at(address) : "none");
            distinct.insert(actual);
        }
        QVERIFY(distinct.size() > 5);
        QCOMPARE(image.unwindRulesAt(0x08000000)->returnAddressRegister,
                 image.elf().machine() == ElfMachine::Arm ? 14 : 1);
    }

    void discardedFunctionsDoNotHideCodeAtZero_data() { addBuilds(); }

    /// The tools themselves go wrong here, so the oracle is the same program at another address.
    void discardedFunctionsDoNotHideCodeAtZero()
    {
        QFETCH(QString, compiler);
        const ScratchFolder folder;
        const FirmwareImage high(buildLookupFirmware(folder, compiler, 0x08000000));
        const FirmwareImage low(buildLookupFirmware(folder, compiler, 0));
        for (const std::uint64_t address : codeAddressesOf(low)) {
            QCOMPARE(describeFrames(low.framesAt(address)), describeFrames(high.framesAt(0x08000000 + address)));
            QCOMPARE(rulesText(low.unwindRulesAt(address)), rulesText(high.unwindRulesAt(0x08000000 + address)));
            QVERIFY(high.framesAt(address).empty());
            QVERIFY(high.unwindRulesAt(address) == nullptr);
        }
        QCOMPARE(low.framesAt(0).back().function, "first");
    }
};

CYCLESIGHT_SUITE(SymbolOraclesTest);

} // namespace cyclesight::test

#include "symbol_oracles_test.moc"
