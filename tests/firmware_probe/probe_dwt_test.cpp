#include "firmware_probe/unicorn_board.h"
#include "support/received.h"
#include "support/suite.h"
#include "symbols/logs/log_dictionary.h"

namespace cyclesight::test {

class ProbeDwtTest : public QObject {
    Q_OBJECT

    static void runSpan(UnicornBoard &board, std::uint64_t cycles, int counter = 0)
    {
        board.call("start", counter);
        board.dwt.spend(cycles);
        board.call("stop", counter);
    }

    static Received flushed(UnicornBoard &board)
    {
        while (board.call("PERF_Flush") == 0) {
        }
        return Received(board.link);
    }

private slots:
    void aLockedCounterIsUnlockedAndNeverZeroed()
    {
        UnicornBoard board("puppet");
        board.dwt = {.locked = true, .demcr = 1, .control = 0x40000000, .cycles = 123'456'789};
        QCOMPARE(board.call("boot"), 0U);
        runSpan(board, 5000);
        runSpan(board, 5000);
        const Received received = flushed(board);
        QCOMPARE(received.last<record::DeviceInfo>().clock, record::ClockKind::Dwt);
        QVERIFY(!received.last<record::Health>().clockStuck);
        QCOMPARE(board.dwt.counterWrites, 0);
        QCOMPARE(board.dwt.control, 0x40000001U);
        QCOMPARE(board.dwt.demcr, 0x01000001U);
        // The probe's cost is measured and not subtracted.
        const std::uint64_t cost = received.last<record::DeviceInfo>().costPerSpan;
        QVERIFY(cost > 60 && cost < 120);
        QVERIFY(received.report("code 0").min > 5000 && received.report("code 0").min < 5000 + cost);
    }

    void aCoreWithoutTheCounterIsRefused()
    {
        UnicornBoard board("puppet");
        board.dwt.control = 1U << 25;
        QCOMPARE(board.call("boot"), UINT32_MAX);
    }

    void aCounterThatADebuggerSwitchedOffRunsAgain()
    {
        UnicornBoard board("puppet");
        board.call("boot");
        board.dwt.demcr = 0;
        board.call("PERF_Poll");
        runSpan(board, 5000);
        const Received received = flushed(board);
        QCOMPARE(received.last<record::Health>().clockRestarts, 1U);
        QVERIFY(received.report("code 0").min > 5000);
    }

    void aStuckCounterIsReportedByPollsAlone()
    {
        UnicornBoard board("puppet");
        board.call("boot");
        runSpan(board, 5000);
        board.dwt.stuck = true;
        for (int turn = 0; turn < 100; ++turn) {
            runSpan(board, 5000);
            board.call("PERF_Poll");
        }
        QVERIFY(Received(board.link).last<record::Health>().clockStuck);
        board.dwt.stuck = false;
        QVERIFY(!flushed(board).last<record::Health>().clockStuck);
    }

    void aCounterThatNeverRanIsReportedByAFlush()
    {
        UnicornBoard board("puppet");
        board.dwt.stuck = true;
        board.call("boot");
        runSpan(board, 5000);
        QVERIFY(flushed(board).last<record::Health>().clockStuck);
    }

    void eventCountersCoverShortSpansOnly()
    {
        UnicornBoard board("puppet_options");
        board.call("boot");
        QCOMPARE(board.dwt.control >> 17 & 0x1F, 0x1FU);
        for (const int counter : {0, 0, 1}) {
            board.dwt.events = {250, 0, 0, 0, 0};
            board.call("start", counter);
            board.dwt.events = {4, 1, 2, 3, 4};
            board.dwt.spend(counter == 0 ? 20 : 256);
            board.call("stop", counter);
        }
        board.call("PERF_Reset");
        const Received received = flushed(board);
        const record::EventCounts counts = received.of<record::EventCounts>("code 0").at(0);
        QCOMPARE(counts.calls, 2U);
        QVERIFY((counts.sums == std::array<std::uint64_t, 5>{20, 2, 4, 6, 8}));
        QVERIFY(received.of<record::EventCounts>("code 1").empty());
    }

    void pollingInsideASpanIsToldFromIdlePolling()
    {
        UnicornBoard board("puppet");
        board.call("boot");
        runSpan(board, 5000);
        const record::Health idle = flushed(board).last<record::Health>();
        board.call("start", 0);
        flushed(board);
        const record::Health inside = flushed(board).last<record::Health>();
        QCOMPARE(idle.pollTimeInCode, 0U);
        QVERIFY(inside.pollTimeInCode > 1000 && inside.pollTime - inside.pollTimeInCode > 1000);
    }

    void theTinyProbeKeepsExactFigures()
    {
        UnicornBoard board("cost_Os_tiny");
        board.timeToSpend = [] { return 1000; };
        board.call("boot");
        board.call("interrupted_spans");
        board.call("spans_of_one");
        while (board.call("flush") == 0) {
        }
        const Received received(board.link);
        const record::Report span = received.report("counter_aaa");
        QCOMPARE(received.report("interrupt").calls, 16U);
        QVERIFY(span.calls == 1 && span.total - span.net >= 1000 &&
                span.total - span.net <= received.report("interrupt").max);
        QVERIFY(!span.buckets && !received.last<record::DeviceInfo>().sendsSpans);
        QCOMPARE(received.faults().at(record::FaultKind::TooManyCounters).name, "counter");
    }

    void logFormatsCostNoFlash()
    {
        UnicornBoard board("puppet");
        board.call("boot");
        board.call("log_line", 42);
        Records records = flushed(board).records();
        QVERIFY(!LogDictionary(readLogFormats(UnicornBoard::pathOf("puppet"))).restore(records));
        const auto log = std::ranges::find_if(
            records, [](const Record &record) { return std::holds_alternative<record::Log>(record); });
        QVERIFY(log != records.end());
        QCOMPARE(std::get<record::Log>(*log).text, "Not in flash: 42 and 1.5");
        QCOMPARE(board.flash().find("Not in flash"), std::string::npos);
        QVERIFY(LogDictionary(readLogFormats(UnicornBoard::pathOf("cost_O2"))).restore(records));
    }
};

CYCLESIGHT_SUITE(ProbeDwtTest);

} // namespace cyclesight::test

#include "probe_dwt_test.moc"
