#include "received_bytes.h"
#include "support/emulated_board.h"
#include "support/suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace cyclesight::test {

/// The probe in other people's builds: drop_in/ by CMake, FetchContent and Make, and every core under both compilers.
class DropInTest : public QObject {
    Q_OBJECT

    const QString m_project = CYCLESIGHT_SOURCE_DIR "/tests/system/drop_in";
    QByteArray m_output;
    QTemporaryDir m_published;

    bool run(const QString &program, const QStringList &arguments, const QString &folder)
    {
        QProcess process;
        process.setWorkingDirectory(folder);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, arguments);
        const bool finished = process.waitForFinished(300'000);
        m_output = finished ? process.readAll() : process.errorString().toUtf8();
        return finished && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    }

    QString archive() const
    {
        return m_published.filePath(QDir(m_published.path()).entryList({"cyclesight-probe-*.tar.gz"}).value(0));
    }

    void checkFirmware(const QTemporaryDir &folder)
    {
        const Received heard = received(captureFromBoard("mps2-an386", folder.filePath("firmware.elf"), "=== end"));
        const auto report = heard.report("pid");
        QCOMPARE(report.calls, 50);
        QVERIFY(report.min > 0);
        std::string printed;
        for (int round = 1; round <= 50; round++) {
            printed += "round " + std::to_string(round) + "\n";
        }
        QCOMPARE(heard.text(), printed);

        QVERIFY(run("arm-none-eabi-nm", {"firmware.elf"}, folder.path()));
        QVERIFY(m_output.contains("PERF_Poll"));
        for (const char *unused : {"PERF_Report", "perf_print", "perf_rtt", "perf_freertos", "perf_kernel"}) {
            QVERIFY2(!m_output.contains(unused), unused);
        }
    }

private slots:
    /// The repository is made anew, so that it holds the files as they are now, committed or not.
    void initTestCase()
    {
        const QString folder = m_published.path();
        QVERIFY2(run("git", {"init", "--bare", "--initial-branch=main", "repository"}, folder), m_output);
        for (const QString command :
             {"add CMakeLists.txt app cmake core firmware_probe", "commit --no-gpg-sign -m All"}) {
            const QStringList settings = {"--git-dir=" + m_published.filePath("repository"),
                                          "--work-tree=.",
                                          "-c",
                                          "user.name=Test",
                                          "-c",
                                          "user.email=test@cyclesight.invalid"};
            QVERIFY2(run("git", settings + command.split(' '), CYCLESIGHT_SOURCE_DIR), m_output);
        }
        QVERIFY2(run("cpack", {"-G", "TGZ", "-B", folder}, CYCLESIGHT_BINARY_DIR), m_output);
    }

    void packsTheProbeAlone()
    {
        QVERIFY2(run("tar", {"--extract", "--strip-components=1", "--one-top-level=probe", "--file", archive()},
                     m_published.path()),
                 m_output);
        QCOMPARE(QDir(m_published.filePath("probe")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name),
                 QStringList({"CMakeLists.txt", "LICENSE", "include", "ports", "src"}));
    }

    void buildsWithCmake_data()
    {
        QTest::addColumn<QString>("fetch");
        const QString git = "GIT_REPOSITORY;file://" + m_published.filePath("repository") + ";GIT_TAG;main";
        QTest::newRow("subdirectory") << "";
        QTest::newRow("git") << git;
        QTest::newRow("git, the probe's folder") << git + ";SOURCE_SUBDIR;firmware_probe";
        QTest::newRow("archive") << "URL;" + archive();
    }

    void buildsWithCmake()
    {
        QFETCH(QString, fetch);
        const QTemporaryDir folder;
        const QStringList arguments = {"-GNinja", "-DFETCH=" + fetch, "-DCMAKE_CXX_COMPILER=absent",
                                       "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON", m_project};
        QVERIFY2(run("cmake", arguments, folder.path()), m_output);
        QVERIFY2(run("cmake", {"--build", ".", "--verbose"}, folder.path()), m_output);
        // Each call of the compiler has the project's own -Werror, and none of ours.
        QCOMPARE(m_output.count("-Werror"), m_output.count("-mcpu=cortex-m4"));
        QCOMPARE(m_output.contains("cyclesight-src"), !fetch.isEmpty());
        checkFirmware(folder);
    }

    void buildsWithMake()
    {
        const QTemporaryDir folder;
        QVERIFY2(run("make", {"OUT=" + folder.path()}, m_project), m_output);
        checkFirmware(folder);
    }

    void compilesWithoutWarnings_data()
    {
        QTest::addColumn<QString>("command");
        const QStringList commands = {
            "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m0 -Os",
            "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m3 -O0 -DPERF_SPANS=0",
            "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m4 -O2 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -DPERF_BASEPRI=0x50",
            "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m7 -O3 -DPERF_EVENT_COUNTERS=1 -DPERF_HISTORY_SIZE=10",
            "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m33 -Og",
            "arm-none-eabi-gcc -std=c99 -mcpu=cortex-m4 -O2 -DPERF_ENABLED=0",
            "arm-none-eabi-gcc -x c++ -std=c++11 -mcpu=cortex-m4 -Os -DPERF_HISTORY_SIZE=10",
            "riscv64-unknown-elf-gcc -std=c99 -march=rv32imac_zicsr -mabi=ilp32 -ffreestanding -Os",
            "clang -std=c99 --target=arm-none-eabi -mcpu=cortex-m0 -ffreestanding -Os",
            "clang -std=c99 --target=arm-none-eabi -mcpu=cortex-m3 -ffreestanding -O0",
            "clang -std=c99 --target=arm-none-eabi -mcpu=cortex-m4 -ffreestanding -O2 -DPERF_BASEPRI=0x50",
            "clang -std=c99 --target=arm-none-eabi -mcpu=cortex-m7 -ffreestanding -O2 -DPERF_HISTORY_SIZE=10",
            "clang -x c++ -std=c++11 --target=arm-none-eabi -mcpu=cortex-m33 -ffreestanding -Os",
            "clang -std=c99 --target=riscv32-unknown-elf -march=rv32imac -ffreestanding -Os",
        };
        for (const QString &command : commands) {
            QTest::newRow(qPrintable(command)) << command;
        }
    }

    void compilesWithoutWarnings()
    {
        QFETCH(QString, command);
        QStringList arguments = command.split(' ');
        const QString compiler = arguments.takeFirst();
        arguments += {"-c", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"};
        arguments += {"-I" CYCLESIGHT_SOURCE_DIR "/firmware_probe/include",
                      CYCLESIGHT_SOURCE_DIR "/firmware_probe/examples/demo/control.c"};
        arguments += "-I" CYCLESIGHT_SOURCE_DIR "/firmware_probe/examples/boards";
        for (const QFileInfo &file : QDir(CYCLESIGHT_SOURCE_DIR "/firmware_probe/src").entryInfoList({"*.c"})) {
            arguments += file.filePath();
        }
        const QTemporaryDir folder;
        QVERIFY2(run(compiler, arguments, folder.path()), m_output);
    }
};

CYCLESIGHT_SUITE(DropInTest);

} // namespace cyclesight::test

#include "drop_in_test.moc"
