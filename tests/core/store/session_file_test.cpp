#include "analysis/table.h"
#include "model/input_error.h"
#include "store/file/database.h"
#include "support/record_script.h"
#include "support/suite.h"

#include <QFile>
#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

class SessionFileTest : public QObject {
    Q_OBJECT

    std::filesystem::path path(const char *name) const { return m_folder.filePath(name).toStdString(); }

    Table record(const std::filesystem::path &file, int loops = 20'000)
    {
        std::mt19937 random(1);
        RecordScript script;
        script.runRandomly(random, loops);
        SessionBuilder builder(file, "COM3");
        builder.add(script.take());
        return makeTable(builder.finish());
    }

    static QString refusalOf(const std::filesystem::path &file)
    {
        try {
            openSession(file);
        } catch (const InputError &error) {
            return error.what();
        }
        return "opened";
    }

    QTemporaryDir m_folder;

private slots:
    void reopensWithTheSameFigures()
    {
        const Table live = record(path("same.cys"));
        const Session reopened = openSession(path("same.cys"));
        QVERIFY(makeTable(reopened) == live);
        QCOMPARE(reopened.catalog().source, "COM3");
    }

    void otherProgramsCanReadTheTotals()
    {
        const Table table = record(path("plain.cys"));
        Database database(path("plain.cys"), false);
        auto row = database.query(
            "SELECT calls, total_us, max_us FROM totals JOIN counters ON id = counter WHERE name = 'loop'");
        QVERIFY(row.next());
        QCOMPARE(row.integer(0), 20'000);
        QCOMPARE(row.real(1), table.rows[0].total.orZero().count);
        QCOMPARE(row.real(2), table.rows[0].max.orZero().count);
    }

    void onlyWhatWasCommittedIsOnDisk()
    {
        std::mt19937 random(2);
        RecordScript script;
        SessionBuilder builder(path("live.cys"), "live");
        QCOMPARE(makeTable(openSession(path("live.cys"))).calls, 0);
        script.runRandomly(random, 3000);
        builder.add(script.take());
        builder.commit();
        const Table committed = makeTable(builder.snapshot());
        script.runRandomly(random, 30'000);
        builder.add(script.take());

        std::filesystem::copy_file(path("live.cys"), path("left.cys"));
        QVERIFY(makeTable(openSession(path("left.cys"))) == committed);
        saveSession(builder.snapshot(), path("saved.cys"));
        QVERIFY(makeTable(openSession(path("saved.cys"))) == committed);
    }

    void recordsOnAfterAMove_data()
    {
        QTest::addColumn<bool>("temporary");
        QTest::newRow("renamed") << false;
        QTest::newRow("copied") << true;
    }

    void recordsOnAfterAMove()
    {
        QFETCH(bool, temporary);
        std::mt19937 random(3);
        RecordScript script;
        SessionBuilder builder(temporary ? "" : path("before.cys"), "live");
        script.runRandomly(random, 5000);
        builder.add(script.take());
        const Session early = builder.snapshot();
        QVERIFY_THROWS_EXCEPTION(InputError, builder.moveTo(path("no such folder/after.cys")));
        builder.moveTo(path("after.cys"));
        script.runRandomly(random, 5000);
        builder.add(script.take());
        builder.finish();

        QVERIFY(!std::filesystem::exists(path("before.cys")));
        QCOMPARE(makeTable(openSession(path("after.cys"))).calls, 50'000);
        QCOMPARE(makeTable(early).calls, 25'000);
    }

    void aReaderThatHoldsTheFileOnlyDelaysACommit()
    {
        RecordScript script;
        SessionBuilder builder(path("held.cys"), "live");
        script.call("work", 10);
        script.report();
        builder.add(script.take());
        {
            Database other(path("held.cys"), false);
            auto reading = other.query("SELECT * FROM blocks");
            QVERIFY(reading.next());
            builder.commit();
        }
        builder.commit();
        QCOMPARE(makeTable(openSession(path("held.cys"))).calls, 1);
    }

    void namesWhyAFileIsRefused()
    {
        Database(path("other.db"), true).runScript("CREATE TABLE things (name TEXT)");
        QVERIFY(refusalOf(path("other.db")).contains("not a Cyclesight session"));

        record(path("newer.cys"), 10);
        Database(path("newer.cys"), false).runScript("PRAGMA user_version = 99");
        QVERIFY(refusalOf(path("newer.cys")).contains("newer Cyclesight"));

        record(path("cut.cys"));
        std::filesystem::resize_file(path("cut.cys"), std::filesystem::file_size(path("cut.cys")) / 2);
        QVERIFY2(refusalOf(path("cut.cys")).contains("damaged or cut short"), qPrintable(refusalOf(path("cut.cys"))));

        QVERIFY(refusalOf(path("missing.cys")).contains("No such file"));
        QVERIFY(!std::filesystem::exists(path("missing.cys")));
    }

    void flippedBytesNeverGiveAWrongFigure()
    {
        const Table sound = record(path("sound.cys"), 4000);
        QFile original(m_folder.filePath("sound.cys"));
        QVERIFY(original.open(QIODevice::ReadOnly));
        const QByteArray bytes = original.readAll();
        std::mt19937 random(4);
        int refused = 0;
        for (int trial = 0; trial < 300; ++trial) {
            QByteArray damaged = bytes;
            for (int flip = 0; flip < 2; ++flip) {
                damaged[static_cast<qsizetype>(random() % static_cast<std::size_t>(bytes.size()))] ^=
                    static_cast<char>(1 << random() % 8);
            }
            QFile copy(m_folder.filePath("flipped.cys"));
            QVERIFY(copy.open(QIODevice::WriteOnly));
            copy.write(damaged);
            copy.close();
            try {
                QVERIFY2(makeTable(openSession(path("flipped.cys"))) == sound, qPrintable(QString::number(trial)));
            } catch (const InputError &) {
                ++refused;
            }
        }
        QVERIFY(refused > 50);
    }
};

CYCLESIGHT_SUITE(SessionFileTest);
#include "session_file_test.moc"
