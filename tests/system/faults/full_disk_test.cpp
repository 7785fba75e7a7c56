#include "analysis/stats/table.h"
#include "capture/capture.h"
#include "capture/open_file.h"
#include "fault_count.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "small_disk.h"
#include "support/every_answer.h"
#include "support/program.h"
#include "support/pseudo_terminal.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "uneven_firmware.h"
#include "writers/figures/figures_json.h"

#include <QJsonDocument>

namespace cyclesight::test {
namespace {

/// Feeds the cable for as long as somebody reads it. It gives up after an hour of the board's time.
bool feedUntil(UnevenFirmware &firmware, PseudoTerminal &cable, const std::function<bool()> &stopped)
{
    QByteArray waiting;
    while (!stopped() && firmware.rounds() < 3'600'000) {
        waiting = waiting.isEmpty() ? firmware.run(100) : waiting.mid(cable.offer(waiting));
    }
    return stopped();
}

QString faultIn(const Session &session, const UnevenFirmware &firmware)
{
    return firmware.faultIn(QJsonDocument::fromJson(statsAsJson(session, makeTable(session), {}).c_str()).object());
}

} // namespace

class FullDiskTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!SmallDisk::realDisk().isEmpty()) {
            qputenv("SQLITE_TMPDIR", SmallDisk::realDisk().toUtf8());
        }
    }

    void recordStopsAndKeepsWhatItHad()
    {
        std::mt19937 random(7);
        for (int run = 0; run < faultCount(); ++run) {
            const SmallDisk disk(static_cast<qint64>(100'000 + random() % 400'000));
            const QString file = disk.path("run.cys");
            UnevenFirmware firmware;
            PseudoTerminal cable;
            Program program;
            program.start({"record", cable.path(), "-o", file});
            cable.write(firmware.run(500));
            cable.write(firmware.flush());
            QVERIFY(QTest::qWaitFor([&] { return roundsIn(statsOf(file)) == 500; }, 30'000));
            QVERIFY(feedUntil(firmware, cable, [&] {
                return program.process().state() == QProcess::NotRunning || program.process().waitForFinished(0);
            }));

            const Outcome outcome = program.finish();
            QCOMPARE(outcome.status, 3);
            QVERIFY2(SmallDisk::isNamedIn(outcome.errors) && outcome.errors.contains(file) &&
                         outcome.errors.contains("still opens"),
                     qPrintable(outcome.errors));
            const QJsonObject stats = statsOf(file);
            QCOMPARE_GE(roundsIn(stats), 500);
            QCOMPARE(firmware.faultIn(stats), "");
        }
    }

    void recordLeavesNoFileWhereNothingFits()
    {
        UnevenFirmware firmware;
        const SmallDisk disk(8192);
        const Outcome outcome = runProgram({"record", "-", "-o", disk.path("run.cys")}, firmware.run(500));
        QCOMPARE(outcome.status, 3);
        QVERIFY2(SmallDisk::isNamedIn(outcome.errors) && outcome.errors.contains("Nothing was recorded"),
                 qPrintable(outcome.errors));
        QCOMPARE(disk.names(), QStringList());
    }

    void exportLeavesTheEarlierFile_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<QStringList>("options");
        for (const char *ending : {"cys", "json", "html", "png", "svg", "csv", "folded"}) {
            QTest::newRow(ending) << ending << QStringList();
        }
        QTest::newRow("excerpt") << "cys" << QStringList{"--from", "0.5"};
    }

    void exportLeavesTheEarlierFile()
    {
        QFETCH(QString, ending);
        QFETCH(QStringList, options);
        const ScratchFolder folder;
        QCOMPARE(runProgram({"record", "-", "-o", folder.path("run.cys")}, UnevenFirmware().run(2000)).status, 0);
        const SmallDisk disk(10);
        QFile earlier(disk.path("out." + ending));
        QVERIFY(earlier.open(QIODevice::WriteOnly) && earlier.write("precious") == 8 && earlier.flush());
        earlier.close();

        const Outcome outcome =
            runProgram(QStringList{"export", folder.path("run.cys"), "-o", earlier.fileName()} + options);
        QCOMPARE(outcome.status, 3);
        QVERIFY2(SmallDisk::isNamedIn(outcome.errors) && outcome.errors.contains(earlier.fileName()) &&
                     !outcome.errors.contains("partial"),
                 qPrintable(outcome.errors));
        QCOMPARE(disk.names(), QStringList{"out." + ending});
        QVERIFY(earlier.open(QIODevice::ReadOnly));
        QCOMPARE(earlier.readAll(), "precious");
    }

    void theWindowsCaptureGoesBackToItsLastCommit()
    {
        const ScratchFolder folder;
        UnevenFirmware firmware;
        PseudoTerminal cable;
        const SmallDisk disk(300'000);
        qputenv("XDG_DATA_HOME", disk.path().toUtf8());
        Capture capture({.source = parseSource(cable.path())});
        cable.write(firmware.run(500));
        QVERIFY(QTest::qWaitFor([&] { return roundsIn(statsOf(fromPath(capture.state().file))) > 0; }, 30'000));
        QVERIFY(feedUntil(firmware, cable, [&] { return capture.state().finished; }));

        const CaptureState state = capture.state();
        const QString message = state.diagnosis.value().text();
        QVERIFY2(SmallDisk::isNamedIn(message) && message.contains("still opens"), qPrintable(message));
        QCOMPARE(faultIn(state.session, firmware), "");
        const Answers answers = everyAnswerOf(state.session);
        QVERIFY(answersAll(answers));

        disk.makeRoom();
        capture.saveAs(toPath(folder.path("saved.cys")));
        QVERIFY(everyAnswerOf(openSession(toPath(folder.path("saved.cys")))) == answers);
    }

    void aTemporaryCaptureIsSoundOrSaidToBeLost()
    {
        UnevenFirmware firmware;
        PseudoTerminal cable;
        const SmallDisk disk(300'000);
        const Capture capture({.source = parseSource(cable.path()), .keep = CaptureOptions::Keep::Temporary});
        QVERIFY(feedUntil(firmware, cable, [&] { return capture.state().finished; }));

        const CaptureState state = capture.state();
        const QString message = state.diagnosis.value().text();
        QVERIFY2(SmallDisk::isNamedIn(message), qPrintable(message));
        QCOMPARE(message.contains("nothing of it could be kept"), holdsNothing(state.session));
        if (state.session.status().intervals != 0) {
            QCOMPARE(faultIn(state.session, firmware), "");
        }
    }

    void aRawCaptureThatFindsNoRoomIsRefused()
    {
        const ScratchFolder folder;
        const QString file = folder.write("wire.bin", UnevenFirmware().run(200'000));
        const SmallDisk disk(100'000);
        QString message;
        try {
            openFile(toPath(file));
        } catch (const InputError &error) {
            message = error.what();
        }
        QVERIFY2(SmallDisk::isNamedIn(message) && message.contains("temporary"), qPrintable(message));
    }
};

CYCLESIGHT_SUITE(FullDiskTest);

} // namespace cyclesight::test

#include "full_disk_test.moc"
