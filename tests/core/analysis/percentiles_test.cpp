#include "analysis/budgets/budgeted_table.h"
#include "analysis/stats/boot_end.h"
#include "store/read/stream.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "writers/session/excerpt.h"

#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

/// The bounds of p50 and p99, against the sorted durations of the calls that the board counted.
class PercentilesTest : public QObject {
    Q_OBJECT

    struct TrueCall {
        Seconds end{};
        double microseconds = 0;
    };

    static double truePercentile(const std::vector<TrueCall> &calls, TimeRange range, std::size_t percent)
    {
        std::vector<double> sorted;
        for (const TrueCall &call : calls) {
            if (range.contains(call.end)) {
                sorted.push_back(call.microseconds);
            }
        }
        std::ranges::sort(sorted);
        return sorted.empty() ? NAN : sorted[(sorted.size() * percent + 99) / 100 - 1];
    }

    /// `maxFactor` is how far the bounds may lie apart.
    static void verifyBounds(const Table &table, const std::vector<TrueCall> &calls, TimeRange range, double maxFactor)
    {
        const CounterRow &row = table.rows.at(0);
        for (const auto &[percent, estimate, bounds] :
             {std::tuple(50U, row.p50, row.p50Bounds), std::tuple(99U, row.p99, row.p99Bounds)}) {
            const double truth = truePercentile(calls, range, percent);
            if (std::isnan(truth) || row.calls.orZero() == 0) {
                continue;
            }
            const double low = table.rate.microseconds(bounds.low.orZero());
            const double high = table.rate.microseconds(bounds.high.orZero());
            const QByteArray facts = QString::asprintf("p%u from %g to %g s: %g <= %g <= %g", percent,
                                                       range.from.count(), range.to.count(), low, truth, high)
                                         .toUtf8();
            QVERIFY2(low <= truth * (1 + 1e-9) && truth <= high * (1 + 1e-9), facts);
            QVERIFY2(high <= low * maxFactor, facts);
            QVERIFY(!bounds.low.estimated && !bounds.high.estimated);
            QVERIFY(!estimate.value || (bounds.low.value <= estimate.value && estimate.value <= bounds.high.value));
        }
    }

    static std::vector<TrueCall> callsOf(const RecordScript &script, double ticksPerMicrosecond = 1, Seconds start = {})
    {
        std::vector<TrueCall> calls;
        for (const RecordScript::Call &call : script.calls()) {
            calls.push_back({start + script.endOf(call), static_cast<double>(call.span.elapsed) / ticksPerMicrosecond});
        }
        return calls;
    }

    struct Link {
        double spansSent = 1;
        double roundsLost = 0;
    };

    /// A quarter of a second of calls, whose usual length and slow tail change now and then.
    static void runRound(RecordScript &script, std::uint64_t hz, std::mt19937 &random, double spansSent)
    {
        const record::Ticks end = script.now() + hz / 4;
        const double usual = (random() % 5 == 0 ? 700e-6 : 150e-6) * static_cast<double>(hz);
        std::lognormal_distribution<double> spread(0, random() % 2 == 0 ? 0.02 : 0.3);
        script.frame();
        while (script.now() + hz / 50 < end) {
            const bool slow = random() % 70 == 0;
            // A full link loses the slow calls first.
            script.sendsSpans = std::bernoulli_distribution(slow ? spansSent * spansSent : spansSent)(random);
            script.call("work", static_cast<record::Ticks>(usual * spread(random) * (slow ? 6 : 1)));
            script.wait(hz / 400);
        }
        script.wait(end - script.now());
        script.report();
    }

