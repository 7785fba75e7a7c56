#include "firmware_probe/unicorn_board.h"
#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <perf_rtos.h>

namespace cyclesight::test {

constexpr std::uint64_t tickPeriod = 20'000;
constexpr std::uint64_t probeSlack = 600; ///< More than the probe's own instructions inside a span.

/// A Cortex-M whose clock is SysTick, with the firmware's period and interrupt.
class SysTickBoard : public UnicornBoard {
public:
    explicit SysTickBoard(bool withInterrupt = true) : UnicornBoard("puppet_systick")
    {
        startSysTick(tickPeriod, withInterrupt);
        call("boot");
    }

    /// The interrupt is taken when it is due, unless `masked`.
    void spend(std::uint64_t ticks, const std::string &handler = "PERF_Tick", bool masked = false)
    {
        const std::uint64_t end = dwt.cycles + ticks;
        while (!masked && sysTick.zeroAt <= end) {
            dwt.cycles = std::max(dwt.cycles, sysTick.zeroAt);
            takeTick(handler);
        }
        dwt.cycles = std::max(dwt.cycles, end);
    }

    /// Returns the true length.
    std::uint64_t span(int counter, const std::function<void()> &body)
    {
        call("start", counter);
        const std::uint64_t start = dwt.lastRead;
        body();
        call("stop", counter);
        return dwt.lastRead - start;
    }

    Received flushed()
    {
        while (call("PERF_Flush") == 0) {
            takeTick("PERF_Tick");
        }
        return Received(link);
    }
};

namespace {

Received flushedClockBoard(ScriptedBoard &board)
{
    board.flush();
    return Received(board.takeBytes());
}

bool timeNeverGoesBack(const Received &received)
{
    return std::ranges::is_sorted(received.all<record::Frame>(), {}, &record::Frame::sentAt);
}

} // namespace

class ProbeClockTest : public QObject {
    Q_OBJECT

private slots:
    void aClockThatStepsSpoilsOnlyOpenSpans_data()
    {
        QTest::addColumn<quint32>("reading");
        QTest::newRow("zeroed") << 0U;
        QTest::newRow("stepped back") << 49'000'000U;
    }

    void aClockThatStepsSpoilsOnlyOpenSpans()
    {
        QFETCH(quint32, reading);
        ScriptedBoard board(168'000'000, 50'000'000);
        const perf_task waiting = perf_task_create("waiting", false);
        const perf_task running = perf_task_create("running", false);
        board.span("before", 100);
        board.span("open", 500);
        perf_task_switch(waiting);
        PERF_START("in a waiting task");
        perf_task_switch(running);
        PERF_LATENCY_START("latency");
        PERF_START("open");
        board.idle(1000);
        board.setClock(reading);
        board.advance(50);
        board.span("after", 70);
        PERF_STOP("open");
        PERF_LATENCY_STOP("latency");
        perf_task_switch(waiting);
        PERF_STOP("in a waiting task");
        board.span("before", 100);

        const Received received = flushedClockBoard(board);
        QVERIFY(timeNeverGoesBack(received));
        QCOMPARE(received.last<record::Health>().clockStepsBack, 1U);
        QCOMPARE(received.last<record::Health>().clockJumps, 0U);
        for (const char *name : {"open", "latency", "in a waiting task"}) {
            QVERIFY2(received.report(name).doubtful && received.report(name).max < 2000, name);
        }
        QVERIFY(received.of<record::Span>("open").back().doubtful);
        QCOMPARE(received.report("open").calls, 2U);
        QVERIFY(!received.report("before").doubtful);
        QCOMPARE(received.report("before").total, 200U);
        QCOMPARE(received.report("after").calls, 1U);
        if (reading == 0) {
            QVERIFY(!received.report("after").doubtful);
            QCOMPARE(received.report("after").total, 70U);
        }
    }

