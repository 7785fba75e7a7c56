#include "analysis/stats/table.h"
#include "analysis/system/console.h"
#include "model/input_error.h"
#include "store/attachments/bookmarks.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "writers/session/excerpt.h"

#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

class ExcerptTest : public QObject {
    Q_OBJECT

    std::filesystem::path file() const { return m_folder.filePath("excerpt.cys").toStdString(); }

    QTemporaryDir m_folder;

private slots:
    void hasTheFiguresOfItsRange_data()
    {
        QTest::addColumn<double>("shareOfSpansSent");
        QTest::addColumn<double>("from");
        QTest::addColumn<double>("to");
        QTest::newRow("amid a boot") << 1.0 << 3.3 << 7.71;
        QTest::newRow("within one report") << 1.0 << 5.01 << 5.02;
        QTest::newRow("a slow link") << 0.2 << 3.3 << 7.71;
        QTest::newRow("across a reboot at another rate") << 1.0 << 9.1 << 16.2;
        QTest::newRow("to the end") << 1.0 << 15.0 << HUGE_VAL;
    }

    void hasTheFiguresOfItsRange()
    {
        QFETCH(double, shareOfSpansSent);
        QFETCH(double, from);
        QFETCH(double, to);
        std::mt19937 random(21);
        SessionBuilder builder({}, "COM3");
        for (const std::uint64_t hz : {1'000'000, 2'000'000}) {
            RecordScript script(hz);
            script.setBudget("loop", 1100);
            script.runRandomly(random, 13'000, shareOfSpansSent);
            builder.add(script.take());
        }
        const Session session = builder.finish();
        const TimeRange range{Seconds(from), Seconds(to)};
        saveExcerpt(session, range, file());

        const Table expected = makeTable(session, {range});
        const Table table = makeTable(openSession(file()));
        QVERIFY(expected.calls > 0);
        QCOMPARE(table.range.length().count(), expected.range.length().count());
        for (const CounterRow &row : expected.rows) {
            const CounterRow &copy = *table.find(row.id);
            QCOMPARE(copy.name, row.name);
            QCOMPARE(copy.calls, row.calls);
            QCOMPARE(copy.misses, row.misses);
            QCOMPARE(copy.spansReceived, row.spansReceived);
            QCOMPARE(copy.total.orZero().count, row.total.orZero().count);
            QCOMPARE(copy.share.orZero(), row.share.orZero());
            QCOMPARE(copy.max, row.max);
            QCOMPARE(copy.p99, row.p99);
            QCOMPARE(copy.budget.value_or(Cycles{}), session.asOf(range.to).stateOf(row.id).budget);
        }
    }

    void keepsTheConsoleAndBookmarksOfItsRange()
    {
        RecordScript script;
        for (int second = 0; second < 10; ++second) {
            script.add(record::Text{"second " + std::to_string(second) + "\n"});
            script.call("work", 1'000'000);
            script.report();
        }
        const Session session = sessionOf(script);
        setBookmark(session, {Seconds(1), "outside"});
        setBookmark(session, {Seconds(5), "inside"});
        saveExcerpt(session, {Seconds(3.5), Seconds(5.5)}, file());

        const Session excerpt = openSession(file());
        QCOMPARE(readLines(excerpt, 0, 10),
                 (std::vector<Line>{{Seconds(0.5), "second 4"}, {Seconds(1.5), "second 5"}}));
        QCOMPARE(readBookmarks(excerpt).size(), 1);
        QCOMPARE(readBookmarks(excerpt).front().at, Seconds(1.5));
        QCOMPARE(makeTable(excerpt.asOf(Seconds(1))).calls, 1);
        QVERIFY_THROWS_EXCEPTION(InputError, saveExcerpt(session, {Seconds(50), Seconds(60)}, file()));
    }
};

CYCLESIGHT_SUITE(ExcerptTest);
#include "excerpt_test.moc"