    /// Two boots of four seconds, with two cores each.
    static Session recordBoots(std::vector<TrueCall> &calls, bool buckets, Link link, std::uint64_t secondHz)
    {
        std::mt19937 random(static_cast<unsigned>(link.spansSent * 100));
        SessionBuilder builder({}, "script");
        std::vector<std::vector<TrueCall>> callsByBootAndCore;
        for (const std::uint64_t hz : {std::uint64_t{16'000'000}, secondHz}) {
            std::array cores{RecordScript(hz, 0), RecordScript(hz, 1)};
            for (RecordScript &core : cores) {
                core.sendsBuckets = buckets;
                core.key("work");
                builder.add(core.take());
            }
            constexpr int rounds = 16;
            for (int round = 1; round <= rounds; ++round) {
                for (RecordScript &core : cores) {
                    runRound(core, hz, random, link.spansSent);
                    if (round != rounds && std::bernoulli_distribution(link.roundsLost)(random)) {
                        core.lose();
                    }
                    builder.add(core.take());
                }
            }
            for (RecordScript &core : cores) {
                // No report counts these. They belong to the figures only if no span before them was lost.
                core.frame();
                core.sendsSpans = true;
                for (int call = 0; call < 40; ++call) {
                    core.call("work", call % 2 == 0 ? hz / 100'000 : hz / 100);
                }
                core.frame();
                builder.add(core.take());
                callsByBootAndCore.push_back(
                    callsOf(core, static_cast<double>(hz) / 1e6, builder.snapshot().boots().back().start));
            }
        }
        Session session = builder.finish();
        const auto ends = bootEndsIn(session, TimeRange::always());
        for (std::size_t index = 0; index < callsByBootAndCore.size(); ++index) {
            const Seconds coveredTo = ends.at(index / 2)->of(CounterId{}, index % 2).coveredTo + Seconds(1e-9);
            std::ranges::copy_if(callsByBootAndCore[index], std::back_inserter(calls),
                                 [&](const TrueCall &call) { return call.end <= coveredTo; });
        }
        return session;
    }

    static BudgetResult checkP99(const Session &session, double microseconds)
    {
        CounterBudget budget{.name = "work"};
        budget[BudgetFigure::P99] = Limit{microseconds, Limit::Unit::Microseconds};
        return makeBudgetedTable(session, {}, Budgets{{budget}}).budgets.at(0);
    }

    /// Two calls in a hundred are slow, and their spans never arrive.
    static RecordScript slowTail(bool buckets)
    {
        RecordScript script;
        script.sendsBuckets = buckets;
        for (record::Ticks call = 1; call <= 2000; ++call) {
            script.sendsSpans = call % 50 != 0 && call % 3 == 0;
            script.call("work", (call % 50 == 0 ? 600 : 100) + call % 7);
            if (call % 250 == 0) {
                script.report();
            }
        }
        return script;
    }

    static constexpr double anyFactor = 1e6;

private slots:
    void theBoundsHoldInEveryRange_data()
    {
        QTest::addColumn<bool>("buckets");
        QTest::addColumn<double>("spansSent");
        QTest::addColumn<double>("roundsLost");
        QTest::addColumn<int>("secondHz");
        QTest::addColumn<double>("maxFactor");
        QTest::newRow("all spans") << true << 1.0 << 0.0 << 16'000'000 << 1.008;
        QTest::newRow("all spans, no buckets") << false << 1.0 << 0.0 << 16'000'000 << 1.008;
        QTest::newRow("nearly all spans") << true << 0.998 << 0.0 << 16'000'000 << 1.3;
        QTest::newRow("a slow link") << true << 0.2 << 0.0 << 16'000'000 << 2.0;
        QTest::newRow("no spans") << true << 0.0 << 0.0 << 16'000'000 << 2.0;
        QTest::newRow("lost reports") << true << 0.5 << 0.3 << 16'000'000 << 2.0;
        QTest::newRow("two clock rates") << true << 0.3 << 0.2 << 168'000'000 << 2.04;
        QTest::newRow("no buckets") << false << 0.3 << 0.0 << 16'000'000 << anyFactor;
        QTest::newRow("no buckets, lost reports") << false << 0.97 << 0.3 << 168'000'000 << anyFactor;
    }

    void theBoundsHoldInEveryRange()
    {
        QFETCH(bool, buckets);
        QFETCH(double, spansSent);
        QFETCH(double, roundsLost);
        QFETCH(int, secondHz);
        QFETCH(double, maxFactor);
        std::vector<TrueCall> calls;
        const Session session =
            recordBoots(calls, buckets, {spansSent, roundsLost}, static_cast<std::uint64_t>(secondHz));
        verifyBounds(makeTable(session), calls, TimeRange::always(), maxFactor);

        std::mt19937 random(5);
        std::uniform_real_distribution<double> unit;
        const QTemporaryDir folder;
        for (int trial = 0; trial < 40; ++trial) {
            const Seconds length = session.extent().to * std::pow(10.0, -2.5 * unit(random));
            const Seconds from = (session.extent().to - length) * unit(random);
            const TimeRange range{from, from + length};
            verifyBounds(makeTable(session, {range}), calls, range, spansSent == 1 ? maxFactor : anyFactor);
            if (trial % 8 == 0) {
                const std::filesystem::path file = folder.filePath("excerpt.cys").toStdString();
                saveExcerpt(session, range, file);
                if (const Table excerpt = makeTable(openSession(file));
                    intervalsOf(openSession(file)).oldestKept().items != 0) {
                    verifyBounds(excerpt, calls, range, anyFactor);
                }
            }
        }
    }

    void summariesKeepTheBounds()
    {
        // More than 64 blocks of intervals, so there are two levels of summaries.
        constexpr int reports = 135'000;
        const QTemporaryDir folder;
        const std::filesystem::path file = folder.filePath("long.cys").toStdString();
        SessionBuilder builder(file, "script");
        std::mt19937 random(7);
        RecordScript script;
        script.sendsBuckets = true;
        script.sendsSpans = false;
        for (int report = 0; report < reports; ++report) {
            script.call("work", 100 + random() % 10);
            script.call("work", random() % 20 == 0 ? 3000 + random() % 3000 : 300);
            script.call("work", 310);
            script.report();
            builder.add(script.take());
        }
        builder.finish();
        const Session session = openSession(file);
        QCOMPARE(session.streams().intervals.index->levels.size(), 3);
        for (const TimeRange range : {TimeRange::always(), TimeRange{Seconds(7.7), Seconds(81.1)}}) {
            verifyBounds(makeTable(session, {range}), callsOf(script), range, 2);
        }
    }

    void theBoardsCountsWeightTheEstimate()
    {
        // The link carries every slow call, but only one in 40 of the others.
        RecordScript script;
        script.sendsBuckets = true;
        std::mt19937 random(3);
        for (int call = 1; call <= 8000; ++call) {
            const bool slow = call % 10 == 0;
            script.sendsSpans = slow || random() % 40 == 0;
            script.call("work", slow ? 2100 + random() % 1900 : 130 + random() % 120);
            if (call % 1000 == 0) {
                script.report();
            }
        }
        const std::vector<TrueCall> calls = callsOf(script);
        const CounterRow row = makeTable(sessionOf(script)).rows.at(0);
        QVERIFY(std::abs(row.p50.orZero().count / truePercentile(calls, TimeRange::always(), 50) - 1) < 0.05);
        QVERIFY(std::abs(row.p99.orZero().count / truePercentile(calls, TimeRange::always(), 99) - 1) < 0.004);
    }

    void aTailWhoseSpansNeverArriveIsSeen()
    {
        RecordScript script = slowTail(true);
        const Session session = sessionOf(script);
        const CounterRow row = makeTable(session).rows.at(0);
        QCOMPARE(row.p99Bounds, (PercentileBounds{{Cycles{512}}, {Cycles{606}}}));
        QVERIFY(row.p99.estimated && row.p99.orZero() >= Cycles{512});
        QCOMPARE(checkP99(session, 500).state, BudgetResult::State::Broken);
        QCOMPARE(checkP99(session, 550).obstacle, BudgetResult::Obstacle::LimitWithinBounds);
        QCOMPARE(checkP99(session, 606).state, BudgetResult::State::Kept);
    }

    void withoutBucketsThatTailKeepsNoBudget()
    {
        RecordScript script = slowTail(false);
        const Session session = sessionOf(script);
        QCOMPARE(checkP99(session, 300).state, BudgetResult::State::Unknown);
        QCOMPARE(checkP99(session, 606).state, BudgetResult::State::Kept);
    }

    void wrappedCountsWidenTheBounds_data()
    {
        QTest::addColumn<bool>("attachesLate");
        QTest::newRow("between two reports") << false;
        QTest::newRow("before the attach") << true;
    }

    void wrappedCountsWidenTheBounds()
    {
        QFETCH(bool, attachesLate);
        RecordScript script;
        script.sendsBuckets = true;
        script.sendsSpans = false;
        // The bucket of 300 wraps twice, and its count is then lower than that of 5000.
        for (int call = 0; call < 2 * 65'536 + 1200; ++call) {
            script.call("work", call == 0 ? 40 : call % 130 == 1 ? 5000 : 300);
        }
        if (attachesLate) {
            script.lose();
            script.setDeviceInfo();
        }
        script.report();
        script.call("work", 20'000);
        script.report();
        const Table table = makeTable(sessionOf(script), {.sinceBoot = true});
        verifyBounds(table, callsOf(script), TimeRange::always(), anyFactor);
        // The sum of all calls is too small for a whole wrap of slow ones.
        QVERIFY(table.rows.at(0).p99Bounds.high.orZero() < Cycles{1024});
    }

    void bucketsThatContradictTheCallsAreIgnored()
    {
        record::Report report{.calls = 300, .sum = 150'000, .min = 100, .max = 900, .recentMin = 100, .recentMax = 900};
        report.buckets.emplace().counts[6] = 299;
        SessionBuilder builder({}, "script");
        builder.add({record::Frame{.first = true, .sentAt = 200'000}, record::DeviceInfo{.clockHz = 1'000'000},
                     record::Name{.text = "work"}, report});
        QCOMPARE(makeTable(builder.finish()).rows.at(0).p99Bounds.high.orZero(), Cycles{900});
    }
};

CYCLESIGHT_SUITE(PercentilesTest);
#include "percentiles_test.moc"
