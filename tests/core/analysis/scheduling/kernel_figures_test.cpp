#include "analysis/findings/findings.h"
#include "analysis/gate/gate.h"
#include "analysis/stats/periods.h"
#include "config/budgets_toml.h"
#include "model/input_error.h"
#include "support/rtos_board.h"
#include "support/suite.h"
#include "text/call_text.h"
#include "text/finding_text.h"
#include "text/gate_text.h"
#include "text/kernel_text.h"

#include <cmath>

namespace cyclesight::test {

/// The figures, budgets and findings of tasks, locks, queues and periods.
class KernelFiguresTest : public QObject {
    Q_OBJECT

    /// 1001 rounds. In one, `control` waits 700 for the lock. One period is 2300, and all others are 2000.
    static Session troubledRun(bool setsPeriod, std::uint32_t bytesPerSecond = 0)
    {
        RtosBoard rtos({.setsPeriod = setsPeriod});
        if (bytesPerSecond != 0) {
            rtos.board().limitLink(bytesPerSecond);
        }
        rtos.runSteadily(200);
        rtos.run(rtos.inversion(200, 500));
        rtos.runSteadily(99);
        rtos.run({.before = [&] { rtos.preempt(rtos.idle, 400); }});
        rtos.runSteadily(700);
        rtos.board().unlimitLink();
        return rtos.finish();
    }

    static QString rowOf(const FigureTable &table, const QString &name)
    {
        QStringList cells;
        for (const FigureTable::Row &row : table.rows) {
            if (row.cells.front().text == name) {
                std::ranges::transform(row.cells, std::back_inserter(cells), &FigureTable::Cell::text);
            }
        }
        return cells.join(" | ");
    }

    static QString findingsOf(const Session &session)
    {
        QStringList texts;
        for (const Finding &finding : makeFindings(session, makeTable(session), 1)) {
            texts.append(findingText(finding).title + ": " + findingText(finding).detail);
        }
        return texts.join('\n');
    }

    static Periodicity periodicityOfStep(const Session &session, const Scope &scope = {})
    {
        return makeTable(session, scope).find(session.findCounter("step").value())->periodicity;
    }

    static void addLinks()
    {
        QTest::addColumn<unsigned>("bytesPerSecond");
        QTest::newRow("fast") << 0U;
        QTest::newRow("saturated") << 6000U;
    }

private slots:
    void tasksAndLocksAreExactOnAnyLink_data() { addLinks(); }

    void tasksAndLocksAreExactOnAnyLink()
    {
        QFETCH(const unsigned, bytesPerSecond);
        const Table table = makeTable(troubledRun(false, bytesPerSecond));
        QCOMPARE(table.spansLost != 0, bytesPerSecond != 0);
        QCOMPARE(rowOf(lockTable(table), "cal_lock"), "cal_lock | 1,002 | 1 | 1 | 700 µs | 840 µs | 0 | ");
        QCOMPARE(rowOf(taskStateTable(table), "logger"),
                 "logger | 1 | <0.1 % | <0.1 % | 99.9 % | 500 µs | 300 B | 1,024 B | in a delay");
        const TaskRow &logger = *std::ranges::find(table.tasks, "logger", &TaskRow::name);
        QCOMPARE(logger.waits.value().ready, (Figure<Cycles>{Cycles{40 + 500 + 60}}));
        QCOMPARE(logger.waits.value().blocked.orZero().count, 1001 * 2000 + 300 + 100 - 300 - 600);
    }

    void aRangeWithoutTheLongestHoldHasOnlyABound()
    {
        const Table table = makeTable(troubledRun(false), {TimeRange{Seconds(1), Seconds(1.8)}});
        QCOMPARE(table.objects.at(0).holdMax, (LongestTime{{}, Cycles{840}}));
        QCOMPARE(table.objects.at(0).inversions, (Figure<std::uint64_t>{0, true}));
    }

