#include "analysis/gate/gate.h"
#include "analysis/stats/health.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "text/gate_text.h"
#include "text/warning_text.h"
#include "writers/session/excerpt.h"

#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

Q_DECLARE_METATYPE(cyclesight::record::Health)

/// Time is right, or it is marked: what becomes of the faults that the probe reports.
class ClockFaultsTest : public QObject {
    Q_OBJECT

    using Result = Check::Result;

    /// One second in which `work` and `other` each run 100 times. `atEnd` comes before the report.
    static void runSecond(RecordScript &script, const std::function<void()> &atEnd = {})
    {
        for (record::Ticks call = 0; call < 100; ++call) {
            script.call("work", 100 + call % 2);
            script.call("other", 200 + call % 2);
            script.wait(9700 - 2 * (call % 2));
        }
        if (atEnd) {
            atEnd();
        }
        script.report();
    }

    /// Five seconds, with a fault during a call of `work` in the third.
    static RecordScript withFault(const record::Health &health)
    {
        RecordScript script;
        script.setBudget("work", 500);
        for (int second = 0; second < 5; ++second) {
            runSecond(script, [&] { second == 2 ? script.doubt("work") : void(); });
            script.add(second >= 2 ? health : record::Health{});
        }
        return script;
    }

    static QString warningsOf(const Session &session)
    {
        return warningTexts(makeWarnings(session, makeTable(session))).join('\n');
    }

    static Result check(const Session &session, const std::string &name, BudgetFigure figure, Limit limit)
    {
        CounterBudget budget{.name = name};
        budget[figure] = limit;
        return makeGate(measureRun("run", session), {Budgets{{budget}}}).result();
    }

    static Result checkMax(const Session &session, const std::string &name, double microseconds = 500)
    {
        return check(session, name, BudgetFigure::Max, {microseconds, Limit::Unit::Microseconds});
    }

    static TimeRange seconds(double from, double to) { return {Seconds(from), Seconds(to)}; }

    Session excerptOf(const Session &session, TimeRange range) const
    {
        const std::filesystem::path file = m_folder.filePath("excerpt.cys").toStdString();
        saveExcerpt(session, range, file);
        return openSession(file);
    }

    static Session twoInits(bool callsLost, bool firstFrameLost = false)
    {
        SessionBuilder builder({}, "script");
        RecordScript before;
        runSecond(before);
        runSecond(before);
        builder.add(before.take());
        RecordScript after;
        after.wait(1000);
        after.take();
        after.add(record::Frame{.first = !firstFrameLost, .sentAt = 1000});
        after.add(record::DeviceInfo{.clockHz = 1'000'000, .followsInit = true});
        after.add(record::Health{.callsLostAtInit = callsLost});
        runSecond(after);
        builder.add(after.take());
        return builder.finish();
    }

