#include "support/emulated_board.h"
#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QRegularExpression>

#include <csignal>

namespace cyclesight::test {

/// The gate from end to end: two builds of the demo, in QEMU, through a serial port.
class SlowerFilterTest : public QObject {
    Q_OBJECT

    /// Records until the board has run that long by its own clock, however busy this machine is.
    QString record(const QString &program, const QString &name)
    {
        const EmulatedBoard board("mps2-an386", program);
        const QString file = m_folder.path(name);
        Program recorder;
        recorder.start({"record", board.port(), "-o", file});
        const auto hasEnough = [&file] {
            const QJsonObject stats = runProgram({"stats", file, "--format", "json"}).json();
            return counterNamed(stats, "control/fir")["calls"].toInt() >= 4000;
        };
        const QDeadlineTimer deadline(240'000);
        while (!hasEnough() && !deadline.hasExpired()) {
            QTest::qWait(1000);
        }
        recorder.sendSignal(SIGINT);
        return recorder.finish().status == 0 ? file : QString();
    }

    ScratchFolder m_folder;
    QString m_baseline;

private slots:
    void initTestCase()
    {
        m_baseline = record("demo", "baseline.cys");
        QVERIFY(!m_baseline.isEmpty());
    }

    void theSameBuildPasses()
    {
        const Outcome outcome =
            runProgram({"check", record("demo", "again.cys"), "--baseline", m_baseline, "--trust-clock"});
        QVERIFY2(outcome.status == 0, outcome.output + outcome.errors.toUtf8());
    }

    void aSlowerFilterFailsWithItsParentsOnly()
    {
        const Outcome outcome =
            runProgram({"check", record("demo-slower", "slower.cys"), "--baseline", m_baseline, "--trust-clock"});
        qInfo("\n%s", outcome.output.constData());
        QVERIFY2(outcome.status == 1, qPrintable(outcome.errors));
        QStringList slower;
        const QRegularExpression failure(R"(^SLOWER +(\S+))", QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch &match : failure.globalMatch(QString::fromUtf8(outcome.output))) {
            slower.append(match.captured(1));
        }
        QCOMPARE(slower, (QStringList{"control/fir", "control/loop"}));
    }

    void goesFromThePortToAStatus()
    {
        const EmulatedBoard board;
        const QString budgets = m_folder.write("budgets.toml", "[counter.\"control/fir\"]\nmean = \"1 us\"\n");
        const Outcome outcome = runProgram({"check", board.port(), "--duration", "15", "--budgets", budgets});
        QVERIFY2(outcome.status == 1, outcome.output + outcome.errors.toUtf8());
    }
};

CYCLESIGHT_SUITE(SlowerFilterTest);

} // namespace cyclesight::test

#include "slower_filter_test.moc"
