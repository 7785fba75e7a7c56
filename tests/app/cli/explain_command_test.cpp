#include "support/emulated_board.h"
#include "support/program.h"
#include "support/rtos_board.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cyclesight::test {

/// `explain`, and what `stats`, `check` and the report say of an RTOS and of a crash.
class ExplainCommandTest : public QObject {
    Q_OBJECT

    static QByteArray fieldsOf(const QJsonValue &entry, const QStringList &names)
    {
        QJsonArray values;
        for (const QString &name : names) {
            values.append(entry[name]);
        }
        return QJsonDocument(values).toJson(QJsonDocument::Compact);
    }

    ScratchFolder m_folder;
    QString m_inversions;

private slots:
    void initTestCase()
    {
        RtosBoard rtos({.setsPeriod = true});
        for (const std::uint64_t ticks : {600, 700, 650}) {
            rtos.runSteadily(99);
            rtos.run(rtos.inversion(ticks));
        }
        rtos.runSteadily(100);
        const std::vector<std::uint8_t> bytes = rtos.bytes();
        m_inversions =
            m_folder.write("run.bin", QByteArray(reinterpret_cast<const char *>(bytes.data()), std::ssize(bytes)));
    }

    void printsEachCauseOnce()
    {
        const Outcome outcome = runProgram({"explain", m_inversions});
        QCOMPARE(outcome.status, 0);
        const QString sentence =
            "step took 790 µs, usually 90.0 µs: it waited 700 µs for cal_lock, which logger held "
            "while running crc. This is a priority inversion: control has priority 5, and logger has 1.";
        QCOMPARE(QString(outcome.output),
                 "0:00.400000  Priority inversion, over budget, 3 times\n  " + sentence + '\n');

        const QJsonArray moments =
            runProgram({"explain", m_inversions, "--format", "json"}).json()["moments"].toArray();
        QCOMPARE(moments.size(), 1);
        QCOMPARE(fieldsOf(moments[0], {"counter", "at_s", "elapsed_us", "over_budget", "cause", "kind", "count"}),
                 R"(["step",0.4,790,true,"crc","blocked",3])");
        QCOMPARE(moments[0]["text"].toString(), sentence);

        QCOMPARE(runProgram({"export", m_inversions, "-o", m_folder.path("report.html")}).status, 0);
        const QString report = m_folder.read("report.html");
        QCOMPARE(report.count("step took"), 1);
        QVERIFY(report.contains(sentence) && report.contains("seen 3 times"));
        QVERIFY(report.contains("Max ready") && report.contains("Max hold") && report.contains("Jitter"));
        QCOMPARE(runProgram({"explain", m_inversions, "--from", "0.7"}).output,
                 "No budget was missed, and no call stands out.\n");
    }

    void statsHasPeriodsTasksAndLocks()
    {
        const QJsonObject stats = runProgram({"stats", m_inversions, "--format", "json"}).json();
        QCOMPARE(
            fieldsOf(counterNamed(stats, "step"), {"period_mean_us", "period_min_us", "period_max_us", "jitter_us"}),
            "[2000,2000,2000,0]");
        QCOMPARE(fieldsOf(stats["tasks"][2], {"name", "priority", "stack_bytes", "ready_max_us", "ready_us"}),
                 R"(["logger",1,1024,60,300])");
        QCOMPARE(
            fieldsOf(stats["locks"][0], {"name", "takes", "contended", "wait_max_us", "hold_max_us", "inversions"}),
            R"(["cal_lock",403,3,700,840,3])");
        QVERIFY(runProgram({"stats", m_inversions, "--format", "csv"})
                    .output.split('\n')
                    .front()
                    .endsWith(",period_mean_us,period_min_us,period_max_us,jitter_us"));
        const QString table = QString(runProgram({"stats", m_inversions}).output).simplified();
        QVERIFY2(table.contains("cal_lock 403 3 3 700 µs 840 µs 0"), qPrintable(table));
    }