    void aStepBetweenTwoChecksShowsInTheSpan()
    {
        ScriptedBoard board;
        board.span("work", 100);
        board.advance(5000);
        PERF_START("work");
        board.setClock(1000);
        PERF_STOP("work");
        const Received received = flushedClockBoard(board);
        QCOMPARE(received.last<record::Health>().clockStepsBack, 1U);
        QVERIFY(received.report("work").doubtful);
        QCOMPARE(received.report("work").max, 100U);
    }

    void aJumpOfMostOfAWrapIsMarkedOnce()
    {
        ScriptedBoard board(480'000'000, 960'000'000);
        const std::uint32_t erase = 3'840'000'000;
        PERF_START("erase");
        board.setClock(board.clock() + erase);
        PERF_STOP("erase");
        const Received first = flushedClockBoard(board);
        QCOMPARE(first.last<record::Health>().clockJumps, 1U);
        QCOMPARE(first.report("erase").max, erase);
        QVERIFY(first.of<record::Report>("erase").front().newlyDoubtful);

        board.span("erase", 10);
        board.flush();
        board.span("erase", 10);
        const record::Report later = flushedClockBoard(board).report("erase");
        QVERIFY(later.doubtful && !later.newlyDoubtful);
    }

    void aSecondInitLosesNoCalls_data()
    {
        QTest::addColumn<quint32>("link");
        QTest::addColumn<int>("counters");
        QTest::addColumn<bool>("loses");
        QTest::newRow("a link that takes everything") << 0U << 200 << false;
        QTest::newRow("a slow link") << 11'520U << 16 << false;
        QTest::newRow("more than the board can keep") << 11'520U << 200 << true;
    }

    void aSecondInitLosesNoCalls()
    {
        QFETCH(quint32, link);
        QFETCH(int, counters);
        QFETCH(bool, loses);
        ScriptedBoard board;
        if (link != 0) {
            board.limitLink(link);
        }
        for (int boot = 0; boot < 3; ++boot) {
            board.idle(168'000'000);
            for (int index = 0; index < counters; ++index) {
                board.span("counter " + std::to_string(index), 100);
            }
            QCOMPARE(PERF_Init(boot % 2 == 0 ? 42 : 168), 0);
        }
        const Received received = flushedClockBoard(board);
        QVERIFY(received.all<record::Damage>().empty());
        QVERIFY(received.last<record::DeviceInfo>().followsInit);
        QCOMPARE(received.last<record::Health>().callsLostAtInit, loses);
        const std::vector<record::Report> reports = received.all<record::Report>();
        const auto withNewCall = std::ranges::count(reports, 100U, &record::Report::recentMax);
        QCOMPARE(withNewCall == 3 * counters, !loses);
    }

    void aSpanAcrossASecondInitIsCountedAndDoubtful()
    {
        ScriptedBoard board;
        PERF_START("change the clock");
        board.advance(10);
        PERF_Init(48);
        board.advance(10);
        PERF_STOP("change the clock");
        const record::Report report = flushedClockBoard(board).report("change the clock");
        QVERIFY(report.calls == 1 && report.doubtful);
    }

