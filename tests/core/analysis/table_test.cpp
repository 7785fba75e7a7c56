#include "analysis/stats/distribution.h"
#include "analysis/stats/shares.h"
#include "support/record_script.h"
#include "support/suite.h"

#include <numeric>

using namespace cyclesight;
using namespace cyclesight::test;

class TableTest : public QObject {
    Q_OBJECT

    static TimeRange randomRange(std::mt19937 &random, const Session &session)
    {
        std::uniform_real_distribution<double> unit;
        const Seconds length = session.extent().to * std::pow(10.0, -5 * unit(random));
        const Seconds from = (session.extent().to - length) * unit(random);
        return {from, from + length};
    }

    static std::vector<double> sortedDurations(const RecordScript &script, const std::string &name, TimeRange range)
    {
        std::vector<double> durations;
        for (const RecordScript::Call &call : script.calls()) {
            if (call.name == name && range.contains(script.endOf(call))) {
                durations.push_back(static_cast<double>(call.span.elapsed));
            }
        }
        std::ranges::sort(durations);
        return durations;
    }

    static void compareWithTruth(const CounterRow &row, const Totals &truth)
    {
        QCOMPARE(row.calls, Figure<std::uint64_t>{truth.calls});
        QCOMPARE(row.total, Figure<Cycles>{truth.total});
        QCOMPARE(row.self, Figure<Cycles>{truth.self});
        QCOMPARE(row.min, truth.calls != 0 ? Figure<Cycles>{truth.min} : Figure<Cycles>{});
        QCOMPARE(row.max, truth.calls != 0 ? Figure<Cycles>{truth.max} : Figure<Cycles>{});
    }

    static void compareDistribution(const CounterRow &row, const std::vector<double> &sorted)
    {
        const auto count = static_cast<double>(sorted.size());
        const auto rank = [&](std::size_t percent) { return sorted[(sorted.size() * percent + 99) / 100 - 1]; };
        QVERIFY(std::abs(row.p50.orZero().count - rank(50)) <= 0.004 * rank(50));
        QVERIFY(std::abs(row.p99.orZero().count - rank(99)) <= 0.004 * rank(99));
        const double mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / count;
        double squares = 0;
        for (const double duration : sorted) {
            squares += (duration - mean) * (duration - mean);
        }
        QVERIFY(std::abs(row.deviation.orZero().count - std::sqrt(squares / count)) < 1e-3);
    }

private slots:
    void aSlashOfAnOperatorStartsNoModule()
    {
        QCOMPARE(moduleOf("motor/pid/step"), "motor/pid");
        QCOMPARE(moduleOf("Vec::operator/"), "");
        QCOMPARE(moduleOf("Vec::operator/="), "");
        QCOMPARE(moduleOf("math/Vec::operator/(float)"), "math");
        QCOMPARE(moduleOf("math/operator/<int>"), "math");
        QCOMPARE(moduleOf("operator/panel"), "operator");
        QCOMPARE(moduleOf("uart/"), "uart");
        QCOMPARE(moduleOf("/"), "");
    }

    void everyRangeEqualsBruteForce_data()
    {
        QTest::addColumn<int>("loops");
        QTest::newRow("in memory") << 900;
        QTest::newRow("one level of summaries") << 30'000;
        QTest::newRow("two levels") << 125'000;
    }

    void everyRangeEqualsBruteForce()
    {
        QFETCH(int, loops);
        std::mt19937 random(static_cast<unsigned>(loops));
        RecordScript script;
        script.runRandomly(random, loops);
        const Session session = sessionOf(script);
        for (int trial = 0; trial < 25; ++trial) {
            const TimeRange range = trial == 0 ? TimeRange::always() : randomRange(random, session);
            const Table table = makeTable(session, {range});
            QCOMPARE(table.rows.size(), 8);
            QCOMPARE(table.spansLost, 0);
            for (const CounterRow &row : table.rows) {
                compareWithTruth(row, script.truth(row.name, range));
                if (row.calls.orZero() != 0) {
                    compareDistribution(row, sortedDurations(script, row.name, range));
                }
            }
        }
    }

