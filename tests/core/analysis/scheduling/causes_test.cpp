#include "analysis/scheduling/task_states.h"
#include "support/rtos_board.h"
#include "support/suite.h"
#include "text/kernel_text.h"
#include "text/moment_text.h"

namespace cyclesight::test {

/// Each kind of cause, from the real probe to its sentence.
class CausesTest : public QObject {
    Q_OBJECT

    /// "Label | culprit | sentence" of each worst moment, with its repeats.
    static QStringList listOf(const Session &session)
    {
        QStringList lines;
        for (const WorstMoment &moment : findWorstMoments(session, {})) {
            const CounterId culprit = moment.explanation.culpritCounter();
            QStringList parts{causeText(moment.explanation),
                              culprit != noCounter ? QString::fromStdString(session.counter(culprit).name) : "-",
                              explanationText(session, moment.explanation), repeatsText(moment)};
            parts.removeAll(QString());
            lines.append(parts.join(" | "));
        }
        return lines;
    }

    static QString worstAround(RtosBoard &rtos, const RtosBoard::Round &round)
    {
        rtos.runSteadily(1500);
        rtos.run(round);
        rtos.runSteadily(1500);
        return listOf(rtos.finish()).join('\n');
    }

    const QString m_inverted = " This is a priority inversion: control has priority 5, and logger has 1.";

private slots:
    void statesFollowTheSchedule()
    {
        RtosBoard rtos;
        rtos.runSteadily(10);
        rtos.run(rtos.inversion(200, 500));
        rtos.runSteadily(10);
        const Session session = rtos.finish();
        const TaskStates states = taskStatesIn(session, {Seconds(0.021901), Seconds(0.0229)});
        QMap<QString, QStringList> lanes;
        for (const auto &[task, intervals] : states.tasks) {
            for (const TaskStateInterval &each : intervals) {
                lanes[QString::fromStdString(session.counter(task).name)].append(
                    stateText(session, each.phase, each.reason, each.object) + ' ' +
                    QString::number(std::lround(each.time.from.count() * 1e6)));
            }
        }
        QCOMPARE(lanes["control"].join(", "),
                 "blocked on a notification 20100, running 22000, blocked on cal_lock 22040, "
                 "running 22740, blocked on a notification 22800");
        QCOMPARE(lanes["logger"].join(", "), "running 21900, ready 22000, running 22040, ready 22240, ready 22740, "
                                             "in a delay 22800");
        QCOMPARE(session.counter(states.wakeups.back().waker).name, "logger");
        QCOMPARE(session.counter(states.wakeups.back().woken).name, "control");
    }

    void theTaskThatCrashedRanUntilTheCrash()
    {
        RtosBoard rtos;
        rtos.runSteadily(10);
        rtos.board().idle(500);
        const double woken = static_cast<double>(rtos.board().now()) / 1e6;
        rtos.wakeAndRun(rtos.control);
        rtos.board().advance(70);
        PERF_Crash();
        const Session session = rtos.finish();
        for (const auto &[task, intervals] : taskStatesIn(session, session.extent()).tasks) {
            const TaskStateInterval &last = intervals.back();
            QCOMPARE(last.time.to.count(), woken + 70e-6);
            QCOMPARE(last.phase == TaskPhase::Running, session.counter(task).name == "control");
        }
    }

    void aLockLeadsToItsHolderAndItsCode_data()
    {
        QTest::addColumn<bool>("slowLink");
        QTest::newRow("fast") << false;
        QTest::newRow("saturated") << true;
    }

    void aLockLeadsToItsHolderAndItsCode()
    {
        QFETCH(const bool, slowLink);
        RtosBoard rtos;
        if (slowLink) {
            rtos.board().limitLink(6000);
        }
        QCOMPARE(worstAround(rtos, rtos.inversion(700)),
                 "Priority inversion | crc | step took 790 µs, usually 90.0 µs: it waited 700 µs for cal_lock, which "
                 "logger held while running crc." +
                     m_inverted);
    }

