#include "support/program.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cyclesight::test {

class TraceCommandTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

    Outcome exportTo(const QString &name, const QStringList &options = {}, const QString &input = "loop")
    {
        return runProgram(QStringList{"export", m_folder.path(input), "-o", m_folder.path(name)} + options);
    }

private slots:
    void initTestCase()
    {
        m_folder.write("loop", sampleCapture(1000));
        ScriptedBoard board(sampleHertz);
        for (const char *sequence : {"boot", "update"}) {
            PERF_SEQUENCE_START(sequence);
            board.advance(20'000);
            PERF_STAGE("clocks");
            board.advance(60'000);
            PERF_STAGE("memory");
            PERF_SEQUENCE_STOP();
        }
        board.flush();
        m_folder.write("stages", bytesOf(board.takeBytes()));
    }

    void foldsTheStacksOfARange()
    {
        const Outcome outcome = exportTo("loop.folded", {"--from", "0.25", "--to", "0.75"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.errors, "");
        const QByteArrayList lines = m_folder.read("loop.folded").split('\n');
        QCOMPARE(lines.mid(0, 3), QByteArrayList({"loop 250000", "loop;motor/fir 1500000", "loop;motor/pid 500000"}));
    }

    void writesTheTraceOfARange()
    {
        const Outcome outcome = exportTo("loop.json", {"--from", "0.25", "--to", "0.75"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.errors, "");
        std::map<QString, double> totals;
        const QJsonArray events = QJsonDocument::fromJson(m_folder.read("loop.json"))["traceEvents"].toArray();
        for (const QJsonValue event : events) {
            totals[event["name"].toString()] += event["dur"].toDouble();
        }
        QCOMPARE(totals["motor/fir"], 500 * 300.0);
        QCOMPARE(totals[markupName], 500 * 20.0);
    }

    void drawsTheFlameGraphAndTheLoad()
    {
        QCOMPARE(exportTo("flame.svg", {"--chart", "flame"}).status, 0);
        QVERIFY(m_folder.read("flame.svg").contains("300 ms · 30 %"));
        QCOMPARE(exportTo("load.svg", {"--chart", "load"}).status, 0);
        QVERIFY(m_folder.read("load.svg").contains("motor/fir"));
    }

    void drawsTheSequenceThatIsNamed()
    {
        QCOMPARE(exportTo("stages.svg", {"--chart", "stages", "--counters", "update"}, "stages").status, 0);
        QVERIFY(m_folder.read("stages.svg").contains("<title>update</title>"));
        QVERIFY(m_folder.read("stages.svg").contains("1 run of 8.00 ms, slowest stage memory (75 %)"));
        QCOMPARE(exportTo("wrong.svg", {"--chart", "stages", "--counters", "loop"}).status, 2);
    }
};

CYCLESIGHT_SUITE(TraceCommandTest);

} // namespace cyclesight::test

#include "trace_command_test.moc"