    void aNarrowTimerIsExtended()
    {
        UnicornBoard board("puppet_16_bits");
        board.dwt.startCounting();
        board.call("boot");
        board.call("start", 0);
        const std::uint64_t start = board.dwt.lastRead;
        for (int tick = 0; tick < 10; ++tick) {
            board.dwt.spend(30'000);
            board.call("PERF_Tick");
        }
        board.call("stop", 0);
        const std::uint64_t truth = board.dwt.lastRead - start;
        board.call("start", 1);
        board.dwt.spend(60'000);
        board.call("stop", 1);
        while (board.call("PERF_Flush") == 0) {
        }
        const Received received(board.link);
        QCOMPARE(received.last<record::DeviceInfo>().clockBits, 16);
        QCOMPARE(received.report("code 0").max, truth);
        QVERIFY(!received.report("code 0").doubtful && received.report("code 1").doubtful);
        QCOMPARE(received.last<record::Health>().clockJumps, 1U);
    }

    void sysTickIsExactAndKeepsItsFlag_data()
    {
        QTest::addColumn<QString>("handler");
        QTest::newRow("the firmware's tick") << "PERF_Tick";
        QTest::newRow("the kernel's tick") << "perf_kernel_tick";
        QTest::newRow("both, inside an interrupt's span") << "tick_twice_in_a_span";
    }

    void sysTickIsExactAndKeepsItsFlag()
    {
        QFETCH(QString, handler);
        SysTickBoard board;
        const int reads = board.sysTick.controlReads;
        std::uint64_t truth = 0;
        for (int turn = 0; turn < 3; ++turn) {
            truth += board.span(0, [&] { board.spend(20 * tickPeriod + 1234, handler.toStdString()); });
        }
        const Received received = board.flushed();
        QCOMPARE(received.report("code 0").total, truth);
        QVERIFY(!received.report("code 0").doubtful);
        QVERIFY(received.report("interrupt 0").max < tickPeriod / 2);
        QCOMPARE(board.sysTick.controlReads, reads);
    }

    void aTickThatWasHeldUpIsMarked()
    {
        SysTickBoard board;
        board.spend(2 * tickPeriod);
        board.span(0, [&] {
            board.spend(20 * tickPeriod + tickPeriod / 2, {}, true);
            board.takeTick("PERF_Tick");
        });
        board.span(1, [&] { board.spend(3 * tickPeriod); });
        const Received received = board.flushed();
        QVERIFY(received.last<record::Health>().lateTicks != 0);
        QVERIFY(received.report("code 0").doubtful && !received.report("code 1").doubtful);
    }

    void sysTickWithoutItsInterruptIsMarked()
    {
        SysTickBoard board(false);
        board.span(0, [&] { board.spend(20 * tickPeriod, {}, true); });
        const Received received = board.flushed();
        QVERIFY(received.last<record::Health>().tickMissing);
        QVERIFY(received.report("code 0").doubtful);
    }

    void ticklessIdleKeepsTheTime_data()
    {
        QTest::addColumn<quint64>("sleep");
        QTest::newRow("woken by another interrupt") << quint64{7 * tickPeriod + 3000};
        QTest::newRow("to the end") << quint64{0};
    }

    /// It does to SysTick what FreeRTOS does.
    void ticklessIdleKeepsTheTime()
    {
        QFETCH(quint64, sleep);
        constexpr std::uint64_t periods = 20;
        SysTickBoard board;
        board.spend(2 * tickPeriod + 5000, "perf_kernel_tick");
        const std::uint64_t truth = board.span(0, [&] {
            board.call("perf_kernel_sleep_begin");
            const std::uint64_t periodStart = board.sysTick.zeroAt - tickPeriod;
            board.sysTick.load = periodStart + periods * tickPeriod - board.dwt.cycles - 1;
            board.sysTick.restart(board.dwt.cycles);
            board.spend(sleep != 0 ? sleep : board.sysTick.load + 1, "perf_kernel_tick");
            board.call("enter", 1);
            board.call("leave");

            const std::uint64_t whole = (board.dwt.cycles - periodStart) / tickPeriod;
            board.sysTick.zeroAt = periodStart + (whole + 1) * tickPeriod;
            board.sysTick.load = tickPeriod - 1;
            board.call("perf_kernel_ticks_skipped", sleep != 0 ? whole : whole - 1);
            board.call("perf_kernel_sleep_end");
            board.spend(3 * tickPeriod, "perf_kernel_tick");
        });
        const Received received = board.flushed();
        QCOMPARE(received.report("code 0").max, truth);
        QVERIFY(received.report("interrupt 1").max > 0 && received.report("interrupt 1").max < probeSlack);
        QCOMPARE(received.last<record::Health>().lateTicks, 0U);
    }
};

CYCLESIGHT_SUITE(ProbeClockTest);

} // namespace cyclesight::test

#include "probe_clock_test.moc"