    void aStuckClockGivesCountsButNoTimes()
    {
        RtosBoard rtos;
        rtos.wakeAndRun(rtos.control);
        PERF_START("step");
        perf_lock_take(rtos.calibration);
        perf_lock_give(rtos.calibration, false);
        PERF_STOP("step");
        const Table table = makeTable(rtos.finish());
        QVERIFY(table.clockStuck && !table.tasks.at(0).run.value && !table.tasks[0].waits.value().ready.value);
        QCOMPARE(rowOf(lockTable(table), "cal_lock"), "cal_lock | 1 | 0 | 0 | – | – | 0 | ");
    }

    void aSetPeriodIsExactOnAnyLink_data() { addLinks(); }

    void aSetPeriodIsExactOnAnyLink()
    {
        QFETCH(const unsigned, bytesPerSecond);
        const Session session = troubledRun(true, bytesPerSecond);
        QCOMPARE(rowOf(periodTable(makeTable(session)), "step"),
                 "step | 2.00 ms | 2.00 ms | 2.30 ms | 9.48 µs | 2.10 ms | 1");
        const Periodicity periodicity = periodicityOfStep(session);
        QCOMPARE(periodicity.period.orZero().count, 2000.3);
        QVERIFY(std::abs(periodicity.jitter.orZero().count - std::sqrt(90 - 0.09)) < 1e-9);
        const History history = makePeriodHistory(session, session.findCounter("step").value(), session.extent(), 50);
        QCOMPARE(std::ranges::count(history.series.at(0).points, Cycles{2300}, &HistoryPoint::max), 1);
        QCOMPARE(periodicityOfStep(session, {TimeRange{Seconds(1), Seconds(1.8)}}).longest.orZero().count, 2000);
    }

    void aPeriodFromSpansNeverBridgesALoss()
    {
        const Periodicity whole = periodicityOfStep(troubledRun(false));
        QCOMPARE(whole.longest, (Figure<Cycles>{Cycles{2300}}));
        QCOMPARE(whole.jitter, periodicityOfStep(troubledRun(true)).jitter);
        const Periodicity lossy = periodicityOfStep(troubledRun(false, 6000));
        QVERIFY(lossy.periods > 10 && lossy.periods < 900);
        QVERIFY(lossy.longest.estimated && lossy.jitter.estimated && lossy.longest.orZero() <= Cycles{2300});
    }

    void budgetsAreDecided_data()
    {
        using enum Check::Result;
        QTest::addColumn<QString>("toml");
        QTest::addColumn<Check::Result>("result");
        QTest::addColumn<QString>("explanation");
        const auto add = [](const char *table, const char *limit, Check::Result result,
                            const QString &explanation = {}) {
            QTest::addRow("%s %s", table, limit) << QString("[%1]\n%2").arg(table, limit) << result << explanation;
        };
        add("counter.step", "period = '2.3 ms'", Passed);
        add("counter.step", "period = '2.2 ms'", Failed,
            "The longest period of step is 2.30 ms, which is 4.5 % over its budget of 2.2 ms.");
        add("counter.step", "jitter = '10 us'", Passed);
        add("counter.step", "jitter = '9 us'", Failed,
            "The jitter of step is 9.48 µs, which is 5.4 % over its budget of 9 us.");
        add("task.control", "share = '6 %'", Passed);
        add("task.control", "share = '4 %'", Failed,
            "The share of control is 5.0 %, which is 25 % over its budget of 4 %.");
        add("task.logger", "ready = '500 us'", Passed);
        add("task.logger", "ready = '400 us'", Failed,
            "The longest ready wait of logger is 500 µs, which is 25 % over its budget of 400 us.");
        add("task.logger", "stack_free = '300 B'", Passed);
        add("task.logger", "stack_free = '301 B'", Failed,
            "logger had only 300 B of stack free, and its budget asks for 301 B.");
        add("task.loger", "ready = '1 s'", Untrusted,
            "There is no task \"loger\" (line 1 of the budgets). Did you mean \"logger\"?");
        add("lock.cal_lock", "hold = '840 us'", Passed);
        add("lock.cal_lock", "hold = '700 us'", Failed,
            "The longest hold of cal_lock is 840 µs, which is 20 % over its budget of 700 us.");
        add("lock.bus", "hold = '1 s'", Untrusted, "bus was never taken.");
        add("lock.samples", "hold = '1 s'", Untrusted, "There is no lock \"samples\" (line 1 of the budgets).");
    }

