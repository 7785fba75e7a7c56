#include "support/program.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

namespace cyclesight::test {

class CompareCommandTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    QString m_raw;

private slots:
    void initTestCase() { m_raw = m_folder.write("raw", sampleCapture(500)); }

    void saysWhichIsFaster()
    {
        const QStringList compare = {"compare", m_raw, "--counters", "motor/fir", "motor/pid"};
        const Outcome text = runProgram(compare + QStringList{"-o", m_folder.path("both.html")});
        QCOMPARE(text.status, 0);
        const QByteArray sentence = "motor/pid is 3.0× faster than motor/fir";
        QVERIFY2(text.output.contains(sentence), text.output);
        QVERIFY(m_folder.read("both.html").contains(sentence));

        const QJsonObject pid = counterNamed(runProgram(compare + QStringList{"--format", "json"}).json(), "motor/pid");
        QCOMPARE(pid["ratio"].toDouble(), 1.0 / 3);
        QCOMPARE(pid["verdict"], QJsonValue("faster"));
        QCOMPARE(pid["before"]["mean_us"], QJsonValue(300));
        QCOMPARE(pid["after"]["mean_us"], QJsonValue(100));
    }

    void takesAnyNameAndKeepsItText()
    {
        const Outcome csv = runProgram({"compare", "--counters", formulaName, markupName, m_raw, "--format", "csv"});
        QCOMPARE(csv.status, 0);
        QVERIFY2(csv.output.endsWith("\n\"Queue<int>::push & \"\"x\"\"\",\"'=1+1\",slower,2,,,10,100,20,200,\n"),
                 csv.output);
    }

    void suggestsTheNearestName_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("hint");
        QTest::newRow("slip") << "motor/pdi"
                              << "mean \"motor/pid\"";
        QTest::newRow("case") << "LOOP"
                              << "mean \"loop\"";
        QTest::newRow("no module") << "fir"
                                   << "mean \"motor/fir\"";
        QTest::newRow("start only") << "Queue"
                                    << "mean \"Queue<int>";
        QTest::newRow("nothing near") << "bluetooth"
                                      << "lists them";
    }

    void suggestsTheNearestName()
    {
        QFETCH(QString, typed);
        QFETCH(QString, hint);
        const Outcome outcome = runProgram({"compare", m_raw, "--counters", "loop", typed});
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.errors.contains(hint), qPrintable(outcome.errors));
    }

    void doesNotJudgeWithoutCalls()
    {
        const Outcome outcome =
            runProgram({"compare", m_raw, "--counters", "loop", "motor/pid", "--from", "9", "--format", "json"});
        QCOMPARE(outcome.status, 3);
        QCOMPARE(counterNamed(outcome.json(), "motor/pid").value("verdict"), QJsonValue("unsure"));
    }

    void takesTheSizesOfTheLaterRunFromItsElf()
    {
        const ScratchFolder folder;
        const QString oldElf = CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo";
        const QString newElf = CYCLESIGHT_BINARY_DIR "/firmware/demo-mps2-an386.elf";
        const QString raw = folder.write("run.bin", sampleCapture(100));
        const QString old = folder.path("old.cys");
        QCOMPARE(runProgram({"export", raw, "--elf", oldElf, "-o", old}).status, 0);
        const auto flashChange = [](const QStringList &words) {
            return runProgram(words + QStringList{"--format", "json"}).json().value("flash_change_bytes").toInteger();
        };
        const qint64 change = flashChange({"size", oldElf, newElf});
        QVERIFY(change != 0);
        QCOMPARE(flashChange({"compare", old, raw, "--elf", newElf}), change);
    }
};

CYCLESIGHT_SUITE(CompareCommandTest);

} // namespace cyclesight::test

#include "compare_command_test.moc"
