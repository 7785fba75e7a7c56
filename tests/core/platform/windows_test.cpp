#include "model/input_error.h"
#include "platform/devices.h"
#include "platform/input_stream.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "sources/source_factory.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "writers/output/output_file.h"

#include <future>

#include <windows.h>

namespace cyclesight::test {

class WindowsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareProcess(); }

    void survivesTheEndOfAThreadThatMatchedAPattern()
    {
        for (int turn = 0; turn < 20; ++turn) {
            QVERIFY(std::async(std::launch::async, [] { return namesSource("COM3"); }).get());
        }
    }

    void takesEverySpellingOfAPort()
    {
        for (const char *typed : {"COM12", "com12", "COM12:", R"(\\.\COM12)", "//./com12"}) {
            QVERIFY2(namesSource(typed), typed);
            QCOMPARE(resolvePort(typed), "COM12");
        }
        QCOMPARE(resolvePort("//./CNCA0"), R"(\\.\CNCA0)");
        for (const char *file : {"COM12.cys", R"(C:\COM\run.cys)", R"(\\server\share\run.cys)", "tty1"}) {
            QVERIFY2(!namesSource(file), file);
        }
    }

    void saysThatAnotherProgramHasTheFileOpen()
    {
        const ScratchFolder folder;
        // Like most programs, Qt lets nobody remove a file that it has open.
        QFile spreadsheet(folder.write("figures.csv", "old"));
        QVERIFY(spreadsheet.open(QIODevice::ReadOnly));
        QString message;
        try {
            writeOutputFile(toPath(spreadsheet.fileName()), "new");
        } catch (const InputError &error) {
            message = QString::fromUtf8(error.what());
        }
        QVERIFY2(message.contains(R"(\figures.csv is open in another program)"), qPrintable(message));
        QCOMPARE(folder.read("figures.csv"), "old");
        QCOMPARE(folder.names(), QStringList{"figures.csv"});
    }

    void stopsWaitingForAQuietPipe()
    {
        HANDLE readEnd = nullptr;
        HANDLE writeEnd = nullptr;
        QVERIFY(CreatePipe(&readEnd, &writeEnd, nullptr, 0) && SetStdHandle(STD_INPUT_HANDLE, readEnd));
        InputStream stream("-");
        QVERIFY(!stream.ready() && !stream.size());
        DWORD written = 0;
        QVERIFY(WriteFile(writeEnd, "a\r\n", 3, &written, nullptr) && stream.ready());
        QCOMPARE(stream.read({}), "a\r\n");

        std::stop_source stop;
        auto waiting = std::async(std::launch::async, [&] { return stream.read(stop.get_token()); });
        QCOMPARE(waiting.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
        stop.request_stop();
        QCOMPARE(waiting.get(), QByteArray());

        CloseHandle(writeEnd);
        QCOMPARE(stream.read({}), QByteArray());
    }
};

CYCLESIGHT_SUITE(WindowsTest);

} // namespace cyclesight::test

#include "windows_test.moc"