    void budgetsAreDecided()
    {
        QFETCH(const QString, toml);
        static const Session session = troubledRun(true, 6000);
        const Budgets budgets = budgetsFromToml(toml, "b.toml");
        QCOMPARE(budgetsFromToml(QString::fromStdString(budgetsAsToml(budgets)), "b.toml"), budgets);
        const Gate gate = makeGate(measureRun("run", session), {budgets});
        QTEST(checkText(gate.checks.back()).explanation, "explanation");
        QTEST(gate.result(), "result");
    }

    void aBudgetWithoutEvidenceIsNotKept()
    {
        const auto resultOf = [](const Session &session, const QString &toml, const Scope &scope = {}) {
            return makeGate(measureRun("run", session, scope), {budgetsFromToml(toml, "b.toml")}).result();
        };
        using enum Check::Result;
        QCOMPARE(resultOf(troubledRun(false), "counter.step.period = '3 ms'"), Passed);
        const Session lossy = troubledRun(false, 6000);
        QCOMPARE(resultOf(lossy, "counter.step.period = '3 ms'"), Untrusted);
        QCOMPARE(resultOf(lossy, "counter.step.jitter = '1 ms'"), Untrusted);
        QCOMPARE(resultOf(lossy, "counter.step.period = '1 ms'"), Failed);
        const Session set = troubledRun(true);
        const Scope later{TimeRange{Seconds(1), Seconds(1.8)}};
        QCOMPARE(resultOf(set, "counter.step.period = '2 ms'", later), Passed);
        QCOMPARE(resultOf(set, "lock.cal_lock.hold = '100 us'", later), Untrusted);
        QCOMPARE(resultOf(set, "lock.cal_lock.hold = '900 us'", later), Passed);
        RtosBoard plain({.describes = false});
        plain.runSteadily(200);
        QCOMPARE(resultOf(plain.finish(), "task.control.ready = '1 s'"), Untrusted);
        QVERIFY_THROWS_EXCEPTION(InputError, budgetsFromToml("lock.bus.max = '1 s'", "b.toml"));
    }

    void theFirmwaresOwnPeriodIsChecked()
    {
        QCOMPARE(gateExplanations(makeGate(measureRun("run", troubledRun(true)), {}), Check::Result::Failed),
                 (QStringList{"The longest period of step is 2.30 ms, which is 9.5 % over its budget of 2100 us.",
                              "step missed the firmware's budget of 500 µs in 1 of 1,001 calls."}));
    }

    void aCallThatIsLateAndTooLongBreaksBothBudgets()
    {
        RtosBoard rtos({.setsPeriod = true});
        rtos.runSteadily(200);
        rtos.run({.before = [&] { rtos.board().advance(400); }, .inStep = [&] { rtos.board().advance(600); }});
        rtos.runSteadily(200);
        QCOMPARE(makeGate(measureRun("run", rtos.finish()), {}).count(Check::Result::Failed), 2U);
    }

    void aSteadyBoardHasNoFindings()
    {
        RtosBoard rtos({.setsPeriod = true});
        rtos.runSteadily(1000);
        QCOMPARE(findingsOf(rtos.finish()), "");
    }

    void findsAnInversionAndALongHold()
    {
        QCOMPARE(
            findingsOf(troubledRun(true)).split('\n').mid(1),
            (QStringList{"step started late once: Its longest period was 2.30 ms, and its mean is 2.00 ms. Up to "
                         "2.10 ms is allowed.",
                         "Priority inversion on cal_lock, once: control waited up to 700 µs while logger held it "
                         "and ran crc. comms ran in between.",
                         "cal_lock was held for 840 µs: logger held it while running crc. 1 of its 1,002 takes had "
                         "to wait."}));
    }