    void lostSpansLeaveTheWholeExactAndMarkAPart()
    {
        std::mt19937 random(11);
        RecordScript script;
        script.runRandomly(random, 40'000, 0.1);
        const Session session = sessionOf(script);
        const Table table = makeTable(session);
        QCOMPARE(table.spansLost, std::ranges::count(script.calls(), false, &RecordScript::Call::sent));
        for (const CounterRow &row : table.rows) {
            compareWithTruth(row, script.truth(row.name));
            QVERIFY(row.p50.estimated && row.deviation.estimated);
        }

        const TimeRange range{Seconds(3.1), Seconds(17.7)};
        const CounterRow part = makeTable(session, {range}).rows.at(0);
        QVERIFY(part.calls.estimated && part.total.estimated && part.max.estimated && part.share.estimated);
        QVERIFY(std::abs(part.total.orZero() / script.truth(part.name, range).total - 1) < 0.01);
    }

    void spikeCapturesDoNotBiasASample()
    {
        RecordScript script;
        for (int call = 0; call < 1000; ++call) {
            script.sendsSpans = call % 20 == 0;
            script.call("work", call % 200 == 1 ? 5000 : 100 + call % 3);
            if (record::Span span = script.calls().back().span; span.elapsed == 5000) {
                span.captured = true;
                script.add(span);
            }
        }
        script.report();
        const CounterRow row = makeTable(sessionOf(script)).rows.at(0);
        QCOMPARE(row.spansReceived, 55);
        QCOMPARE(row.p99.orZero(), Cycles{102});
        QCOMPARE(row.max, Figure<Cycles>{{{5000}}});
    }

    void sharesAreOfSelfTimeAndFillThePie()
    {
        RecordScript script;
        script.call("motor/loop", 100, [&] { script.call("motor/fir", 300); });
        for (int counter = 0; counter < 10; ++counter) {
            script.call("small" + std::to_string(counter), 10);
        }
        script.wait(500);
        script.report();
        const Table table = makeTable(sessionOf(script));
        const std::vector<Slice> slices = makeSlices(table, defaultBottleneckShare);
        QCOMPARE(slices.size(), 9);
        QVERIFY(slices[0].bottleneck && !slices[1].bottleneck);
        QCOMPARE(slices[0].share.orZero(), 0.3);
        QCOMPARE(slices[7].kind, Slice::Kind::Other);
        QCOMPARE(slices[7].share.orZero(), 0.05);
        QCOMPARE(slices[8].kind, Slice::Kind::Unmeasured);
        QCOMPARE(slices[8].share.orZero(), 0.5);

        const ModuleRow motor = groupByModule(table).at(0);
        QCOMPARE(motor.name, "motor");
        QCOMPARE(motor.share.orZero(), 0.4);
        const Headline headline = makeHeadline(table);
        QCOMPARE(headline.largest, table.rows[1].id);
        QCOMPARE(headline.worst, table.rows[0].id);
    }

    void aHistogramHoldsEverySpanNearItsBin()
    {
        std::mt19937 random(12);
        RecordScript script;
        script.runRandomly(random, 20'000);
        const Session session = sessionOf(script);
        for (const std::string name : {"dot", "control/read", "stage0"}) {
            const CounterId counter = session.findCounter(name).value_or(noCounter);
            const Distribution histogram = makeDistribution(session, {&counter, 1}, {});
            const std::vector<double> sorted = sortedDurations(script, name, TimeRange::always());
            const auto below = [&](double edge) {
                return static_cast<std::uint64_t>(std::ranges::lower_bound(sorted, edge) - sorted.begin());
            };
            std::uint64_t seen = 0;
            for (std::size_t bin = 0; bin + 1 < histogram.edges.size(); ++bin) {
                seen += histogram.series[0].counts[bin];
                const double edge = histogram.edges[bin + 1].count;
                QVERIFY(below(edge * 0.99) <= seen && seen <= below(edge * 1.01));
            }
            QCOMPARE(seen, sorted.size());
        }
    }

    void durationsInStepsLeaveNoGapsInTheHistogram()
    {
        Histogram steps;
        for (int turns = 0; turns < 16; ++turns) {
            steps.add(Cycles{6200.0 + 75 * turns}, 100);
        }
        const Distribution distribution = distributionOf({&steps, 1}, {}, 48);
        QCOMPARE(distribution.series.at(0).counts.size(), 16);
        QVERIFY(std::ranges::min(distribution.series.at(0).counts) >= 80);
    }

    void theHistogramMarksTheTablesPercentiles()
    {
        RecordScript script;
        for (const record::Ticks ticks : {1000, 1100, 1200}) {
            script.call("varied", ticks);
            script.call("constant", 5000);
        }
        script.report();
        // In no report yet.
        script.call("varied", 90'000);
        const Session session = sessionOf(script);
        for (const CounterRow &row : makeTable(session).rows) {
            const HistogramSeries series = makeDistribution(session, {&row.id, 1}, {}).series.at(0);
            QCOMPARE(series.p50, row.p50);
            QCOMPARE(series.p99, row.p99);
        }
    }
};

CYCLESIGHT_SUITE(TableTest);
#include "table_test.moc"
