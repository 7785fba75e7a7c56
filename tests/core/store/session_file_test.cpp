#include "analysis/stats/table.h"
#include "model/input_error.h"
#include "store/file/compression.h"
#include "store/file/session_file.h"
#include "store/read/stream.h"
#include "support/every_answer.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "support/varied_session.h"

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

    void rowsThatAreLostOrMixedUpAreNoticed_data()
    {
        QTest::addColumn<QString>("damage");
        QTest::newRow("sizes lost") << "DELETE FROM blocks WHERE id = 4";
        QTest::newRow("bookmarks lost") << "DELETE FROM blocks WHERE id = 5; DELETE FROM extents WHERE id = 5";
        QTest::newRow("last line lost")
            << "DELETE FROM extents WHERE id = (SELECT max(id) FROM extents WHERE id >> 48 = 4)";
        QTest::newRow("another block's data")
            << "UPDATE blocks SET data = (SELECT data FROM blocks WHERE id = (3 << 48) + 41) WHERE id = (3 << 48) + 40";
        QTest::newRow("no version") << "PRAGMA user_version = 0";
    }

    void rowsThatAreLostOrMixedUpAreNoticed()
    {
        QFETCH(QString, damage);
        writeVariedSession(path("varied.cys"));
        Database(path("varied.cys"), false).runScript(damage.toStdString());
        QVERIFY(refusalOf(path("varied.cys")).contains("damaged") ||
                !answersAll(everyAnswerOf(openSession(path("varied.cys")))));
    }

    void whatALaterReleaseMayAddIsSkipped()
    {
        writeVariedSession(path("later.cys"));
        const Answers before = everyAnswerOf(openSession(path("later.cys")));
        {
            Database database(path("later.cys"), false);
            database.runScript("CREATE TABLE news (text TEXT); ALTER TABLE totals ADD COLUMN p99_us REAL");
            writeBlock(database, 77, {}, {1, 2, 3});
            writeBlock(database, BlockId{StreamKind{9}, 0, 0}.key(), {0, 1}, {4, 5, 6});
            Bytes catalog = decompress(readBlock(database, SessionFile::CatalogKey).value());
            catalog.push_back(42);
            writeBlock(database, SessionFile::CatalogKey, {}, compress({&catalog, 1}));
        }
        QVERIFY(everyAnswerOf(openSession(path("later.cys"))) == before);
    }

    void whatWasTrimmedSinceTheOpeningIsNotTakenForNothing()
    {
        record(path("open.cys"));
        const Session session = openSession(path("open.cys"));
        Database recorder(path("open.cys"), false);
        removeBlock(recorder, BlockId{StreamKind::Spans, 0, 0}.key());
        QVERIFY_THROWS_EXCEPTION(InputError, spansOf(session).forEach(TimeRange::always(), [](const Span &) {}));
    }

    void aTemporarySessionIsNotSavedAmidATransaction()
    {
        std::mt19937 random(4);
        RecordScript script;
        SessionBuilder builder({}, "live");
        script.runRandomly(random, 3000);
        builder.add(script.take());
        QVERIFY_THROWS_EXCEPTION(InputError, saveSession(builder.snapshot(), path("early.cys")));
        QVERIFY(!std::filesystem::exists(path("early.cys")));
    }
};

CYCLESIGHT_SUITE(SessionFileTest);
#include "session_file_test.moc"
