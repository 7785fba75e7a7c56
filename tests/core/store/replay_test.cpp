#include "analysis/stats/table.h"
#include "model/cancellation.h"
#include "support/record_script.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <atomic>
#include <thread>

using namespace cyclesight;
using namespace cyclesight::test;

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void showsWhatWasSeenLive()
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = folder.filePath("replay.cys").toStdString();
        std::mt19937 random(5);
        RecordScript script;
        SessionBuilder builder(file, "");
        std::vector<std::pair<Seconds, Table>> seen;
        for (int step = 0; step < 40; ++step) {
            script.runRandomly(random, 1 + static_cast<int>(random() % 4000), 0.7);
            script.call("late" + std::to_string(step / 10), 10);
            builder.add(script.take());
            const Session live = builder.snapshot();
            seen.emplace_back(live.extent().to, makeTable(live));
        }
        script.runRandomly(random, 100);
        builder.add(script.take());
        builder.finish();

        const Session saved = openSession(file);
        for (const auto &[moment, table] : seen) {
            QVERIFY2(makeTable(saved.asOf(moment)) == table, qPrintable(QString::number(moment.count())));
        }
        QCOMPARE(makeTable(saved.asOf(Seconds(-1))).calls, 0);
    }

    void aRawCaptureGetsItsOwnSteps()
    {
        std::mt19937 random(6);
        RecordScript script;
        script.runRandomly(random, 10'000);
        const Session session = sessionOf(script);
        const Session half = session.asOf(Seconds(5));
        QVERIFY(half.extent().to > Seconds(4.8) && half.extent().to <= Seconds(5));
        const TimeRange reported{{}, half.status().reportedTo + Seconds(1e-7)};
        QCOMPARE(makeTable(half).rows.at(0).calls.orZero(), script.truth("loop", reported).calls);
    }

    void aSnapshotStaysAsItIsWhileRecordingGoesOn()
    {
        std::mt19937 random(7);
        RecordScript script;
        SessionBuilder builder({}, "");
        script.runRandomly(random, 20'000);
        builder.add(script.take());
        const Session snapshot = builder.snapshot();
        QVERIFY(builder.snapshot() == snapshot);
        const Table expected = makeTable(snapshot);

        std::atomic<int> differences = 0;
        {
            const std::jthread reader([&](const std::stop_token &stop) {
                while (!stop.stop_requested()) {
                    differences += makeTable(snapshot) == expected ? 0 : 1;
                }
            });
            for (int step = 0; step < 10; ++step) {
                script.runRandomly(random, 5000);
                builder.add(script.take());
                builder.commit();
            }
        }
        QCOMPARE(differences, 0);
    }

    void aQueryCanBeCancelled()
    {
        std::mt19937 random(8);
        RecordScript script;
        script.runRandomly(random, 5000);
        const Session session = sessionOf(script);
        std::stop_source stop;
        {
            const CancellationScope scope(stop.get_token());
            stop.request_stop();
            QVERIFY_THROWS_EXCEPTION(Cancelled, makeTable(session));
        }
        QCOMPARE(makeTable(session).calls, 25'000);
    }
};

CYCLESIGHT_SUITE(ReplayTest);
#include "replay_test.moc"