    void anInversionNamesTheTasksInBetween()
    {
        RtosBoard rtos;
        QCOMPARE(worstAround(rtos, rtos.inversion(100, 900)),
                 "Priority inversion | crc | step took 1.09 ms, usually 90.0 µs: it waited 1.00 ms for cal_lock, which "
                 "logger held while running crc." +
                     m_inverted + " In between, logger was preempted by comms for 900 µs.");
    }

    void aChainOfLocksIsFollowedToItsEnd()
    {
        RtosBoard rtos;
        RtosBoard::Round round = rtos.lockedRound([&] {
            rtos.blockAndRun(PERF_WAIT_TAKE, rtos.bus, rtos.idle);
            rtos.wakeAndRun(rtos.comms);
            rtos.board().span("spi", 800);
            perf_lock_give(rtos.bus, false);
            perf_task_wake(rtos.logger);
            rtos.blockAndRun(PERF_WAIT_DELAY, 0, rtos.logger);
            perf_lock_take(rtos.bus);
            perf_lock_give(rtos.bus, false);
        });
        round.before = [&, before = round.before] {
            rtos.wakeAndRun(rtos.comms);
            perf_lock_take(rtos.bus);
            rtos.blockAndRun(PERF_WAIT_DELAY, 0, rtos.idle);
            before();
        };
        QCOMPARE(worstAround(rtos, round),
                 "Priority inversion | spi | step took 890 µs, usually 90.0 µs: it waited 800 µs for cal_lock, which "
                 "logger held while waiting for bus, which comms held while running spi. This is a priority inversion: "
                 "control has priority 5, and comms has 3.");
    }

    void aHolderThatSleepsIsToBlame()
    {
        RtosBoard rtos;
        const RtosBoard::Round round = rtos.lockedRound([&] {
            rtos.blockAndRun(PERF_WAIT_DELAY, 0, rtos.idle);
            rtos.board().advance(1000);
            rtos.wakeAndRun(rtos.logger);
        });
        QCOMPARE(worstAround(rtos, round),
                 "Priority inversion | logger | step took 1.09 ms, usually 90.0 µs: it waited 1.00 ms for cal_lock, "
                 "which logger held while sleeping in a delay." +
                     m_inverted);
    }

    void aDelayIsNotAPreemption_data()
    {
        QTest::addColumn<bool>("kernelEvents");
        QTest::addColumn<QString>("clause");
        QTest::newRow("with events") << true << "it slept in a delay for 1.00 ms.";
        QTest::newRow("without") << false << "it was blocked, and the CPU was idle for 1.00 ms of it.";
    }

    void aDelayIsNotAPreemption()
    {
        QFETCH(const bool, kernelEvents);
        QFETCH(const QString, clause);
        RtosBoard rtos({.describes = kernelEvents});
        const auto sleep = [&] {
            rtos.blockAndRun(PERF_WAIT_DELAY, 0, rtos.idle);
            rtos.board().advance(1000);
            rtos.wakeAndRun(rtos.control);
        };
        QCOMPARE(worstAround(rtos, {.inStep = sleep}), "Blocked | - | step took 1.09 ms, usually 90.0 µs: " + clause);
    }

    void aQueueLeadsToItsSender()
    {
        RtosBoard rtos;
        const auto receive = [&] {
            perf_task_wake(rtos.comms);
            rtos.blockAndRun(PERF_WAIT_RECEIVE, rtos.samples, rtos.comms);
            rtos.board().span("parse", 600);
            perf_queue_send(rtos.samples, 1, false);
            perf_task_wake(rtos.control);
            rtos.blockAndRun(PERF_WAIT_DELAY, 0, rtos.control);
        };
        QCOMPARE(worstAround(rtos, {.inStep = receive}),
                 "Blocked | parse | step took 690 µs, usually 90.0 µs: it waited 600 µs for an item in samples, until "
                 "comms woke it after running parse.");
    }

