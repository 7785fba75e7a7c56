#include "analysis/stats/table.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "platform/files.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "store/file/archive.h"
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

    void theSummaryOfALongSessionHasTheSameFigures()
    {
        std::mt19937 random(3);
        RecordScript script;
        SessionBuilder builder(path("long.cys"), "COM3");
        while (builder.snapshot().status().spans < 600'000) {
            script.runRandomly(random, 10'000);
            builder.add(script.take());
        }
        const Table live = makeTable(builder.snapshot());
        builder.finish();
        const Session reopened = openSession(path("long.cys"));
        QVERIFY(spansOf(reopened).wholeSummary({Summary::Histograms}) != nullptr);
        QVERIFY(makeTable(reopened).rows == live.rows);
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

        const std::string missing = systemErrorText({ENOENT, std::system_category()});
        QVERIFY(refusalOf(path("missing.cys")).contains(QString::fromStdString(missing)));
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
        QTest::newRow("a part lost")
            << "DELETE FROM parts WHERE id = (SELECT max(id) FROM parts WHERE id >> 52 = 0x12 AND id & 0xFFFFF = 0)";
        QTest::newRow("another summary's part")
            << "UPDATE parts SET data = (SELECT data FROM parts WHERE id = 0x21 << 52) WHERE id = 0x12 << 52";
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

    void aDamagedPackedIndexIsIgnored()
    {
        const Table table = record(path("copy.cys"));
        Database(path("copy.cys"), false).runScript("UPDATE blocks SET data = x'00' WHERE id = 7");
        QVERIFY(makeTable(openSession(path("copy.cys"))) == table);
    }

    void thePackedIndexIsUsedOnlyWhileItIsCurrent()
    {
        const Table table = record(path("packed.cys"));
        setBookmark(openSession(path("packed.cys")), {Seconds(1), "no stream has changed"});
        Database database(path("packed.cys"), false);
        database.runScript("UPDATE extents SET items = items + 1 WHERE id = 1 << 48");
        QVERIFY(makeTable(openSession(path("packed.cys"))) == table);

        writeBlock(database, BlockId{StreamKind{9}, 0, 0}.key(), {0, 1}, {4, 5, 6});
        QVERIFY(refusalOf(path("packed.cys")).contains("damaged"));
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

    void aFileOfFormat1IsReadWithoutBeingChanged()
    {
        const auto bytesOf = [](const std::filesystem::path &name) {
            QFile file(name);
            return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        };
        std::filesystem::copy_file(FORMAT_1_SESSION, path("first.cys"));
        const Session session = openSession(path("first.cys"));
        QVERIFY(answersAll(everyAnswerOf(session)));
        QVERIFY(bytesOf(path("first.cys")) == bytesOf(FORMAT_1_SESSION));

        // What the user adds is written in format 1, so that the earlier release can still open the file.
        const std::size_t bookmarks = readBookmarks(session).size();
        setBookmark(session, {Seconds(0.001), "here"});
        attachFirmware(session, {.name = "new.elf"});
        Database database(path("first.cys"), false);
        QCOMPARE(database.integer("PRAGMA user_version"), 1);
        QCOMPARE(decompress(readBlock(database, SessionFile::BookmarksKey).value()).front(), bookmarks + 1);
        QCOMPARE(readBookmarks(openSession(path("first.cys"))).front().name, "here");
        QCOMPARE(attachedFirmware(openSession(path("first.cys"))).value().name, "new.elf");
    }

    void aFileThatIsBeingRecordedIsNotReplaced()
    {
        const Session other = [&] {
            record(path("other.cys"), 10);
            return openSession(path("other.cys"));
        }();
        RecordScript script;
        SessionBuilder builder(path("busy.cys"), "live");
        SessionBuilder second(path("second.cys"), "live");
#ifdef Q_OS_WIN // A symbolic link needs a privilege there.
        std::filesystem::create_hard_link(path("busy.cys"), path("link.cys"));
#else
        std::filesystem::create_symlink(path("busy.cys"), path("link.cys"));
#endif
        QVERIFY_THROWS_EXCEPTION(InputError, SessionBuilder(path("busy.cys"), "again"));
        QVERIFY_THROWS_EXCEPTION(InputError, saveSession(other, path("busy.cys")));
        QVERIFY_THROWS_EXCEPTION(InputError, saveSession(other, path("link.cys")));
        QVERIFY_THROWS_EXCEPTION(InputError, second.moveTo(path("busy.cys")));
        builder.moveTo(path("moved.cys"));
        QVERIFY_THROWS_EXCEPTION(InputError, saveSession(other, path("moved.cys")));

        script.call("work", 10);
        script.report();
        builder.add(script.take());
        builder.finish();
        QCOMPARE(makeTable(openSession(path("moved.cys"))).calls, 1);
        saveSession(other, path("moved.cys"));
        QCOMPARE(makeTable(openSession(path("moved.cys"))).calls, 50);
    }

    void aCancelledSaveLeavesTheOldFile()
    {
        record(path("large.cys"), 10);
        Database(path("large.cys"), false).runScript("CREATE TABLE padding AS SELECT zeroblob(20000000)");
        const Table old = record(path("old.cys"), 20);
        std::stop_source stop;
        double progress = 0;
        {
            const CancellationScope scope(stop.get_token(), [&](double fraction) {
                progress = fraction;
                stop.request_stop();
            });
            QVERIFY_THROWS_EXCEPTION(Cancelled, saveSession(openSession(path("large.cys")), path("old.cys")));
        }
        QVERIFY(progress > 0 && progress < 1);
        QVERIFY(makeTable(openSession(path("old.cys"))) == old);
        QVERIFY(!std::filesystem::exists(path("old.cys.partial")));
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