    QTemporaryDir m_folder;

private slots:
    void aFaultIsNamedWithItsCure_data()
    {
        QTest::addColumn<record::Health>("health");
        QTest::addColumn<QString>("words");
        QTest::newRow("zeroed") << record::Health{.clockStepsBack = 3, .readingBeforeStep = 5'000'000}
                                << "set to zero or stepped back (3×). Other code writes to the counter";
        QTest::newRow("16 bits") << record::Health{.clockStepsBack = 3, .readingBeforeStep = 65'500}
                                 << "PERF_CLOCK_BITS=16";
        QTest::newRow("24 bits") << record::Health{.clockStepsBack = 3, .readingBeforeStep = 16'700'000}
                                 << "PERF_CLOCK_BITS=24";
        QTest::newRow("jump") << record::Health{.clockJumps = 1} << "Call PERF_Tick at least every 2,147 s";
        QTest::newRow("late tick") << record::Health{.lateTicks = 2} << "held up (2×)";
        QTest::newRow("no reason") << record::Health{} << "give all cores one PERF_CLOCK";
    }

    void aFaultIsNamedWithItsCure()
    {
        QFETCH(record::Health, health);
        QFETCH(QString, words);
        RecordScript script = withFault(health);
        const Session recorded = sessionOf(script);
        for (const Session &session : {recorded, excerptOf(recorded, seconds(1.5, 4.5))}) {
            const QString warnings = warningsOf(session);
            QVERIFY2(warnings.contains(words) && warnings.contains(": work."), qPrintable(warnings));
            QVERIFY(!warnings.contains("reboot") && !warnings.contains("cable"));
            QCOMPARE(checkMax(session, "work"), Result::Untrusted);
            QCOMPARE(checkMax(session, "work", 50), Result::Untrusted);
            QCOMPARE(checkMax(session, "other"), Result::Passed);
        }
    }

    void aFaultSpoilsOnlyItsCounterAndItsTime()
    {
        RecordScript script = withFault({.clockStepsBack = 1});
        const Session session = sessionOf(script);
        const Table table = makeTable(session);
        const CounterRow &work = table.rows.at(0);
        QCOMPARE(work.calls, Figure<std::uint64_t>{500});
        for (const Figure<Cycles> &time : {work.total, work.self, work.mean, work.min, work.max, work.p99Bounds.high}) {
            QVERIFY(time.value && time.estimated);
        }
        QVERIFY(work.misses.estimated && !table.exact);
        const CounterRow &other = table.rows.at(1);
        QCOMPARE(other.max, Figure<Cycles>{Cycles{201}});
        QVERIFY(other.share.estimated);

        QCOMPARE(makeTable(session, {seconds(2.3, 2.6)}).rows.at(0).doubt, Doubt::ClockFault);
        QVERIFY(makeTable(session, {seconds(0, 1.9)}).exact);
        QVERIFY(makeTable(session.asOf(Seconds(2))).exact);
        QVERIFY(warningsOf(session.asOf(Seconds(2))).isEmpty());
        const Table later = makeTable(session, {seconds(3.5, 5)});
        QVERIFY(later.exact && !later.measuredShare.estimated);
    }

    void theFirmwaresBudgetAndABaselineAreNotPassedEither()
    {
        RecordScript faulty = withFault({.lateTicks = 1});
        const auto run = measureRun("run", sessionOf(faulty));
        for (const Gate &gate : {makeGate(run, {}), makeGate(run, {.baseline = {run}})}) {
            QCOMPARE(gate.result(), Result::Untrusted);
            QVERIFY(
                gateExplanations(gate, Result::Untrusted)
                    .contains(
                        "The times of work cannot be trusted, because the clock may have been wrong during a call."));
        }
    }

    void aDoubtInALostReportOrBeforeTheAttachIsKept()
    {
        RecordScript script;
        SessionBuilder builder({}, "script");
        runSecond(script, [&] { script.doubt("other"); });
        script.lose();
        script.setDeviceInfo();
        runSecond(script);
        builder.add(script.take());
        runSecond(script, [&] { script.doubt("work"); });
        script.lose();
        runSecond(script);
        builder.add(script.take());
        const Session session = builder.finish();
        const auto doubtOf = [&](const std::string &name, const Scope &scope) {
            return makeTable(session, scope).rows.at(indexOf(session.findCounter(name).value_or(noCounter))).doubt;
        };
        QCOMPARE(doubtOf("work", {}), Doubt::ClockFault);
        QCOMPARE(doubtOf("other", {}), Doubt::None);
        QCOMPARE(doubtOf("other", {.sinceBoot = true}), Doubt::ClockFault);
    }

    void withoutATickEveryCounterIsDoubtful()
    {
        RecordScript script;
        runSecond(script);
        script.add(record::Health{.tickMissing = true});
        const Session session = sessionOf(script);
        QVERIFY(warningsOf(session).contains("call PERF_Tick in its handler"));
        QCOMPARE(checkMax(session, "other"), Result::Untrusted);
    }

    void aLeakedStartSpoilsItsCounterForTheWholeBoot()
    {
        SessionBuilder builder({}, "script");
        for (const bool leaks : {true, false}) {
            RecordScript script;
            for (int second = 0; second < 4; ++second) {
                runSecond(script, [&] { leaks &&second == 3 ? script.leak("work") : void(); });
            }
            script.add(record::Fault{record::FaultKind::NeverStopped, leaks ? 15U : 0U, "work"});
            script.add(record::Fault{record::FaultKind::PollChangedCore, 1});
            builder.add(script.take());
        }
        const Session session = builder.finish();
        QVERIFY(warningsOf(session).contains("Started and never stopped (15×): work."));
        QVERIFY(warningsOf(session).contains("Moved to another core while it ran (2×): PERF_Poll."));
        for (const auto &[range, leaks] : {std::pair(seconds(0.5, 1.5), true), std::pair(seconds(4.5, 6), false)}) {
            const Session excerpt = excerptOf(session, range);
            for (const Table &table : {makeTable(session, {range}), makeTable(excerpt)}) {
                QCOMPARE(table.rows.at(0).calls.estimated, leaks);
                QCOMPARE(table.rows.at(0).total.estimated, leaks);
                QVERIFY(!table.rows.at(1).calls.estimated && !table.rows.at(1).total.estimated);
            }
            QCOMPARE(checkMax(excerpt, "work"), leaks ? Result::Untrusted : Result::Passed);
        }
    }

    void aSecondInitIsNoReboot()
    {
        const Session recorded = twoInits(false);
        QCOMPARE(makeTable(recorded).rows.at(0).calls, Figure<std::uint64_t>{300});
        for (const Session &session : {recorded, excerptOf(recorded, seconds(1.5, 9))}) {
            QVERIFY(warningsOf(session).startsWith("The firmware called PERF_Init again (1×)."));
            QVERIFY(!warningsOf(session).contains("reboot"));
            QCOMPARE(checkMax(session, "work"), Result::Passed);
        }
    }

    void aSecondInitThatLostCallsIsNotPassed()
    {
        const Session session = twoInits(true);
        QVERIFY(warningsOf(session).contains("Call PERF_Flush"));
        QVERIFY(makeTable(session).rows.at(0).calls.estimated);
        QCOMPARE(checkMax(session, "work"), Result::Untrusted);
        QVERIFY(makeTable(session, {seconds(2.5, HUGE_VAL)}).exact);
    }

    void aBootWhoseStartWasLostMayBeAReset() { QVERIFY(warningsOf(twoInits(false, true)).contains("rebooted")); }

    void aCoarseClockDecidesOnlyWhatItCanTell()
    {
        RecordScript script(1000);
        for (record::Ticks call = 0; call < 100; ++call) {
            script.call("short", call % 10 == 0 ? 3 : 2);
            script.call("long", 50);
        }
        script.wait(4790);
        script.report();
        const Session session = sessionOf(script);
        QVERIFY(warningsOf(session).startsWith("The clock is too coarse for short. Its resolution is 1.00 ms"));
        QCOMPARE(checkMax(session, "short", 4000), Result::Passed);
        QCOMPARE(checkMax(session, "short", 3500), Result::Untrusted);
        QCOMPARE(checkMax(session, "short", 2500), Result::Untrusted);
        QCOMPARE(checkMax(session, "short", 2000), Result::Failed);
        QCOMPARE(checkMax(session, "long", 50'000), Result::Passed);
        QCOMPARE(check(session, "short", BudgetFigure::P99, {3.5, Limit::Unit::Milliseconds}), Result::Untrusted);
        // Its share is 2.1 %, give or take 1 %.
        QCOMPARE(check(session, "short", BudgetFigure::Share, {3, Limit::Unit::Percent}), Result::Untrusted);
        QCOMPARE(check(session, "short", BudgetFigure::Share, {3.2, Limit::Unit::Percent}), Result::Passed);
    }

    void callsBetweenTwoTicksAreNotCalledAStuckClock()
    {
        RecordScript script(1000);
        script.call("work", 0);
        script.wait(1000);
        script.report();
        const Gate gate = makeGate(measureRun("run", sessionOf(script)), {});
        QCOMPARE(gate.result(), Result::Untrusted);
        QVERIFY(gateExplanations(gate, Result::Untrusted).at(0).contains("too coarse"));
    }

    void idlePollingIsKeptApartFromTheCostInsideCode()
    {
        RecordScript script;
        script.add(record::DeviceInfo{.clockHz = 1'000'000, .costPerSpan = 10});
        script.key("work");
        script.key("other", CounterKind::Interrupt);
        runSecond(script);
        script.add(record::Health{.pollTime = 300'000, .pollTimeInCode = 20'000});
        const Session recorded = sessionOf(script);
        for (const Session &session : {recorded, excerptOf(recorded, seconds(0, 9))}) {
            const Health health = makeHealth(session, makeTable(session));
            QCOMPARE(health.probeShare.orZero(), (100 * 10 + 100 * 13 + 20'000) / 1e6);
            QCOMPARE(health.idlePollShare.orZero(), 0.28);
        }
    }
};

CYCLESIGHT_SUITE(ClockFaultsTest);
#include "clock_faults_test.moc"