    void aTaskThatStaysReadyIsPreempted()
    {
        RtosBoard rtos;
        QCOMPARE(worstAround(rtos, {.inStep = [&] { rtos.preempt(rtos.control, 700); }}),
                 "Preempted | aes | step took 790 µs, usually 90.0 µs: comms ran for 700 µs of it, in aes.");
    }

    void aLatencyIsExplainedByTheTaskThatEndsIt()
    {
        RtosBoard rtos({.latency = true});
        QCOMPARE(
            worstAround(rtos, rtos.inversion(700)),
            "Priority inversion | crc | response took 790 µs, usually 90.0 µs: control waited 700 µs for cal_lock, "
            "which logger held while running crc." +
                m_inverted);
    }

    void withoutKernelEventsASpanThatBeganEarlierIsStillNamed()
    {
        RtosBoard rtos({.latency = true, .describes = false});
        QCOMPARE(worstAround(rtos, rtos.inversion(700)),
                 "Preempted | crc | response took 790 µs, usually 90.0 µs: logger ran for 700 µs of it, in crc.");
    }

    void aMissedPeriodNamesWhatRan()
    {
        RtosBoard rtos({.setsPeriod = true});
        rtos.runSteadily(500);
        rtos.run({.before = [&] {
            rtos.wakeAndRun(rtos.comms);
            PERF_START("aes");
            rtos.board().advance(100);
            perf_task_wake(rtos.control);
            rtos.board().advance(300);
            PERF_STOP("aes");
            perf_task_block(PERF_WAIT_DELAY, 0);
        }});
        rtos.runSteadily(500);
        const Session session = rtos.finish();
        QCOMPARE(listOf(session),
                 QStringList{"Started late | aes | step started 300 µs late, with a period of 2.00 ms: "
                             "comms ran for 300 µs of the delay, in aes."});
        QVERIFY(findWorstMoments(session, {}).at(0).missed);
    }

    void aLateWakeUpNamesTheWaker()
    {
        RtosBoard rtos({.setsPeriod = true});
        const auto wakeLate = [&] {
            rtos.wakeAndRun(rtos.comms);
            rtos.board().span("aes", 400);
            perf_task_block(PERF_WAIT_DELAY, 0);
        };
        QCOMPARE(worstAround(rtos, {.before = wakeLate}),
                 "Started late | aes | step started 300 µs late, with a period of 2.00 ms: it waited 300 µs for a "
                 "notification, until comms woke it after running aes.");
    }

    void repeatsAreCountedAndDoNotHideALesserCause_data()
    {
        QTest::addColumn<int>("inversions");
        QTest::addColumn<QString>("repeats");
        QTest::newRow("all examined") << 6 << "6 times";
        QTest::newRow("too many") << 60 << "at least 21 times";
    }

    void repeatsAreCountedAndDoNotHideALesserCause()
    {
        QFETCH(const int, inversions);
        RtosBoard rtos;
        for (int round = 0; round < inversions; ++round) {
            rtos.runSteadily(20);
            rtos.run(rtos.inversion(1000 + round));
        }
        rtos.runSteadily(20);
        rtos.run({.inStep = [&] { rtos.preempt(rtos.control, 450); }});
        rtos.runSteadily(20);
        const QStringList list = listOf(rtos.finish());
        QCOMPARE(list.size(), 2);
        QVERIFY2(list[0].startsWith("Priority inversion | crc"), qPrintable(list[0]));
        QTEST(list[0].section(" | ", -1), "repeats");
        QVERIFY2(list[1].startsWith("Preempted | aes | step took 540 µs"), qPrintable(list[1]));
    }
};

CYCLESIGHT_SUITE(CausesTest);

} // namespace cyclesight::test

#include "causes_test.moc"
