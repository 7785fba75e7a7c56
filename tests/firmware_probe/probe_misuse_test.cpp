#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <perf_rtos.h>

namespace cyclesight::test {

/// Mistakes in the marking, and tasks that share the probe.
class ProbeMisuseTest : public QObject {
    Q_OBJECT

    static Received flushed(ScriptedBoard &board)
    {
        board.flush();
        return Received(board.takeBytes());
    }

    static void recurse(ScriptedBoard &board, int levels)
    {
        PERF_START("walk");
        board.advance(1);
        if (levels > 1) {
            recurse(board, levels - 1);
        }
        board.span("leaf", 2);
        PERF_STOP("walk");
    }

private slots:
    void aLeakedStartHarmsNoOtherCounter()
    {
        ScriptedBoard board;
        PERF_START("outer");
        for (int turn = 0; turn < 3000; ++turn) {
            PERF_START("control");
            board.span("inside", 30);
            board.advance(70);
            PERF_STOP("control");
            PERF_START("parse");
            board.advance(10);
            if (turn % 3 != 0) {
                PERF_STOP("parse");
            }
        }
        PERF_STOP("outer");
        const Received received = flushed(board);
        const record::Report control = received.report("control");
        QCOMPARE((QList<quint64>{control.calls, control.total, control.self, received.report("inside").calls}),
                 (QList<quint64>{3000, 300'000, 210'000, 3000}));
        QCOMPARE(received.report("outer").total, 330'000U);
        QVERIFY(!control.incomplete && received.report("parse").incomplete);
        QCOMPARE(received.report("parse").calls, 2000U);
        QCOMPARE(received.report("parse").max, 10U);
        QCOMPARE(received.faults().at(record::FaultKind::NeverStopped).name, "parse");
        QCOMPARE(received.faults().size(), 1U);
    }

    void aRecursionThatIsTakenForALeakKeepsItsTotal()
    {
        ScriptedBoard board;
        recurse(board, 300);
        const Received received = flushed(board);
        QCOMPARE(received.report("leaf").calls, 300U);
        QCOMPARE(received.report("walk").total, 900U);
        QCOMPARE(received.report("walk").self, 300U);
        QVERIFY(received.report("walk").incomplete);
        QVERIFY(!received.faults().contains(record::FaultKind::StopWithoutStart));
    }

    void tasksDoNotMixTheirStages()
    {
        ScriptedBoard board;
        const perf_task radio = perf_task_create("radio task", false);
        const perf_task storage = perf_task_create("storage task", false);
        PERF_SEQUENCE_START("boot");
        board.advance(1);
        perf_task_switch(radio);
        PERF_SEQUENCE_START("connect");
        perf_task_switch(storage);
        PERF_SEQUENCE_START("mount");
        board.advance(10);
        perf_task_switch(radio);
        PERF_STAGE("scan");
        board.advance(100);
        perf_task_switch(storage);
        PERF_STAGE("check");
        PERF_SEQUENCE_STOP();
        board.advance(1000);
        PERF_STAGE("drivers");
        PERF_SEQUENCE_STOP();
        perf_task_switch(radio);
        PERF_SEQUENCE_STOP();
        const Received received = flushed(board);
        const std::map<std::string, std::uint64_t> totals{{"connect/scan", 10}, {"mount/check", 110},
                                                          {"mount", 110},       {"boot/drivers", 1111},
                                                          {"boot", 1111},       {"connect", 1110}};
        for (const auto &[name, total] : totals) {
            QVERIFY2(received.report(name).total == total, name.c_str());
        }
        QVERIFY(received.faults().empty());
    }

    void aTaskTakesItsSpansAndSequencesToAnotherCore()
    {
        ScriptedBoard board;
        const perf_task worker = perf_task_create("worker", false);
        board.advance(5000);
        board.switchToCore(1);
        board.span("only on core 1", 5);
        board.switchToCore(0);
        perf_task_switch(worker);
        PERF_SEQUENCE_START("update");
        {
            PERF_SCOPE(outer);
            PERF_START("inner");
            board.advance(10);
            perf_task_switch(0);
            board.advance(1ULL << 33);
            board.switchToCore(1);
            perf_task_switch(worker);
            board.advance(20);
            PERF_STOP("inner");
            board.advance(40);
        }
        PERF_STAGE("write");
        PERF_SEQUENCE_STOP();
        const Received received = flushed(board);
        const record::Report outer = received.report("outer", 1);
        QCOMPARE((QList<quint64>{outer.total, outer.net, outer.self, received.report("inner", 1).self}),
                 (QList<quint64>{(1ULL << 33) + 70, 70, 40, 30}));
        QCOMPARE(received.report("update/write", 1).total, (1ULL << 33) + 70);
        QCOMPARE(received.report("outer", 0).calls, 0U);
        QVERIFY(!outer.doubtful && received.faults().empty());
    }

    void aBudgetWithoutRoomIsReportedInEveryBoot()
    {
        ScriptedBoard board;
        for (int counter = 0; counter < PERF_MAX_COUNTERS; ++counter) {
            QCOMPARE(PERF_SetBudget(std::to_string(counter).c_str(), 10), 0);
        }
        board.flush();
        QVERIFY(!Received(board.takeBytes()).last<record::Health>().budgetRefused);
        QCOMPARE(PERF_SetBudget("one more", 10), -1);
        for (int boot = 0; boot < 2; ++boot) {
            board.flush();
            QVERIFY(Received(board.takeBytes()).last<record::Health>().budgetRefused);
            PERF_Init(1);
        }
    }

    void aLatencyIsNamedAsOneBeforeItsFirstSpanIsSent()
    {
        ScriptedBoard board;
        PERF_SetBudget("wake", 1000);
        board.idle(1'680'000);
        PERF_LATENCY_START("wake");
        board.advance(2000);
        PERF_LATENCY_STOP("wake");
        board.idle(16'800'000);
        const Records records = Received(board.takeBytes()).records();
        const auto named = std::ranges::find_if(records, [](const Record &record) {
            const auto *const name = std::get_if<record::Name>(&record);
            return name != nullptr && name->kind == CounterKind::Latency;
        });
        const auto span = std::ranges::find(records, Record(record::Span{}).index(), &Record::index);
        QVERIFY(named < span && span != records.end());
    }
};

CYCLESIGHT_SUITE(ProbeMisuseTest);

} // namespace cyclesight::test

#include "probe_misuse_test.moc"
