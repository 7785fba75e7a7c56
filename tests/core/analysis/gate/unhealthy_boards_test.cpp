#include "analysis/findings/findings.h"
#include "analysis/gate/gate.h"
#include "analysis/spans/periodicity.h"
#include "analysis/stats/boot_end.h"
#include "analysis/stats/shares.h"
#include "analysis/system/load.h"
#include "config/limit_parser.h"
#include "listened_board.h"
#include "support/suite.h"
#include "text/comparison_text.h"
#include "text/finding_text.h"
#include "text/gate_text.h"
#include "writers/figures/prometheus_text.h"
#include "writers/gate/junit_and_markdown.h"

#include <random>

using namespace cyclesight;
using namespace cyclesight::test;

/// One test for each way in which a broken board could look healthy.
class UnhealthyBoardsTest : public QObject {
    Q_OBJECT

    using Result = Check::Result;

    static GateRules limitOf(const std::string &name, BudgetFigure figure, const QString &limit)
    {
        CounterBudget budget{.name = name};
        budget[figure] = readLimit(limit, figure);
        return {Budgets{{budget}}};
    }

    static Gate gateOf(const Session &session, const GateRules &rules = {}, const Scope &scope = {})
    {
        return makeGate(measureRun("run", session, scope), rules);
    }

    static QString explanationsOf(const Gate &gate) { return gateExplanations(gate, gate.result()).join(' '); }

    /// `loop` takes a quarter of the CPU, and has 20 parts.
    static void runLoops(ListenedBoard &link, int loops)
    {
        for (int loop = 0; loop < loops; ++loop) {
            link.board.span("loop", 2500);
            for (int part = 0; part < 20; ++part) {
                link.board.span("some module/part " + std::to_string(part), 25);
            }
            link.idle(7000);
        }
    }

