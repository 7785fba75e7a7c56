#include "received_bytes.h"
#include "support/emulated_board.h"
#include "support/program.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace cyclesight::test {

/// The FreeRTOS hooks, driven by firmware/switcher.c with the loads of firmware/tasks.c.
class FreertosPortTest : public QObject {
    Q_OBJECT

    Received m_heard{{}};
    QJsonObject m_stats;

    QJsonObject task(const QString &name) const
    {
        for (const auto &item : m_stats["tasks"].toArray()) {
            const QJsonValue entry = item;
            if (entry["name"] == name) {
                return entry.toObject();
            }
        }
        return {};
    }

    /// The probe and the switcher add a few microseconds to each piece of work, and take none away.
    static bool isJustAbove(const QJsonValue &measured, double truth, double overhead)
    {
        const bool close = measured.toDouble() >= truth * 0.999 && measured.toDouble() <= truth + overhead;
        if (!close) {
            qWarning("%g is not within %g above %g", measured.toDouble(), overhead, truth);
        }
        return close;
    }

private slots:
    void initTestCase()
    {
        const QByteArray capture = captureFromBoard("mps2-an386", firmwareImage("mps2-an386", "tasks"), "=== end");
        m_heard = received(capture);
        m_stats = runProgram({"stats", "-", "--format", "json"}, capture).json();
        QCOMPARE(m_stats["frames_damaged"].toInt(-1), 0);
    }

    void tasksHaveTheirNamesAndShares()
    {
        QCOMPARE(m_stats["tasks"].toArray().size(), 4);
        QVERIFY(isJustAbove(task("sensor")["share"], 0.198, 0.025));
        QVERIFY(isJustAbove(task("logger")["share"], 0.297, 0.015));
        QVERIFY(isJustAbove(task("IDLE")["share"], 0.46, 0.04));
        QVERIFY(m_heard.of<record::TaskState>("IDLE").at(0).idle);
        QVERIFY(!m_heard.of<record::TaskState>("sensor").at(0).idle);
    }

    void aTaskMadeThreeTimesIsOneTask()
    {
        QVERIFY(isJustAbove(task("update")["run_ticks"], 3 * 500 * 25, 3 * 20 * 25));
    }

    void otherTasksAreTakenOutOfASpan()
    {
        const QJsonObject compress = counterNamed(m_stats, "compress");
        QCOMPARE(compress["calls"].toInt(), 100);
        QVERIFY(isJustAbove(compress["net_us"], 100 * 3000, 100 * 60));
        QVERIFY(isJustAbove(compress["min_us"], 3000 + 3 * 200, 150));
        QCOMPARE(counterNamed(m_stats, "sample")["calls"].toInt(), 1000);
    }

    void stackHeadroomIsWhatWasNeverTouched()
    {
        // The logger's stack is longer than one poll scans.
        QVERIFY(isJustAbove(task("logger")["stack_free_bytes"], 6144 - 1024 - 384, 384 - 64));
        QVERIFY(isJustAbove(task("sensor")["stack_free_bytes"], 512 - 384, 384 - 64));
    }

    void heapUseFollowsTheAllocator()
    {
        const auto reports = m_heard.all<record::Heap>();
        QVERIFY(!reports.empty());
        QCOMPARE(reports.back().usedBytes, 512 + 6144 + 2048);
        QCOMPARE(reports.back().peakBytes, 512 + 6144 + 2048 + 4096);
        QCOMPARE(reports.back().failures, 1);
    }

    void theBoardsOwnTableAgrees()
    {
        const QString text = QString::fromStdString(m_heard.text());
        QVERIFY2(text.contains("Task    Run cycles     Share %\n"), qPrintable(text));
        for (const QString name : {"sensor", "logger", "update"}) {
            const auto row = QRegularExpression("\n" + name + " +(\\d+) +([\\d.]+)\n").match(text);
            QCOMPARE(row.captured(1).toDouble(), task(name)["run_ticks"].toDouble());
            QVERIFY(std::abs(row.captured(2).toDouble() / 100 - task(name)["share"].toDouble()) < 0.002);
        }
    }
};

CYCLESIGHT_SUITE(FreertosPortTest);

} // namespace cyclesight::test

#include "freertos_port_test.moc"
