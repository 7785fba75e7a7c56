#include "analysis/compare/call_changes.h"
#include "support/simulated_run.h"
#include "support/suite.h"
#include "text/call_text.h"
#include "text/comparison_text.h"
#include "text/warning_text.h"

using namespace cyclesight;
using namespace cyclesight::test;

class RunComparisonTest : public QObject {
    Q_OBJECT

    Runs runOf(const Simulation &simulation) { return {measureRun("run", simulation.run(m_random))}; }
    static Simulation steady(double ticks, int calls = 2000) { return {{{"fir", ticks}}, calls}; }
    static Verdict verdictOf(const RunComparison &comparison, std::string_view name = "fir")
    {
        return comparison.find(name)->judgement.verdict;
    }

    static QString problemOf(const RunComparison &comparison) { return problemText(comparison.problem.value()); }

    std::mt19937 m_random{7};

private slots:
    void countersMatchByName()
    {
        const RunComparison comparison = compareRuns(runOf({{{"old", 100}, {"fir", 10'000}, {"pid", 4000}}}),
                                                     runOf({{{"pid", 3000}, {"new", 100}, {"fir", 12'000}}}));
        QCOMPARE(verdictCountsText(comparison), "1 slower, 1 faster, 1 added, 1 removed");
        QCOMPARE(conclusionText(comparison), "Slower: fir takes 20.0 % more time.");
        QCOMPARE(verdictOf(comparison, "old"), Verdict::Removed);
        QCOMPARE(verdictOf(comparison, "new"), Verdict::Added);
        const CounterChange &pid = *comparison.find("pid");
        QCOMPARE(pid.judgement.ratio, 0.75);
        QCOMPARE(pid.counter, CounterId{0});
        for (const Figure<double> &change : {pid.changes.mean, pid.changes.p50, pid.changes.p99, pid.changes.max}) {
            QCOMPARE(changeText(change), "−25.0 %");
        }
        QCOMPARE(shareChangeText(pid.changes.share), "−1.0 pt");
        QVERIFY(comparison.warnings.empty());
    }

    void aChangeUnderTheMinimumEffectIsSame()
    {
        const Runs before = runOf(steady(10'000));
        const Runs after = runOf(steady(10'150));
        QCOMPARE(verdictOf(compareRuns(before, after)), Verdict::Same);
        QCOMPARE(verdictOf(compareRuns(before, after, 0.01)), Verdict::Slower);
        QCOMPARE(verdictOf(compareRuns(before, before, 0)), Verdict::Same);
    }

    void tooLittleDataIsUnsure()
    {
        const RunComparison comparison = compareRuns(runOf(steady(10'000, 5)), runOf(steady(20'000, 5)));
        QCOMPARE(comparison.find("fir")->judgement, (Judgement{Verdict::Unsure, 2.0}));
        QVERIFY(problemOf(comparison).contains("too little data"));
    }

    void aSingleCallIsJudgedOverSeveralRuns()
    {
        const auto side = [&](double ticks) {
            return Runs{runOf(steady(ticks - 10, 1))[0], runOf(steady(ticks, 1))[0], runOf(steady(ticks + 10, 1))[0]};
        };
        const RunComparison comparison = compareRuns(side(1000), side(2000));
        QCOMPARE(verdictOf(comparison), Verdict::Slower);
        const CounterRow before = comparison.find("fir")->before.value_or(CounterRow{});
        QCOMPARE(before.calls.value, 3U);
        QCOMPARE(before.mean.value, Cycles{1000});
        QCOMPARE(before.max.value, Cycles{1010});
        // Student's t for 4 degrees of freedom is 2.776; the pooled relative variance is (0.01² + 0.005²) / 2.
        const double reach = 2.776445 * std::sqrt((1e-4 + 0.25e-4) / 2 * 2 / 3);
        const RatioInterval interval = comparison.find("fir")->judgement.interval.value_or(RatioInterval{});
        QVERIFY(std::abs(interval.high - 2 * std::exp(reach)) < 1e-6);
    }

    void oneReportIsJudgedByItsExtremes()
    {
        const auto once = [&](double ticks) { return runOf({{{"fir", ticks, {.jitter = 0.02}}}, 200, false}); };
        QCOMPARE(verdictOf(compareRuns(once(1000), once(2000))), Verdict::Slower);
        QCOMPARE(verdictOf(compareRuns(once(1000), once(1050))), Verdict::Unsure);
    }

    void withoutSpansPercentilesAreUnknown()
    {
        const Simulation simulation{{{"fir", 1000, {.jitter = 0.02}}}, 2000, false};
        const RunComparison comparison = compareRuns(runOf(simulation), runOf(simulation));
        QCOMPARE(verdictOf(comparison), Verdict::Same);
        QCOMPARE(changeText(comparison.find("fir")->changes.p99), "–");
        QVERIFY(overlaidHistograms(comparison, "fir").edges.empty());
    }

    void otherClockRatesAreComparedAsTimes()
    {
        Simulation fast = steady(10'000);
        fast.hz *= 2;
        const RunComparison comparison = compareRuns(runOf(steady(10'000)), runOf(fast));
        QCOMPARE(comparison.find("fir")->judgement.ratio, 0.5);
        QVERIFY(!comparison.rate.cyclesKnown);
        QCOMPARE(comparison.warnings.size(), 1U);
        QVERIFY(warningText(comparison.warnings[0]).contains("100 MHz in run, 200 MHz in run"));
        const Distribution histogram = overlaidHistograms(comparison, "fir");
        QCOMPARE(histogram.series[0].counts.back(), 2000U);
        QCOMPARE(histogram.series[1].counts.front(), 2000U);
    }

    void otherProbeSettingsAreWarnedOf()
    {
        const auto with = [&](const record::DeviceInfo &probe) {
            RecordScript script(probe.clockHz);
            script.add(probe);
            steady(1000).runOn(script, m_random);
            return Runs{measureRun("run", sessionOf(script))};
        };
        const RunComparison comparison = compareRuns(
            with({.clockHz = 100'000'000, .costPerSpan = 40}),
            with(
                {.clockHz = 100'000'000, .clock = record::ClockKind::SysTick, .sendsSpans = false, .costPerSpan = 90}));
        QCOMPARE(comparison.warnings.size(), 3U);
        QVERIFY(warningText(comparison.warnings[0]).contains("SysTick"));
        QVERIFY(warningText(comparison.warnings[1]).contains("PERF_SPANS"));
        QVERIFY(warningText(comparison.warnings[2]).contains("40 cycles"));
    }

    void twoRangesOfOneSession_data()
    {
        QTest::addColumn<bool>("spans");
        QTest::addColumn<int>("calls");
        QTest::addRow("spans") << true << 3000;
        QTest::addRow("reports alone") << false << 3000;
        QTest::addRow("summaries") << true << 300'000;
    }
    void twoRangesOfOneSession()
    {
        QFETCH(bool, spans);
        QFETCH(int, calls);
        RecordScript script(100'000'000);
        Simulation{{{"fir", 1000, {.jitter = 0.02}}}, calls, spans}.runOn(script, m_random);
        Simulation{{{"fir", 1500, {.jitter = 0.02}}}, calls, spans}.runOn(script, m_random);
        const Session session = sessionOf(script);
        const Seconds middle = session.extent().middle();
        const RunComparison comparison = compareRuns({measureRun("a", session, {TimeRange{{}, middle}})},
                                                     {measureRun("b", session, {TimeRange{middle, middle * 2}})});
        const RatioInterval interval = comparison.find("fir")->judgement.interval.value_or(RatioInterval{});
        QVERIFY(interval.low > 1.48);
        QVERIFY(interval.high < 1.52);
    }

    void callsChangeByTheirChainOfCallers()
    {
        const auto build = [](record::Ticks copyInSend, bool logs) {
            RecordScript script;
            for (int loop = 1; loop <= 2000; ++loop) {
                script.call("send", 100, [&] { script.call("copy", copyInSend); });
                script.call("receive", 100, [&] { script.call("copy", 100); });
                if (logs) {
                    script.call("log", 50);
                }
                if (loop % 250 == 0) {
                    script.report();
                }
            }
            return Runs{measureRun("run", sessionOf(script))};
        };
        const RunComparison comparison = compareRuns(build(100, false), build(200, true));
        const std::vector<CallNode> &nodes = comparison.after.front()->calls.nodes;
        const std::vector<CallChange> changes = changesOfCalls(comparison);
        QStringList lines;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (const std::optional<Verdict> verdict = changes[node].verdict) {
                lines.append(callName(nodes[node]) + ' ' + verdictText(*verdict) + ' ' +
                             changeText(changes[node].change));
            }
        }
        lines.sort();
        QCOMPARE(lines, (QStringList{"copy slower +100 %", "copy unsure 0.0 %", "log added –", "receive same 0.0 %",
                                     "send slower +50.0 %"}));
    }

    void aStuckClockGetsNoVerdict()
    {
        RecordScript script(100'000'000);
        steady(500).runOn(script, m_random);
        script.add(record::Health{.clockStuck = true});
        const RunComparison comparison = compareRuns(runOf(steady(1000)), {measureRun("new", sessionOf(script))});
        QCOMPARE(verdictOf(comparison), Verdict::Unsure);
        QCOMPARE(problemOf(comparison), "new: The board's clock is stuck.");
    }

    void anEmptySessionIsAnObstacle()
    {
        QVERIFY(problemOf(compareRuns({measureRun("a", {})}, runOf(steady(1000)))).contains("no data"));
    }
};

CYCLESIGHT_SUITE(RunComparisonTest);
#include "run_comparison_test.moc"