    /// 4,000 calls, each of which takes `ticksOf(call)` and 5 % more or less.
    static Runs runOf(const std::function<double(int)> &ticksOf, std::uint32_t budget = 0, std::uint64_t newWork = 0)
    {
        static std::minstd_rand random(1);
        ListenedBoard link;
        link.board.limitLink(11'520);
        PERF_SetBudget("work", budget);
        for (int call = 0; call < 4000; ++call) {
            link.board.span(
                "work", static_cast<std::uint64_t>(ticksOf(call) * std::uniform_real_distribution(0.95, 1.05)(random)));
            if (newWork != 0) {
                link.board.span("new", newWork);
            }
            link.idle(4000);
        }
        link.board.flush();
        link.deliver();
        return {measureRun("run", link.builder.finish())};
    }

private slots:
    void aSilenceIsShownAndFailsTheGate()
    {
        ListenedBoard link;
        PERF_SetBudget("work", 500);
        link.run("work", 2000, 100);
        link.staySilent(2);
        QCOMPARE(gateOf(link.builder.snapshot()).result(), Result::Passed);
        QCOMPARE(gateOf(link.builder.snapshot(), {.maxSilence = Seconds(1)}).result(), Result::Untrusted);
        link.staySilent(4);
        const Session session = link.builder.finish();
        QVERIFY(session.extent().to > Seconds(7.9));
        QVERIFY(explanationsOf(gateOf(session)).contains("--max-silence"));
        QCOMPARE(gateOf(session, {.maxSilence = Seconds(10)}).result(), Result::Passed);
        QCOMPARE(gateOf(session, {}, {TimeRange{Seconds(0), Seconds(1)}}).result(), Result::Passed);

        const Table table = makeTable(session);
        QVERIFY(!table.exact);
        const FindingText finding = findingText(makeFindings(session, table, 1).at(0));
        QVERIFY2(finding.title.startsWith("The board fell silent at 0:01.9") && finding.detail.contains("was work"),
                 qPrintable(finding.title + finding.detail));
        QCOMPARE(historyWithoutSeries(session, session.extent()).gaps.at(0), session.finalSilence().value());
        QVERIFY(metricsAsText(session, table, {}).find("cyclesight_silence_seconds 6.") != std::string::npos);
        // No report covers that time, so its calls are unknown.
        QCOMPARE(makeTable(session, {TimeRange{Seconds(3), Seconds(5)}}).rows.at(0).calls.value, std::nullopt);
    }

    void aBoardThatPausesMayPauseAtTheEnd()
    {
        ListenedBoard link;
        for (int wake = 0; wake < 3; ++wake) {
            link.run("work", 300, 100);
            link.staySilent(wake == 2 ? 10 : 5);
        }
        QCOMPARE(gateOf(link.builder.snapshot()).result(), Result::Passed);
        link.staySilent(6);
        QCOMPARE(gateOf(link.builder.finish()).result(), Result::Untrusted);
    }

    void aSilentCoreFailsTheGate()
    {
        ListenedBoard link;
        link.board.switchToCore(1);
        link.run("radio", 500, 100);
        link.board.switchToCore(0);
        for (int call = 0; call < 5000; ++call) {
            link.board.span("work", 100);
            link.board.advance(900);
            PERF_Poll();
            link.deliver();
        }
        QVERIFY(explanationsOf(gateOf(link.builder.finish())).contains("Core 1 fell silent"));
    }

    void aSpikeAfterTheLastReportCounts_data()
    {
        QTest::addColumn<unsigned>("bytesPerSecond");
        QTest::newRow("every span arrives") << 92'160U;
        QTest::newRow("some are lost") << 3800U;
    }

    void aSpikeAfterTheLastReportCounts()
    {
        QFETCH(unsigned, bytesPerSecond);
        ListenedBoard link;
        link.board.limitLink(bytesPerSecond);
        PERF_SetBudget("flash", 15'000);
        // With this call the spike is no outlier, which would get a report at once.
        link.run("flash", 1, 12'000);
        link.run("flash", 2000, 100);
        const Seconds reportedTo = link.builder.snapshot().status().reportedTo;
        while (link.builder.snapshot().status().reportedTo == reportedTo) {
            link.run("flash", 1, 100);
        }
        link.run("flash", 1, 20'000);
        link.run("flash", 200, 100);
        const Session session = link.builder.finish();
        const CounterRow row = makeTable(session).rows.at(0);
        QCOMPARE(row.max.value, Cycles{20'000});
        QCOMPARE(row.misses.value, 1U);
        QCOMPARE(row.calls.estimated, bytesPerSecond == 3800);
        QCOMPARE(gateOf(session).result(), Result::Failed);
        const Distribution histogram = makeDistribution(session, std::array{row.id}, {});
        QVERIFY(histogram.edges.back() >= Cycles{20'000});
    }

    void aSpikeJustBeforeACrashArrivesOnAFullLink()
    {
        for (int calls = 2000; calls < 2250; calls += 50) {
            ListenedBoard link;
            link.board.limitLink(3800);
            link.run("flash", calls, 100);
            link.run("flash", 1, 20'000);
            link.run("flash", 100, 100);
            QCOMPARE(makeTable(link.builder.finish()).rows.at(0).max.value, Cycles{20'000});
        }
    }

    void aBootLoopIsReadable()
    {
        ListenedBoard link;
        for (int boot = 0; boot < 20; ++boot) {
            link.run("work", 1, 900);
            link.run("work", 49, 100);
            link.reboot();
        }
        const CounterRow row = makeTable(link.builder.finish()).rows.at(0);
        QVERIFY(row.calls.estimated && row.calls.value > 20 * 25U);
        QCOMPARE(row.min.value, Cycles{100});
        QCOMPARE(row.p50.value, Cycles{100});
    }

    void countersCoverTheSameTime_data()
    {
        QTest::addColumn<unsigned>("bytesPerSecond");
        QTest::addColumn<int>("loops");
        for (const unsigned bytesPerSecond : {960U, 11'520U, 1'000'000U}) {
            for (const int loops : {700, 726, 751, 790, 830}) {
                QTest::addRow("%u bytes per second, %d loops", bytesPerSecond, loops) << bytesPerSecond << loops;
            }
        }
    }

    void countersCoverTheSameTime()
    {
        QFETCH(unsigned, bytesPerSecond);
        QFETCH(int, loops);
        ListenedBoard link;
        link.board.limitLink(bytesPerSecond);
        runLoops(link, loops);
        const Table live = makeTable(link.builder.snapshot());
        QVERIFY(live.exact && std::abs(live.rows.at(0).share.orZero() - 0.25) < 0.003);

        const Session session = link.builder.finish();
        const Table table = makeTable(session);
        QVERIFY(std::abs(table.rows.at(0).share.orZero() - 0.25) < 0.003);
        const auto [fewest, most] =
            std::ranges::minmax_element(table.rows, {}, [](const CounterRow &row) { return row.calls.orZero(); });
        QCOMPARE_LE(most->calls.orZero() - fewest->calls.orZero(), 4U);
        const Load load = makeLoad(session, LoadBy::Counter, session.extent(), 24, 30);
        double last = 0;
        for (const LoadSeries &series : load.series) {
            last += series.shares.back();
        }
        QVERIFY2(last > 0.27, QByteArray::number(last));
        QCOMPARE(gateOf(session, limitOf("loop", BudgetFigure::Share, "22 %")).result(), Result::Failed);
        for (const auto &[figure, limit] :
             {std::pair(BudgetFigure::Share, "26 %"), std::pair(BudgetFigure::Max, "2.5 ms"),
              std::pair(BudgetFigure::Mean, "2.6 ms"), std::pair(BudgetFigure::P99, "2.6 ms")}) {
            QCOMPARE(gateOf(session, limitOf("loop", figure, limit)).result(), Result::Passed);
        }
    }

    void aCallThatNeverEndsBreaksItsBudget()
    {
        ListenedBoard link;
        PERF_SetBudget("i2c", 1000);
        link.run("i2c", 500, 100);
        link.run("other", 10, 100);
        PERF_Start("i2c");
        for (int step = 0; step < 200; ++step) {
            link.idle(10'000);
        }
        const Session session = link.builder.finish();
        QVERIFY(makeTable(session).rows.at(0).openFor.value > Cycles{1'700'000});
        QVERIFY(explanationsOf(gateOf(session)).contains("has not ended"));
        QCOMPARE(gateOf(session).result(), Result::Failed);

        const Gate replaced = gateOf(session, limitOf("other", BudgetFigure::Max, "1 ms"));
        QCOMPARE(replaced.result(), Result::Passed);
        for (const std::string &output : {gateAsJUnit(replaced), gateAsMarkdown(replaced)}) {
            QVERIFY(output.find("no check fails for that: i2c") != std::string::npos);
        }
    }

    void missesDecideAPercentile()
    {
        // The slow calls and the budget share one bucket of the board's histogram.
        for (const auto &[everyCalls, result] : {std::pair(50, Result::Failed), std::pair(200, Result::Passed)}) {
            ListenedBoard link;
            link.board.limitLink(960);
            PERF_SetBudget("control", 300);
            for (int call = 1; call <= 6000; ++call) {
                link.run("control", 1, call % everyCalls == 0 ? 400 : 280);
            }
            QCOMPARE(gateOf(link.builder.finish(), limitOf("control", BudgetFigure::P99, "300 us")).result(), result);
        }
    }

    void aBudgetMustHoldByBothClocks()
    {
        const auto record = [](double hostSecondsPerTick) {
            ListenedBoard link;
            link.hostSecondsPerTick = hostSecondsPerTick;
            PERF_SetBudget("work", 500);
            link.run("work", 5000, 100);
            return link.builder.finish();
        };
        const Session slow = record(1e-5);
        QVERIFY(explanationsOf(gateOf(slow)).contains("--trust-clock"));
        QCOMPARE(gateOf(slow, {.trustClock = true}).result(), Result::Passed);
        QCOMPARE(gateOf(slow, limitOf("work", BudgetFigure::Mean, "500 us")).result(), Result::Untrusted);
        QCOMPARE(gateOf(slow, limitOf("work", BudgetFigure::Mean, "2 ms")).result(), Result::Passed);
        QCOMPARE(gateOf(slow, limitOf("work", BudgetFigure::Mean, "500 cycles")).result(), Result::Passed);
        const Runs baseline{measureRun("baseline", record(1e-6))};
        QCOMPARE(gateOf(slow, {.baseline = baseline}).result(), Result::Untrusted);
        QCOMPARE(gateOf(slow, {.baseline = baseline, .trustClock = true}).result(), Result::Passed);
    }

    void aDisabledCounterProvesNothing()
    {
        ListenedBoard link;
        link.run("work", 500, 100);
        PERF_SetEnabled("work", false);
        link.run("work", 500, 900);
        QCOMPARE(gateOf(link.builder.finish(), limitOf("work", BudgetFigure::Max, "500 us")).result(),
                 Result::Untrusted);
    }

    void deadlinesGetAVerdictOfTheirOwn()
    {
        const Runs healthy = runOf([](int) { return 100; }, 300);
        const Runs missing = runOf([](int call) { return call % 600 == 599 ? 520 : 100; }, 300);
        const RunComparison worse = compareRuns(healthy, missing);
        QVERIFY(worse.hasRegression() && worse.count(Verdict::Slower) == 0);
        QVERIFY(conclusionText(worse).startsWith("Worse: budget misses of work went from 0 to 6"));
        QCOMPARE(makeGate(missing.front(), {.baseline = healthy}).result(), Result::Failed);
        QVERIFY(
            conclusionText(compareRuns(missing, healthy)).startsWith("Better: budget misses of work went from 6 to 0"));
        QCOMPARE(compareRuns(missing, missing).counters.at(0).deadline, DeadlineVerdict::Same);
        QVERIFY(makeGate(missing.front(), {.baseline = missing}).warnings.at(0).is<warning::MissesNotJudged>());
        const Runs once = runOf([](int call) { return call == 599 ? 520 : 100; }, 300);
        QCOMPARE(compareRuns(healthy, once).counters.at(0).deadline, DeadlineVerdict::Unsure);
    }

    void aLargeChangeIsNeverUnsure()
    {
        const std::map<std::string, std::function<double(int)>> workloads{
            {"phases", [](int call) { return call < 2000 ? 100 : 400; }},
            {"many phases", [](int call) { return call / 500 % 2 == 0 ? 100 : 1000; }},
            {"ramp", [](int call) { return 100 + call / 10.0; }},
            {"slow first call", [](int call) { return call == 0 ? 80'000 : 100; }}};
        for (const auto &[name, workload] : workloads) {
            const auto &ticksOf = workload;
            const Runs before = runOf(ticksOf);
            const auto verdictOf = [&](const std::function<double(int)> &after) {
                return compareRuns(before, runOf(after)).counters.at(0).judgement.verdict;
            };
            QVERIFY2(verdictOf(ticksOf) >= Verdict::Unsure, name.c_str());
            QVERIFY2(verdictOf([&](int call) { return ticksOf(call) * 1.25; }) == Verdict::Slower, name.c_str());
            QVERIFY2(verdictOf([&](int call) { return ticksOf(call) / 1.25; }) == Verdict::Faster, name.c_str());
            QVERIFY2(verdictOf([&](int call) { return ticksOf(call) * (call < 3000 ? 1 : 10); }) == Verdict::Slower,
                     name.c_str());
        }
    }

    void aLargeNewCounterIsTheHeadline()
    {
        const auto steady = [](int) { return 100; };
        const RunComparison comparison = compareRuns(runOf(steady), runOf(steady, 0, 6150));
        QCOMPARE(conclusionText(comparison), "Added: new takes 60 % of the CPU.");
        QCOMPARE(summaryLines(comparison).at(0), "CPU in measured code: 2.4 % → 61 %.");
    }

    void noPeriodIsTakenAcrossSpansLostBeforeACapture()
    {
        ListenedBoard link;
        PERF_SetBudget("spike", 500);
        const auto tick = [&](int count, bool polls) {
            for (int each = 0; each < count; ++each) {
                link.board.span("timer", 10);
                link.board.advance(990);
                if (polls) {
                    link.idle(0);
                }
            }
        };
        tick(1000, true);
        tick(200, false);
        link.board.span("spike", 1000);
        link.board.span("timer", 10);
        link.board.advance(990);
        tick(1000, true);
        link.board.flush();
        link.deliver();
        const Session session = link.builder.finish();
        QCOMPARE(periodicityOf(session, session.findCounter("timer").value()).longest.value <= Cycles{2000}, true);
    }

    void theLastSpansAreMarkedIfTheyNeverCame()
    {
        ListenedBoard link;
        link.run("work", 1000, 100);
        for (int call = 0; call < 300; ++call) {
            link.board.span("work", 1000);
        }
        link.board.advance(1);
        const Seconds reportedTo = link.builder.snapshot().status().reportedTo;
        PERF_SetBudget("work", 5000);
        link.board.poll();
        link.deliver();
        const Session session = link.builder.finish();
        QVERIFY(session.status().reportedTo > reportedTo);
        QVERIFY(bootEndsIn(session, session.extent()).at(0)->spansMissing.value().length() > Seconds(0.3));
    }
};

CYCLESIGHT_SUITE(UnhealthyBoardsTest);
#include "unhealthy_boards_test.moc"
