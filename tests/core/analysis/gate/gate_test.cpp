#include "analysis/budgets/budgeted_table.h"
#include "analysis/budgets/nearest_name.h"
#include "analysis/gate/gate.h"
#include "config/limit_parser.h"
#include "support/simulated_run.h"
#include "support/suite.h"
#include "text/gate_text.h"

using namespace cyclesight;
using namespace cyclesight::test;

class GateTest : public QObject {
    Q_OBJECT

    using Result = Check::Result;

    /// For two seconds at 100 MHz, pid takes 290 µs, but once 590 µs: its mean is 290.15 µs.
    static RecordScript controller(bool sendsSpans = true, record::Ticks ticks = 29'000)
    {
        RecordScript script(100'000'000);
        script.sendsSpans = sendsSpans;
        script.key("unused");
        for (int call = 1; call <= 2000; ++call) {
            const record::Ticks elapsed = call == 700 ? ticks + 30'000 : ticks;
            script.call("control/pid", elapsed);
            script.wait(100'000 - elapsed);
            if (call % 250 == 0) {
                script.report();
            }
        }
        return script;
    }

    static Gate gateOf(RecordScript script, const GateRules &rules)
    {
        return makeGate(measureRun("run", sessionOf(script)), rules);
    }

    static GateRules budgetOf(BudgetFigure figure, const QString &limit, const std::string &name = "control/pid")
    {
        CounterBudget budget{.name = name, .line = 3};
        budget[figure] = readLimit(limit, figure);
        return {Budgets{{budget}}};
    }

private slots:
    void aFigureMayReachItsLimit_data()
    {
        QTest::addColumn<BudgetFigure>("figure");
        QTest::addColumn<QString>("enough");
        QTest::addColumn<QString>("tooLittle");
        QTest::addRow("max") << BudgetFigure::Max << "0.59 ms"
                             << "589.99 us";
        QTest::addRow("max in cycles") << BudgetFigure::Max << "59000 cycles"
                                       << "58999 cycles";
        QTest::addRow("mean") << BudgetFigure::Mean << "290150 ns"
                              << "0.00029 s";
        QTest::addRow("p99") << BudgetFigure::P99 << "292 us"
                             << "288 us";
        QTest::addRow("share") << BudgetFigure::Share << "29.015 %"
                               << "29 %";
    }
    void aFigureMayReachItsLimit()
    {
        QFETCH(BudgetFigure, figure);
        QFETCH(QString, enough);
        QFETCH(QString, tooLittle);
        QCOMPARE(gateOf(controller(), budgetOf(figure, enough)).result(), Result::Passed);
        QCOMPARE(gateOf(controller(), budgetOf(figure, tooLittle)).result(), Result::Failed);
    }

    void aP99WithoutSpansRestsOnTheReports()
    {
        QCOMPARE(gateOf(controller(false), budgetOf(BudgetFigure::P99, "600 us")).result(), Result::Passed);
        // The mean leaves room for 20 calls of 305 µs, but not for the 21 that would raise the p99 so far.
        QCOMPARE(gateOf(controller(false), budgetOf(BudgetFigure::P99, "305 us")).result(), Result::Passed);
        QCOMPARE(gateOf(controller(false), budgetOf(BudgetFigure::P99, "304 us")).result(), Result::Untrusted);
        QCOMPARE(gateOf(controller(false), budgetOf(BudgetFigure::P99, "200 us")).result(), Result::Failed);
    }

    void theTableCountsMissesOfAnyLimit()
    {
        const auto missesOver = [](const QString &limit, bool sendsSpans) {
            RecordScript script = controller(sendsSpans);
            const Budgets budgets = budgetOf(BudgetFigure::Max, limit).budgets.value_or(Budgets{});
            return makeBudgetedTable(sessionOf(script), {}, budgets).table.rows.back().misses;
        };
        using Misses = Figure<std::uint64_t>;
        QCOMPARE(missesOver("590 us", false), Misses{0});
        QCOMPARE(missesOver("400 us", true), Misses{1});
        QCOMPARE(missesOver("400 us", false), (Misses{1, true}));
        QCOMPARE(missesOver("200 us", false), Misses{2000});
    }

    void aMissingCounterIsUntrusted()
    {
        const Gate gate = gateOf(controller(), budgetOf(BudgetFigure::Max, "1 s", "control/pdi"));
        QCOMPARE(gate.result(), Result::Untrusted);
        QCOMPARE(gateExplanations(gate, Result::Untrusted),
                 {R"(There is no counter "control/pdi" (line 3 of the budgets). Did you mean "control/pid"?)"});
        QCOMPARE(gateOf(controller(), budgetOf(BudgetFigure::Max, "1 s", "unused")).result(), Result::Untrusted);
    }

    void aSimilarNameIsFoundByCharactersAndNotBytes()
    {
        const std::vector<std::string> names{"control/PID", "电机控制", "log"};
        QCOMPARE(nearestName("pid", names).value_or(""), "control/PID");
        QCOMPARE(nearestName("电积空制", names).value_or(""), "电机控制");
        QCOMPARE(nearestName("watchdog", names), std::nullopt);
    }

    void eachOfVeryManyBudgetsIsCheckedButFewGetASimilarName()
    {
        Table table;
        Budgets budgets;
        for (std::uint32_t index = 0; index < 2000; ++index) {
            const Figure<Cycles> time{Cycles{100}};
            const std::string name = "job" + std::to_string(index);
            table.rows.push_back({.id = CounterId{index}, .name = name, .calls = {1}, .max = time});
            budgets.counters.push_back({index % 2 == 0 ? name : name + 'x', {Limit{1, Limit::Unit::Microseconds}}});
        }
        const std::vector<BudgetResult> results = checkBudgets(budgets, table);
        QCOMPARE(std::ranges::count(results, BudgetResult::State::Kept, &BudgetResult::state), 1000);
        QCOMPARE(std::ranges::count(results, BudgetResult::Obstacle::NoSuchCounter, &BudgetResult::obstacle), 1000);
        QCOMPARE(std::ranges::count_if(results, [](const auto &result) { return result.similarName.has_value(); }), 20);
        QCOMPARE(results.at(1998).counter, CounterId{1998});
    }

    void aP99BudgetGetsItsPercentileAmongVeryManyCounters()
    {
        RecordScript script = controller();
        for (std::size_t index = 0; index < Detail::fewCounters; ++index) {
            script.call("job" + std::to_string(index), 10);
        }
        script.report();
        const Budgets budgets = budgetOf(BudgetFigure::P99, "400 us").budgets.value_or(Budgets{});
        const BudgetedTable budgeted = makeBudgetedTable(sessionOf(script), {}, budgets, Detail{.busiest = 0});
        QCOMPARE(budgeted.budgets.at(0).state, BudgetResult::State::Kept);
    }

    void runsWithoutACommonUnitAreUntrusted()
    {
        const auto runWith = [](const record::DeviceInfo &probe) {
            SessionBuilder builder({}, "script");
            builder.add({record::Frame{.first = true, .sentAt = 900}, probe, record::Name{.text = "pid"},
                         record::Report{.calls = 1, .sum = 5, .total = 5, .min = 5, .max = 5}});
            return measureRun("run", builder.finish());
        };
        const Gate gate = makeGate(runWith({.clockHz = 1000, .countsCycles = false}),
                                   {.baseline = {runWith({.clockHz = 1000, .rateKnown = false})}});
        QCOMPARE(gate.result(), Result::Untrusted);
        QVERIFY(gateExplanations(gate, Result::Untrusted).at(0).startsWith("These runs cannot be compared"));
    }

    void noDataIsUntrusted() { QCOMPARE(gateOf(RecordScript(), {}).result(), Result::Untrusted); }

    void aStuckClockOutweighsABrokenBudget()
    {
        RecordScript script = controller();
        script.add(record::Health{.clockStuck = true});
        QCOMPARE(gateOf(script, budgetOf(BudgetFigure::Max, "1 us")).result(), Result::Untrusted);
    }

    void aClockThatNeverRanKeepsNoBudget()
    {
        RecordScript script;
        script.call("control/pid", 0);
        script.setBudget("control/pid", 100);
        script.report();
        script.add(record::Health{.clockStuck = true});
        const Session session = sessionOf(script);
        const Table table = makeTable(session);
        QCOMPARE(checkFirmwareBudget(table.rows.at(0), table).state, BudgetResult::State::Unknown);
        const Table limited =
            makeBudgetedTable(session, {}, budgetOf(BudgetFigure::Max, "1 ms").budgets.value_or(Budgets{})).table;
        QVERIFY(!limited.misses.value && !limited.rows.at(0).misses.value);
        for (const BudgetFigure figure : {BudgetFigure::Max, BudgetFigure::Mean, BudgetFigure::P99}) {
            const Budgets budgets = budgetOf(figure, "1 ms").budgets.value_or(Budgets{});
            QCOMPARE(checkBudgets(budgets, table).at(0).state, BudgetResult::State::Unknown);
        }
    }

    void aRebootCountsOnlyWithinTheRange()
    {
        SessionBuilder builder({}, "script");
        builder.add(controller().take());
        builder.add(controller().take());
        const Session session = builder.finish();
        QCOMPARE(makeGate(measureRun("run", session), {}).result(), Result::Untrusted);
        QCOMPARE(makeGate(measureRun("run", session, {TimeRange{Seconds(2.5), Seconds(9)}}), {}).result(),
                 Result::Passed);
        QVERIFY(measureRun("run", session)->warnings.at(0).is<warning::Rebooted>());
        QVERIFY(measureRun("run", session, {TimeRange{Seconds(2.5), Seconds(9)}})->warnings.empty());
        QCOMPARE(gateOf(controller(), {.baseline = {measureRun("old", session)}}).result(), Result::Untrusted);
    }

    void aCallThatHangsBreaksItsMax()
    {
        RecordScript script = controller();
        const record::Ticks start = script.now();
        script.wait(100'000'000);
        script.report();
        script.add(record::OpenSpan{script.key("control/pid"), start});
        script.report();
        script.add(record::OpenSpan{script.key("control/pid"), start});
        QCOMPARE(gateOf(script, budgetOf(BudgetFigure::Max, "1 ms")).result(), Result::Failed);
    }

    void onlyASlowerCounterFails()
    {
        RecordScript script = controller();
        const GateRules rules{.baseline = {measureRun("old", sessionOf(script))}};
        QCOMPARE(gateSummary(gateOf(controller(), rules)), "Passed: 1 of 1 checks.");
        QCOMPARE(gateOf(controller(true, 20'000), rules).result(), Result::Passed);
        QCOMPARE(gateSummary(gateOf(controller(true, 32'000), rules)), "Failed: 1 of 1 checks.");
    }

    void theFirmwaresBudgetsCountWithoutOtherRules()
    {
        RecordScript script = controller();
        script.setBudget("control/pid", 40'000);
        script.call("control/pid", 50'000);
        script.report();
        QCOMPARE(gateOf(script, {}).result(), Result::Failed);
        QCOMPARE(gateOf(script, budgetOf(BudgetFigure::Max, "1 ms")).result(), Result::Passed);
    }
};

CYCLESIGHT_SUITE(GateTest);
#include "gate_test.moc"
