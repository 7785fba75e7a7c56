#include "greedy_firmware.h"
#include "support/program.h"
#include "support/suite.h"

#include <QJsonArray>

#include <random>

using namespace cyclesight::test;

class SizeCommandTest : public QObject {
    Q_OBJECT

    static QJsonObject sizeOf(const QStringList &arguments)
    {
        return runProgram(QStringList{"size", "--format", "json"} + arguments).json();
    }

    static QJsonObject named(const QJsonValue &list, const QString &name)
    {
        for (const auto &entry : list.toArray()) {
            if (entry.toObject()["name"] == name) {
                return entry.toObject();
            }
        }
        return {};
    }

    static qint64 sumOf(const QJsonValue &list, const QString &field)
    {
        qint64 sum = 0;
        for (const auto &entry : list.toArray()) {
            sum += entry.toObject()[field].toInteger();
        }
        return sum;
    }

    struct GnuSize {
        qint64 text = 0;
        qint64 data = 0;
        qint64 bss = 0;
    };

    static GnuSize gnuSizeOf(const QString &file)
    {
        const QList<QByteArray> words = runArmTool("size", {file}).split('\n').value(1).simplified().split(' ');
        return {words.value(0).toLongLong(), words.value(1).toLongLong(), words.value(2).toLongLong()};
    }

