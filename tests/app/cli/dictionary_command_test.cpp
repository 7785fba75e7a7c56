#include "support/program.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

namespace cyclesight::test {

class DictionaryCommandTest : public QObject {
    Q_OBJECT

    const QString m_firmware = QCoreApplication::applicationFilePath();
    ScratchFolder m_folder;
    QByteArray m_wire;

private slots:
    void initTestCase()
    {
        ScriptedBoard board(sampleHertz);
        PERF_LOG("motor %d is hot", 7);
        m_wire = runSampleLoop(board, 10);
    }

    void restoresTextFromTheElf()
    {
        const Outcome outcome = runProgram({"console", "-", "--elf", m_firmware}, m_wire);
        QCOMPARE(outcome.output, "0:00.000  motor 7 is hot\n");
        QCOMPARE(outcome.errors, "");
    }

    void keepsTextFromAWrittenDictionaryInTheSession()
    {
        const QString dictionary = m_folder.path("logs.json");
        const QString session = m_folder.path("run.cys");
        QCOMPARE(runProgram({"dictionary", m_firmware, "-o", dictionary}).status, 0);
        QCOMPARE(runProgram({"dictionary", m_firmware}).output, m_folder.read("logs.json"));
        QCOMPARE(runProgram({"record", "-", "--elf", dictionary, "-o", session}, m_wire).status, 0);
        QCOMPARE(runProgram({"console", session}).output, "0:00.000  motor 7 is hot\n");
        QVERIFY(runProgram({"console", session, "--elf", dictionary}).errors.contains("no effect"));
    }

    void refusesAnotherBuild()
    {
        const Outcome outcome =
            runProgram({"console", "-", "--elf", CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo"}, m_wire);
        QVERIFY(outcome.output.contains("[log "));
        QVERIFY2(outcome.errors.contains("another build"), qPrintable(outcome.errors));
    }

    void recordsNothingWithAnUnreadableDictionary()
    {
        const QString notes = m_folder.write("notes.txt", "hello");
        const Outcome outcome = runProgram({"record", "demo", "--elf", notes, "-o", m_folder.path("none.cys")});
        QCOMPARE(outcome.status, 3);
        QVERIFY(outcome.errors.contains(notes));
        QVERIFY(!m_folder.names().contains("none.cys"));
    }

    void theDemoBringsItsOwn()
    {
        Program program;
        program.process().setProcessChannelMode(QProcess::MergedChannels);
        program.start({"console", "demo"});
        QByteArray text;
        QVERIFY(
            QTest::qWaitFor([&] { return (text += program.process().readAll()).contains("journal: page"); }, 60'000));
        QVERIFY2(!text.contains("[log "), text);
    }
};

CYCLESIGHT_SUITE(DictionaryCommandTest);

} // namespace cyclesight::test

#include "dictionary_command_test.moc"
