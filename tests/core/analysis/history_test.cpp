#include "analysis/stats/history.h"
#include "analysis/stats/range_totals.h"
#include "analysis/stats/table.h"
#include "support/record_script.h"
#include "support/suite.h"

using namespace cyclesight;
using namespace cyclesight::test;

class HistoryTest : public QObject {
    Q_OBJECT

    static HistorySeries seriesOf(const Session &session, const char *name, TimeRange range, int columns = 600)
    {
        const CounterId counter = session.findCounter(name).value_or(noCounter);
        return makeHistory(session, {&counter, 1}, range, columns).series.at(0);
    }

private slots:
    void thePointsAddUpToTheSession_data()
    {
        QTest::addColumn<double>("shareOfSpansSent");
        QTest::addColumn<int>("columns");
        QTest::newRow("reports alone") << 0.0 << 600;
        QTest::newRow("a slow link") << 0.2 << 40;
        QTest::newRow("spans, by summaries") << 1.0 << 6000;
    }

    void thePointsAddUpToTheSession()
    {
        QFETCH(double, shareOfSpansSent);
        QFETCH(int, columns);
        std::mt19937 random(13);
        RecordScript script;
        script.runRandomly(random, 120'000, shareOfSpansSent);
        const Session session = sessionOf(script);
        const HistorySeries series = seriesOf(session, "dot", session.extent(), columns);
        QVERIFY(std::ssize(series.points) <= columns + 2 && std::ssize(series.points) >= columns / 8);
        QVERIFY(std::ranges::is_sorted(series.points, {}, &HistoryPoint::at));
        Totals sum;
        for (const HistoryPoint &point : series.points) {
            sum.add({.calls = point.calls,
                     .total = point.mean * static_cast<double>(point.calls),
                     .min = point.min,
                     .max = point.max});
        }
        const Totals truth = script.truth("dot");
        QCOMPARE(sum.calls, truth.calls);
        QCOMPARE(sum.total.count, truth.total.count);
        QCOMPARE(sum.min, truth.min);
        QCOMPARE(sum.max, truth.max);
    }

    void aSpikeShowsAtEveryZoom_data()
    {
        QTest::addColumn<bool>("itsSpanArrives");
        QTest::newRow("with its span") << true;
        QTest::newRow("by the reports alone") << false;
    }

    void aSpikeShowsAtEveryZoom()
    {
        QFETCH(bool, itsSpanArrives);
        std::mt19937 random(14);
        RecordScript script;
        script.runRandomly(random, 20'000);
        script.sendsSpans = itsSpanArrives;
        script.call("dot", 100'000);
        const Seconds spike = script.endOf(script.calls().back());
        script.runRandomly(random, 100'000);
        const Session session = sessionOf(script);
        for (Seconds reach(200); reach > Seconds(itsSpanArrives ? 1e-7 : 0.3); reach /= 3) {
            const HistorySeries series = seriesOf(session, "dot", {spike - reach, spike + reach});
            const HistoryPoint highest = std::ranges::max(series.points, {}, &HistoryPoint::max);
            QCOMPARE(highest.max, Cycles{100'000});
            QVERIFY(abs(highest.at - spike) <
                    std::max(reach / 50, Seconds(itsSpanArrives && reach < Seconds(5) ? 0 : 0.26)));
        }
    }

    void aRebootBreaksTheLine()
    {
        std::mt19937 random(15);
        SessionBuilder builder({}, "");
        for (int boot = 0; boot < 2; ++boot) {
            RecordScript script;
            script.setBudget("loop", 2000);
            script.runRandomly(random, 3000);
            builder.add(script.take());
        }
        const Session session = builder.finish();
        const CounterId loop{0};
        const History history = makeHistory(session, {&loop, 1}, session.extent(), 100);
        QCOMPARE(history.reboots, std::vector{session.boots().back().start});
        QCOMPARE(std::ranges::count(history.series[0].points, true, &HistoryPoint::afterGap), 1);
        QCOMPARE(history.series[0].budget, Cycles{2000});
    }

    void manyCountersKeepTheirSpikesCallsAndPercentiles()
    {
        constexpr int counters = 300;
        constexpr std::uint64_t rounds = 500;
        RecordScript script;
        for (std::uint64_t round = 0; round < rounds; ++round) {
            script.frame();
            for (int counter = 0; counter < counters; ++counter) {
                script.call(std::to_string(counter), counter == 7 && round == 40 ? 5000 : 100 + round % 5);
            }
            if (round % 100 == 99) {
                script.report();
            }
        }
        const Session session = sessionOf(script);
        // This reads the summaries without their samples, which the table must not then take from the cache.
        const HistorySeries series = seriesOf(session, "7", session.extent(), 100);
        QCOMPARE(std::ranges::max(series.points, {}, &HistoryPoint::max).max, Cycles{5000});
        const auto callsIn = [](const Accumulator &accumulator) {
            std::vector<std::uint64_t> calls;
            std::ranges::transform(accumulator.totals(), std::back_inserter(calls), &Totals::calls);
            return calls;
        };
        const std::vector<std::uint64_t> received = callsIn(accumulateSpans(session, TimeRange::always(), {}));
        QCOMPARE(received, std::vector(counters, rounds));
        QCOMPARE(callsIn(accumulateReports(session, TimeRange::always())), received);
        const CounterRow row = makeTable(session).rows.at(8);
        QCOMPARE(row.p50.value, Cycles{102});
        QVERIFY(!row.deviation.estimated);
    }

    void valuesKeepTheirExtremesAndSigns()
    {
        RecordScript script;
        const record::Key speed = script.key("speed", CounterKind::Value);
        for (int step = 0; step < 50'000; ++step) {
            script.wait(1000);
            script.frame();
            script.add(record::Value{speed, script.now(), step == 777 ? -40.5 : 1.25});
        }
        const Session session = sessionOf(script);
        const CounterId counter{0};
        const std::vector<HistoryPoint> points =
            makeValueHistory(session, {&counter, 1}, session.extent(), 50).series[0].points;
        QCOMPARE(points.front().min, Cycles{-40.5});
        QCOMPARE(points.back().mean, Cycles{1.25});
    }
};

CYCLESIGHT_SUITE(HistoryTest);
#include "history_test.moc"
