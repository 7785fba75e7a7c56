#include "analysis/findings/warnings.h"
#include "analysis/stats/health.h"
#include "support/record_script.h"
#include "support/suite.h"

using namespace cyclesight;
using namespace cyclesight::test;
using namespace std::chrono_literals;

class BootsTest : public QObject {
    Q_OBJECT

    static void work(RecordScript &script, std::initializer_list<record::Ticks> durations)
    {
        script.frame();
        for (const record::Ticks duration : durations) {
            script.call("work", duration);
            script.wait(1000 - duration);
        }
        script.report();
    }

    template <typename Kind>
    static bool warns(const Session &session)
    {
        return std::ranges::any_of(makeWarnings(session, makeTable(session)), &Warning::is<Kind>);
    }

    static constexpr SessionBuilder::WallTime noon{1'800'000'000s};

private slots:
    void figuresAreSummedOverBoots()
    {
        SessionBuilder builder({}, "");
        for (const record::Ticks duration : {100, 300}) {
            RecordScript script;
            work(script, {duration, duration});
            builder.add(script.take());
        }
        const Session session = builder.finish();
        const CounterRow row = makeTable(session).rows.at(0);
        QCOMPARE(session.boots().size(), 2);
        QCOMPARE(row.calls, Figure<std::uint64_t>{4});
        QCOMPARE(row.total, Figure<Cycles>{{{800}}});
        QCOMPARE(row.share.orZero(), 0.2);
        QVERIFY(session.rate().cyclesKnown);
        QVERIFY(warns<warning::Rebooted>(session));
    }

    void bootsAtDifferentRatesHaveTimesButNoCycles()
    {
        SessionBuilder builder({}, "");
        for (const std::uint64_t hz : {16'000'000, 168'000'000}) {
            RecordScript script(hz);
            work(script, {336});
            builder.add(script.take());
        }
        const Table table = makeTable(builder.finish());
        QVERIFY(!table.rate.cyclesKnown);
        QCOMPARE(table.rate.microseconds(table.rows.at(0).total.orZero()), 23.0);
        QCOMPARE(table.rate.microseconds(table.rows.at(0).min.orZero()), 2.0);
        QCOMPARE(table.spansLost, 0);
    }

    void aLateHostCountsFromItsFirstReport()
    {
        RecordScript script;
        work(script, {900, 5});
        script.lose();
        work(script, {200});
        work(script, {100, 300});
        script.setDeviceInfo();
        work(script, {150});
        const Session session = sessionOf(script);

        const CounterRow seen = makeTable(session).rows.at(0);
        QCOMPARE(seen.calls, Figure<std::uint64_t>{3});
        QCOMPARE(seen.spansReceived, 3);
        QCOMPARE(seen.min, Figure<Cycles>{{{100}}});
        QCOMPARE(seen.max, Figure<Cycles>{{{300}}});
        QCOMPARE(seen.share.orZero(), 550.0 / 3000);

        const CounterRow all = makeTable(session, {.sinceBoot = true}).rows.at(0);
        QCOMPARE(all.calls, Figure<std::uint64_t>{6});
        QCOMPARE(all.min, Figure<Cycles>{{{5}}});
        QCOMPARE(all.max, Figure<Cycles>{{{900}}});
        QCOMPARE(all.share.orZero(), 1655.0 / 6000);
    }

    void aCounterBornAfterALateAttachKeepsItsFirstCall()
    {
        RecordScript script;
        work(script, {100});
        script.lose();
        for (int round = 0; round < 3; ++round) {
            script.setDeviceInfo();
            work(script, {100});
        }
        script.sendsSpans = false;
        script.call("rare", 5000);
        script.report();
        QCOMPARE(makeTable(sessionOf(script)).rows.at(1).calls, Figure<std::uint64_t>{1});
    }

    void theNextReportRepairsALostOne()
    {
        RecordScript script;
        SessionBuilder builder({}, "");
        work(script, {200, 210});
        builder.add(script.take());
        work(script, {900, 205});
        script.lose();
        work(script, {220, 230});
        work(script, {220});
        builder.add(script.take());
        const Session session = builder.finish();

        const Table table = makeTable(session);
        QVERIFY(table.exact);
        QCOMPARE(table.rows.at(0).total.orZero(), script.truth("work").total);
        QCOMPARE(table.rows.at(0).max.orZero(), Cycles{900});
        QCOMPARE(table.spansLost, 2);
        const CounterRow part = makeTable(session, {TimeRange{2ms, 6500us}}).rows.at(0);
        QVERIFY(part.min.estimated);
    }

    void aLostNameOnlyDelaysItsCounter()
    {
        RecordScript script;
        SessionBuilder builder({}, "");
        builder.add(script.take());
        script.key("work");
        script.lose();
        work(script, {100, 200});
        builder.add(script.take());
        QVERIFY(warns<warning::NamesMissing>(builder.snapshot()));
        script.setDeviceInfo();
        builder.add(script.take());
        const Session session = builder.finish();
        QCOMPARE(makeTable(session).rows.at(0).spansReceived, 2);
        QVERIFY(!warns<warning::NamesMissing>(session));
    }

    void anUnplugLeavesAGapInTheSameBoot()
    {
        RecordScript script;
        SessionBuilder builder({}, "");
        work(script, {100});
        builder.add(script.take(), noon);
        builder.markLinkLost();
        work(script, {100});
        script.wait(5'000'000);
        script.lose();
        work(script, {100});
        builder.add(script.take(), noon + 5s);
        const Session session = builder.finish();
        QCOMPARE(session.boots().size(), 1);
        QCOMPARE(session.gaps().at(0).length().count(), 5.001);
        QCOMPARE(makeTable(session).calls, 3);
    }

    void aRebootWhileUnpluggedIsNoticed_data()
    {
        QTest::addColumn<bool>("live");
        QTest::addColumn<int>("callsOfSecondBoot");
        QTest::newRow("by the host's clock") << true << 9;
        QTest::newRow("by counts that fell") << false << 1;
    }

    void aRebootWhileUnpluggedIsNoticed()
    {
        QFETCH(bool, live);
        QFETCH(int, callsOfSecondBoot);
        SessionBuilder builder({}, "");
        RecordScript first;
        work(first, {100, 100, 100});
        builder.add(first.take(), live ? std::optional(noon) : std::nullopt);
        builder.markLinkLost();

        RecordScript second;
        second.wait(2'000'000);
        for (int call = 0; call < callsOfSecondBoot; ++call) {
            second.call("work", 100);
        }
        second.lose();
        second.report();
        second.setDeviceInfo();
        work(second, {100});
        builder.add(second.take(), live ? std::optional(noon + 60s) : std::nullopt);
        const Session session = builder.finish();
        QCOMPARE(session.boots().size(), 2);
        QCOMPARE(makeTable(session).calls, 4);
        QCOMPARE(makeTable(session, {.sinceBoot = true}).calls, 4 + callsOfSecondBoot);
        QCOMPARE(session.boots().back().start > 59s, live);
    }

    void coresShareABootAndItsTime()
    {
        SessionBuilder builder({}, "");
        for (int boot = 0; boot < 2; ++boot) {
            RecordScript first(1'000'000, 0);
            RecordScript second(1'000'000, 1);
            builder.add(first.take());
            builder.add(second.take());
            work(first, {800});
            work(second, {400});
            builder.add(first.take());
            builder.add(second.take());
        }
        const Session session = builder.finish();
        QCOMPARE(session.boots().size(), 2);
        QCOMPARE(session.boots().back().cores, 2);
        QCOMPARE(session.catalog().lanes.size(), 2);
        QCOMPARE(makeTable(session).rows.at(0).share.orZero(), 0.6);
    }

    void aClockThatDisagreesWithTheHostIsReported_data()
    {
        QTest::addColumn<int>("ticksAHostSecond");
        QTest::addColumn<bool>("reported");
        QTest::newRow("right") << 1'000'000 << false;
        QTest::newRow("an RC oscillator") << 1'020'000 << false;
        QTest::newRow("asleep half the time") << 500'000 << true;
        QTest::newRow("twice the stated rate") << 2'000'000 << true;
    }

    void aClockThatDisagreesWithTheHostIsReported()
    {
        QFETCH(int, ticksAHostSecond);
        QFETCH(bool, reported);
        RecordScript script;
        SessionBuilder builder({}, "");
        for (int second = 0; second < 10; ++second) {
            script.wait(static_cast<record::Ticks>(ticksAHostSecond));
            script.frame();
            builder.add(script.take(), noon + second * 1s);
        }
        QCOMPARE(warns<warning::ClockDisagrees>(builder.finish()), reported);
    }
};

CYCLESIGHT_SUITE(BootsTest);
#include "boots_test.moc"