    void findsAStarvedTask()
    {
        RtosBoard rtos({.markers = false});
        rtos.runSteadily(100);
        perf_task_wake(rtos.logger);
        for (int turn = 0; turn < 150; ++turn) {
            rtos.wakeAndRun(rtos.comms);
            rtos.board().idle(9900);
            rtos.wakeAndRun(rtos.control);
            rtos.board().advance(100);
            perf_task_block(PERF_WAIT_NOTIFICATION, 0);
        }
        perf_task_switch(rtos.comms);
        QCOMPARE(findingsOf(rtos.finish()),
                 "logger is starved: It has been ready for 1.50 s at priority 1, and has still "
                 "not run. Meanwhile comms ran the most, at priority 3.");
    }

    void findsAFullQueue()
    {
        RtosBoard rtos;
        rtos.run({.inStep = [&] {
            for (std::uint32_t fill = 1; fill <= 4; ++fill) {
                perf_queue_send(rtos.samples, fill, false);
            }
            perf_object_fail(rtos.samples, false);
            perf_object_fail(rtos.samples, false);
        }});
        rtos.runSteadily(100);
        const Session session = rtos.finish();
        QCOMPARE(rowOf(queueTable(makeTable(session)), "samples").section(" | ", 0, 4), "samples | 4 | 4 of 4 | 2 | 0");
        QVERIFY(findingsOf(session).startsWith("samples was full: Failed sends: 2."));
    }

    void findsADeadlockOnceItHasLasted()
    {
        RtosBoard rtos;
        rtos.runSteadily(100);
        rtos.wakeAndRun(rtos.logger);
        perf_lock_take(rtos.bus);
        rtos.wakeAndRun(rtos.comms);
        perf_lock_take(rtos.calibration);
        rtos.blockAndRun(PERF_WAIT_TAKE, rtos.bus, rtos.logger);
        rtos.blockAndRun(PERF_WAIT_TAKE, rtos.calibration, rtos.idle);
        rtos.board().idle(200'000);
        QVERIFY(!findingsOf(rtos.finish()).contains("deadlock"));
        rtos.board().idle(1'800'000);
        QCOMPARE(findingsOf(rtos.finish()),
                 "comms and logger are deadlocked: comms waits for bus, which logger holds. logger waits for cal_lock, "
                 "which comms holds. This began at 0:00.200 and has lasted 2.00 s. Take the locks in the same order "
                 "everywhere.");
    }

    void aCounterThatSleepsIsNotCalledPreempted()
    {
        for (const bool sleeps : {true, false}) {
            RtosBoard rtos;
            for (int round = 0; round < 100; ++round) {
                rtos.run({.inStep = [&] {
                    if (sleeps) {
                        rtos.blockAndRun(PERF_WAIT_DELAY, 0, rtos.idle);
                        rtos.board().advance(270);
                        rtos.wakeAndRun(rtos.control);
                    } else {
                        rtos.preempt(rtos.control, 270);
                    }
                }});
            }
            QCOMPARE(findingsOf(rtos.finish()).section(':', 0, 0),
                     sleeps ? "" : "step is preempted for 75 % of its time");
        }
    }

    void aTaskHasTheSameShareInTheCallTree()
    {
        for (const bool markers : {true, false}) {
            RtosBoard rtos({.markers = markers});
            rtos.runSteadily(500);
            const Session session = rtos.finish();
            const Table table = makeTable(session);
            const CallTree tree = makeCallTree(session, {}, table);
            const CallNode &control = *std::ranges::find(tree.nodes, "control", &CallNode::name);
            QCOMPARE(tree.share(control.total).orZero(), table.findTask(control.counter)->share.orZero());
            const CallNode &unmarked = tree.nodes.at(control.children.back());
            QCOMPARE(callName(unmarked), "unmarked");
            QCOMPARE(unmarked.self.orZero().count, 500 * (markers ? 10 : 100));
        }
    }
};

CYCLESIGHT_SUITE(KernelFiguresTest);

} // namespace cyclesight::test

#include "kernel_figures_test.moc"