    ScratchFolder m_folder;
    QString m_greedy;
    QString m_frugal;

private slots:
    void initTestCase()
    {
        m_greedy = buildGreedyFirmware(m_folder, "greedy.elf", {"-g", "-O0", "-u", "_printf_float", "-funwind-tables"});
        m_frugal = buildGreedyFirmware(
            m_folder, "frugal.elf",
            {"-g", "-Os", "-DFRUGAL", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"});
    }

    void theDemoAgreesWithGnuSize_data()
    {
        QTest::addColumn<QString>("variant");
        for (const char *variant : {"O0", "O2", "Os", "gc", "lto", "log"}) {
            QTest::newRow(variant) << variant;
        }
    }

    void theDemoAgreesWithGnuSize()
    {
        QFETCH(QString, variant);
        const QString file = CYCLESIGHT_BINARY_DIR "/firmware/size-" + variant + "-mps2-an386.elf";
        const GnuSize gnu = gnuSizeOf(file);
        const QJsonObject size = sizeOf({file});
        QVERIFY(gnu.text > 5000);
        QCOMPARE(size["flash_bytes"].toInteger(), gnu.text + gnu.data);
        QCOMPARE(size["ram_bytes"].toInteger(), gnu.data + gnu.bss);
        for (const char *list : {"sections", "files"}) {
            QCOMPARE(sumOf(size[list], "flash_bytes"), gnu.text + gnu.data);
            QCOMPARE(sumOf(size[list], "ram_bytes"), gnu.data + gnu.bss);
        }
        QVERIFY2(named(size["files"], "perf_frame.c")["flash_bytes"].toInteger() > 100,
                 "Source files are known, under LTO too");
        QCOMPARE(named(size["findings"], "unoptimised").isEmpty(), variant != "O0");
        QCOMPARE(named(size["findings"], "no_sections").isEmpty(), !variant.startsWith('O'));
    }

    void ramHoldsCopiedCodeButNoConstructorTable()
    {
        const QJsonObject size = sizeOf({m_greedy, "--flash", "64 KiB"});
        const GnuSize gnu = gnuSizeOf(m_greedy);
        const qint64 copiedCode = named(size["sections"], ".ramfunc")["ram_bytes"].toInteger();
        QVERIFY(copiedCode > 0);
        QCOMPARE(size["flash_bytes"].toInteger(), gnu.text + gnu.data);
        QCOMPARE(size["ram_bytes"].toInteger(),
                 gnu.data + gnu.bss + copiedCode - named(size["sections"], ".init_array")["bytes"].toInteger());
        QCOMPARE(named(size["sections"], ".stack")["flash_bytes"], 0);
        QCOMPARE(size["flash_fill"].toDouble(), static_cast<double>(gnu.text + gnu.data) / 65536);
        QVERIFY(size["ram_fill"].isNull());
    }

    void symbolsAreDemangledAndKnowTheirFiles()
    {
        const QJsonObject size = sizeOf({m_greedy});
        QCOMPARE(named(size["symbols"], "shapes::Square<int>::area(int)")["file"], "shapes.cpp");
        QCOMPARE(named(size["symbols"], "lookup_table")["bytes"], 300);
        QCOMPARE(named(size["symbols"], "lookup_table")["file"], "main.c");
        QCOMPARE(named(size["files"], "shapes.cpp")["ram_bytes"], 24);
    }

    void bytesWithoutASymbolOrAFileAreInBrackets()
    {
        const QJsonValue files = sizeOf({buildGreedyFirmware(m_folder, "plain.elf", {"-DFRUGAL"})})["files"];
        QCOMPARE(named(files, "[.stack without symbols]")["ram_bytes"], 2048);
        QVERIFY(named(files, "[unknown file]")["flash_bytes"].toInteger() > 300);
    }

    void findingsNameWhatWastesFlash()
    {
        const QJsonValue findings = sizeOf({m_greedy})["findings"];
        for (const char *name : {"soft_double", "soft_float", "printf_float", "exceptions", "heap", "log_strings",
                                 "unoptimised", "no_sections"}) {
            QVERIFY2(named(findings, name)["bytes"].toInteger() > 100, name);
        }
        QVERIFY(named(findings, "printf_float")["bytes"].toInteger() > 4000);
        QCOMPARE(sizeOf({m_frugal})["findings"].toArray(), QJsonArray());
    }

    void twoBuildsShowWhatGrewAndShrank()
    {
        const QJsonObject size = sizeOf({m_greedy, m_frugal});
        const qint64 change = size["flash_bytes"].toInteger() - sizeOf({m_greedy})["flash_bytes"].toInteger();
        QVERIFY(change < -10'000);
        QCOMPARE(size["flash_change_bytes"].toInteger(), change);
        const QJsonValue symbols = size["changes"].toObject()["symbols"];
        QCOMPARE(sumOf(symbols, "flash_change_bytes"), change);
        QCOMPARE(named(symbols, "_dtoa_r")["flash_bytes"], 0);
        QVERIFY(named(symbols, "lookup_table").isEmpty());
        QVERIFY(runProgram({"size", m_greedy, m_frugal}).output.contains("Flash shrank by"));
        QVERIFY(
            runProgram({"size", m_greedy, m_frugal, "--format", "csv", "--by", "file"}).output.contains("\"main.c\""));
    }

    void attachedBuildsJoinComparisonAndGate()
    {
        for (const QString name : {"greedy", "frugal"}) {
            QCOMPARE(runProgram({"record", "demo", "--duration", "1", "-o", m_folder.path(name + ".cys"), "--elf",
                                 m_folder.path(name + ".elf")})
                         .status,
                     0);
        }
        const QString before = m_folder.path("greedy.cys");
        const QString after = m_folder.path("frugal.cys");
        QCOMPARE(sizeOf({before}), sizeOf({m_greedy}));
        const QJsonObject comparison =
            runProgram({"compare", before, after, "--format", "json", "-o", m_folder.path("change.html")}).json();
        QCOMPARE(comparison["flash_change_bytes"], sizeOf({m_greedy, m_frugal})["flash_change_bytes"]);
        QVERIFY(m_folder.read("change.html").contains("_dtoa_r"));

        const QString budgets = m_folder.write("budgets.toml", "[size]\nflash = \"4 KiB\"\n");
        const Outcome over = runProgram({"check", before, "--budgets", budgets});
        QCOMPARE(over.status, 1);
        QVERIFY(over.output.contains("more flash than its budget"));
        QCOMPARE(runProgram({"check", after, "--budgets", budgets}).status, 0);
        QCOMPARE(runProgram({"check", before, "--budgets", budgets, "--elf", m_frugal}).status, 0);
    }

    void aStrippedOrCutFileGivesWhatItCan()
    {
        const qint64 flash = sizeOf({m_frugal})["flash_bytes"].toInteger();
        runArmTool("strip", {m_frugal, "-o", m_folder.path("stripped.elf")});
        const QJsonObject stripped = sizeOf({m_folder.path("stripped.elf")});
        QCOMPARE(stripped["flash_bytes"].toInteger(), flash);
        QVERIFY(stripped["warnings"].toArray().first().toString().contains("stripped"));

        const QJsonObject cut = sizeOf({m_folder.write("cut.elf", m_folder.read("frugal.elf").chopped(900))});
        QVERIFY(cut["warnings"].toArray().first().toString().contains("cut short"));
        QVERIFY(std::abs(cut["flash_bytes"].toInteger() - flash) < 16);
    }

    void otherFilesGetAClearMessage_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray() << "empty";
        QTest::newRow("hex") << QByteArray(":020000040800F2\n") << "not an ELF file";
        QTest::newRow("library") << QByteArray("!<arch>\n") << "library";
        QTest::newRow("a header's start") << QByteArray("\177ELF\1\1\1") << "damaged";
    }

    void otherFilesGetAClearMessage()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const Outcome outcome = runProgram({"size", m_folder.write("other", content)});
        QCOMPARE(outcome.status, 3);
        QVERIFY2(outcome.errors.contains(message), qPrintable(outcome.errors));
    }

    void damageNeverCrashes()
    {
        std::mt19937 random(22);
        const QByteArray valid = m_folder.read("frugal.elf");
        for (int trial = 0; trial < 60; ++trial) {
            QByteArray damaged = valid;
            for (int flip = 0; flip < 40; ++flip) {
                // The tables and the debug information lie at the end.
                damaged[valid.size() - 1 - static_cast<qsizetype>(random() % 4000)] = static_cast<char>(random());
            }
            const int status = runProgram({"size", m_folder.write("damaged.elf", damaged)}).status;
            QVERIFY2(status == 0 || status == 3, qPrintable(QString::number(trial)));
        }
    }
};

CYCLESIGHT_SUITE(SizeCommandTest);
#include "size_command_test.moc"