    void aSavedRangeKeepsItsCausesAndTotals()
    {
        const QString part = m_folder.path("part.cys");
        QCOMPARE(runProgram({"export", m_inversions, "--from", "0.3", "--to", "0.55", "-o", part}).status, 0);
        const QJsonValue moment = runProgram({"explain", part, "--format", "json"}).json()["moments"][0];
        QCOMPARE(fieldsOf(moment, {"elapsed_us", "cause", "kind", "count"}), R"([790,"crc","blocked",1])");
        const QJsonObject saved = runProgram({"stats", part, "--format", "json"}).json();
        const QJsonObject range =
            runProgram({"stats", m_inversions, "--from", "0.3", "--to", "0.55", "--format", "json"}).json();
        const QStringList counts{"takes", "contended", "inversions"};
        QCOMPARE(fieldsOf(saved["locks"][0], counts), fieldsOf(range["locks"][0], counts));
        QVERIFY(saved["locks"][0]["takes"].toInt() < 403);
        QCOMPARE(fieldsOf(counterNamed(saved, "step"), {"period_mean_us", "jitter_us"}), "[2000,0]");
    }

    void aCrashComesFirstAndFailsTheCheck()
    {
        const QString elf = firmwareImage("mps2-an386", "crashes-O2");
        const QString capture = m_folder.write("crash.bin", captureFromBoard("mps2-an386", elf, "=== end"));
        const auto firstOf = [](const QStringList &arguments) {
            return runProgram(QStringList{"explain", "--format", "json"} + arguments).json()["moments"].toArray().at(0);
        };
        const QJsonValue bare = firstOf({capture});
        QCOMPARE(fieldsOf(bare, {"kind", "counter", "elapsed_us"}), R"(["crash","inner",null])");
        QVERIFY2(bare["text"].toString().contains("A bus fault at 0x"), qPrintable(bare["text"].toString()));

        const QString text = firstOf({capture, "--elf", elf})["text"].toString();
        QVERIFY2(
            text.contains(QRegularExpression(R"(A bus fault in read_from_nowhere \(crashes\.c:\d+\).*0x3ffffff0)")),
            qPrintable(text));
        QCOMPARE(runProgram({"export", capture, "--elf", elf, "-o", m_folder.path("crash.cys")}).status, 0);
        QCOMPARE(firstOf({m_folder.path("crash.cys")})["text"].toString(), text);
        QVERIFY(runProgram({"explain", m_folder.path("crash.cys")}).output.contains("log: round 39"));

        QVERIFY(runProgram({"stats", capture}).errors.contains("The board crashed."));
        Program recording;
        recording.start({"record", "-", "-o", m_folder.path("live.cys")});
        recording.process().write(m_folder.read("crash.bin"));
        QVERIFY(recording.says("The board crashed."));
        QCOMPARE(recording.finish().status, 0);

        const QString wrong = firstOf({capture, "--elf", firmwareImage("mps2-an386", "crashes-O0")})["text"].toString();
        QCOMPARE(wrong, bare["text"].toString() + " The ELF file is from another build, so it cannot name this code.");
        for (const auto crash :
             runProgram({"explain", capture, "--elf", elf, "--format", "json"}).json()["moments"].toArray()) {
            QVERIFY(!crash.toObject().value("text").toString().contains("another build"));
        }

        // Up to the first reboot, which would also end the check with that status.
        const Outcome check =
            runProgram({"check", capture, "--to", QString::number(bare["at_s"].toDouble() + 1e-6, 'f', 7)});
        QCOMPARE(check.status, 3);
        QVERIFY2(check.errors.contains("The board crashed at") && !check.errors.contains("during the run"),
                 qPrintable(check.errors));
        const QString part = m_folder.path("last.cys");
        const QString end = QString::number(bare["at_s"].toDouble() + 1e-6, 'f', 7);
        QCOMPARE(runProgram({"export", capture, "--elf", elf, "--to", end, "-o", part}).status, 0);
        QCOMPARE(firstOf({part})["text"].toString(), text);
        QCOMPARE(runProgram({"check", part}).status, 3);
    }
};

CYCLESIGHT_SUITE(ExplainCommandTest);

} // namespace cyclesight::test

#include "explain_command_test.moc"
