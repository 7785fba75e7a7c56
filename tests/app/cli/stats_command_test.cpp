#include "decoders/probe/framing.h"
#include "support/program.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <csignal>
#include <sys/stat.h>

namespace cyclesight::test {

class StatsCommandTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    QString m_raw;

    static QJsonObject statsOf(const QStringList &arguments, const QByteArray &input = {})
    {
        return runProgram(QStringList{"stats", "--format", "json"} + arguments, input).json();
    }

private slots:
    // The ending is misleading on purpose.
    void initTestCase() { m_raw = m_folder.write("raw 电机.csv", sampleCapture(2000)); }

    void givesTheScriptsFigures()
    {
        const QJsonObject stats = statsOf({m_raw});
        QCOMPARE(stats["clock_hz"], QJsonValue(10'000'000));
        QCOMPARE(stats["boots"], QJsonValue(1));
        QCOMPARE(stats["spans_lost"], QJsonValue(0));
        QCOMPARE(stats["frames_damaged"], QJsonValue(0));
        QCOMPARE(stats["warnings"], QJsonValue(QJsonArray()));
        QCOMPARE(stats["tasks"], QJsonValue(QJsonArray()));
        const QJsonObject loop = counterNamed(stats, "loop");
        QCOMPARE(loop["calls"], QJsonValue(2000));
        QCOMPARE(loop["spans_received"], QJsonValue(2000));
        QCOMPARE(loop["budget_misses"], QJsonValue(0));
        QCOMPARE(loop["total_cycles"], QJsonValue(9'000'000));
        QCOMPARE(loop["net_us"], QJsonValue(900'000));
        QCOMPARE(loop["self_us"], QJsonValue(100'000));
        QCOMPARE(loop["mean_us"], QJsonValue(450));
        QCOMPARE(loop["max_cycles"], QJsonValue(4500));
        QCOMPARE(loop["share"].toDouble(), 0.05);
        QCOMPARE(counterNamed(stats, markupName).value("min_us"), QJsonValue(20));
    }

    void tableAndCsvAgreeWithJson()
    {
        const QString table = runProgram({"stats", m_raw}).output;
        const QRegularExpression firstRow(R"(^Counter.*\nmotor/fir +30 % +2,000 +600 ms +600 ms +300 µs +300 µs)");
        QVERIFY2(table.contains(firstRow), qPrintable(table));

        const QStringList csv = QString(runProgram({"stats", m_raw, "--format", "csv"}).output).split('\n');
        const QStringList columns = csv.front().split(',');
        const QStringList cells = csv.filter("motor/pid").value(0).split(',');
        QJsonObject pid = counterNamed(statsOf({m_raw}), "motor/pid");
        QCOMPARE(pid.take("cores"), QJsonValue(QJsonArray{0}));
        QCOMPARE(columns.size(), pid.size());
        for (qsizetype column = 1; column + 1 < columns.size(); ++column) {
            QCOMPARE(cells.value(column).toDouble(), pid[columns[column]].toDouble());
        }
        QCOMPARE(csv.filter("\"'=1+1\",2000,").size(), 1);
    }

    void readsTheSameFromASessionAndFromPipes()
    {
        const QJsonObject expected = statsOf({m_raw});
        QCOMPARE(runProgram({"export", m_raw, "-o", m_folder.path("run.cys")}).status, 0);
        QCOMPARE(statsOf({m_folder.path("run.cys")}), expected);
        QCOMPARE(statsOf({"-"}, m_folder.read("run.cys")), expected);
        QCOMPARE(statsOf({"/dev/stdin"}, sampleCapture(2000)), expected);
    }

    void narrowsToARange()
    {
        QCOMPARE(counterNamed(statsOf({m_raw, "--from", "0.5", "--to", "1.25"}), "loop").value("calls"),
                 QJsonValue(750));
        QCOMPARE(counterNamed(statsOf({m_raw, "--from", "1.5"}), "loop").value("calls"), QJsonValue(500));
        QVERIFY(runProgram({"stats", m_raw, "--from", "60"}).errors.contains("after the session's end"));
    }

    void addsWhatCameBeforeAttachingOnRequest()
    {
        const QByteArray whole = sampleCapture(20'000);
        const QString late = m_folder.write("late", whole.mid(whole.size() / 2));
        QVERIFY(counterNamed(statsOf({late}), "loop").value("calls").toInteger() <= 10'100);
        QCOMPARE(counterNamed(statsOf({late, "--since-boot"}), "loop").value("calls"), QJsonValue(20'000));
    }

    void listensToASource()
    {
        const Outcome outcome = runProgram({"stats", "-", "--duration", "100", "--format", "json"}, sampleCapture(70));
        QCOMPARE(outcome.status, 0);
        QCOMPARE(counterNamed(outcome.json(), "loop").value("calls"), QJsonValue(70));
    }

    void namesWhatIsWrongWithAFile_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("cause");
        const std::vector<std::uint8_t> futureBody(12, 0x0F);
        QTest::newRow("missing") << m_folder.path("absent.cys") << "No such file";
        QTest::newRow("folder") << m_folder.path() << "directory";
        QTest::newRow("empty") << m_folder.write("empty.cys", "") << "is empty";
        QTest::newRow("text") << m_folder.write("notes.cys", "Dear diary,\n") << "only text";
        QTest::newRow("program") << QCoreApplication::applicationFilePath() << "not a Cyclesight session";
        QTest::newRow("large") << m_folder.write("large", QByteArray(17 << 20, '\0')) << "first 16 MiB";
        QTest::newRow("newer") << m_folder.write("newer", bytesOf(wire::wrap(futureBody))) << "newer Cyclesight";
        QTest::newRow("cut session") << m_folder.write("cut.cys", QByteArray("SQLite format 3\0\x10", 17)) << "cut.cys";
    }

    void namesWhatIsWrongWithAFile()
    {
        QFETCH(QString, file);
        QFETCH(QString, cause);
        const Outcome outcome = runProgram({"stats", file});
        QCOMPARE(outcome.status, 3);
        QCOMPARE(outcome.output, "");
        QVERIFY2(outcome.errors.contains(cause) && outcome.errors.contains(file), qPrintable(outcome.errors));
    }

    void showsProgressAndCanBeInterrupted()
    {
        const QString pipe = m_folder.path("quiet pipe");
        QCOMPARE(::mkfifo(qPrintable(pipe), 0600), 0);
        Program program;
        program.start({"stats", pipe});
        QVERIFY(program.says("Read "));
        program.sendSignal(SIGINT);
        QCOMPARE(program.finish().status, 130);
    }

    void noticesThatItsOutputIsLost()
    {
        Program program;
        program.process().setStandardOutputFile("/dev/full", QIODevice::Append);
        program.start({"stats", m_raw});
        QCOMPARE(program.finish().status, 3);
    }
};

CYCLESIGHT_SUITE(StatsCommandTest);

} // namespace cyclesight::test

#include "stats_command_test.moc"
