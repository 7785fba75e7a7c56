#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

namespace cyclesight::test {

using record::FaultKind;

class ProbeSpansTest : public QObject {
    Q_OBJECT

    static Received flushed(ScriptedBoard &board)
    {
        board.flush();
        return Received(board.takeBytes());
    }

    /// Calls, total, net and self.
    static QList<quint64> figures(const Received &received, const std::string &name)
    {
        const record::Report report = received.report(name);
        return {report.calls, report.total, report.net, report.self};
    }

private slots:
    void nestedSpansAcrossAWrap()
    {
        ScriptedBoard board(168'000'000, UINT32_MAX - 120);
        for (const std::uint64_t inner : {30, 50}) {
            PERF_START("outer");
            board.advance(100);
            PERF_MEASURE("inner", board.advance(inner));
            PERF_STOP("outer");
        }
        const Received received = flushed(board);
        QCOMPARE(received.last<record::DeviceInfo>().clockHz, 168'000'000U);
        QCOMPARE(figures(received, "outer"), (QList<quint64>{2, 280, 280, 200}));
        QCOMPARE(received.report("inner").min, 30U);
        QCOMPARE(received.report("inner").max, 50U);
        const record::Span last = received.of<record::Span>("inner").at(1);
        QCOMPARE((QList<quint64>{last.end, last.elapsed, last.depth}), (QList<quint64>{280, 50, 1}));
        QVERIFY(received.faults().empty());
    }

    void spansLongerThanAWrap()
    {
        ScriptedBoard board;
        const std::uint64_t minute = 60ULL * 168'000'000;
        board.span("early", 7);
        PERF_START("long");
        board.span("child", minute);
        board.advance(minute);
        PERF_STOP("long");
        board.span("long", 5);
        board.advance(minute);
        const Received received = flushed(board);
        QCOMPARE(figures(received, "long"), (QList<quint64>{2, 2 * minute + 5, 2 * minute + 5, minute + 5}));
        QCOMPARE(received.report("long").recentMax, 2 * minute);
        QCOMPARE(received.report("long").recentMin, 5U);
        QCOMPARE(received.report("child").min, minute);
        QCOMPARE(received.of<record::Span>("early").at(0).end, 7U);
        QCOMPARE(received.of<record::Span>("long").at(0).self, minute);
        QCOMPARE(received.of<record::Span>("long").at(0).end, 2 * minute + 7);
        QCOMPARE(received.last<record::Frame>().sentAt, 3 * minute + 12);
    }

    void overlapWithoutNesting()
    {
        ScriptedBoard board;
        PERF_START("a");
        board.advance(10);
        PERF_START("b");
        board.advance(20);
        PERF_STOP("a");
        board.advance(40);
        PERF_STOP("b");
        const Received received = flushed(board);
        QCOMPARE(figures(received, "a"), (QList<quint64>{1, 30, 30, 10}));
        QCOMPARE(figures(received, "b"), (QList<quint64>{1, 60, 60, 60}));
    }

    void aStopWithoutAStartIsNamedAndTakesNoCounter()
    {
        ScriptedBoard board;
        PERF_START("fine");
        board.advance(10);
        PERF_STOP("stray");
        QCOMPARE(PERF_Stop("stray"), -1);
        PERF_STOP("fine");
        const Received received = flushed(board);
        QCOMPARE(received.faults().at(FaultKind::StopWithoutStart).count, 2U);
        QCOMPARE(received.faults().at(FaultKind::StopWithoutStart).name, "stray");
        QCOMPARE(received.name("stray").key, record::mainContext);
        QCOMPARE(figures(received, "fine"), (QList<quint64>{1, 10, 10, 10}));
    }

    void tooDeepARecursionHarmsNothing()
    {
        ScriptedBoard board;
        PERF_START("outer");
        for (int level = 0; level < 1000; ++level) {
            PERF_START("deep");
            board.advance(1);
        }
        PERF_ISR_ENTER("irq");
        board.span("in irq", 500);
        PERF_ISR_EXIT();
        for (int level = 0; level < 1000; ++level) {
            board.advance(1);
            PERF_STOP("deep");
        }
        PERF_STOP("outer");
        const Received received = flushed(board);
        QCOMPARE(received.faults().size(), 1U);
        QCOMPARE(received.faults().at(FaultKind::TooDeep).count, 1000U - (PERF_MAX_DEPTH - 1));
        QCOMPARE(received.faults().at(FaultKind::TooDeep).name, "deep");
        QCOMPARE(figures(received, "deep"), (QList<quint64>{PERF_MAX_DEPTH - 1, 2500, 2000, 2000}));
        QCOMPARE(figures(received, "outer"), (QList<quint64>{1, 2500, 2000, 0}));
        QCOMPARE(figures(received, "in irq"), (QList<quint64>{1, 500, 500, 500}));
    }

    void namesPastTheLimitAreRefused()
    {
        ScriptedBoard board;
        PERF_START("outer");
        for (int index = 1; index < PERF_MAX_COUNTERS; ++index) {
            board.span("name " + std::to_string(index), 1);
        }
        QCOMPARE(PERF_Start("made"), -1);
        QCOMPARE(PERF_Stop("made"), -1);
        PERF_MEASURE("constant", board.advance(9));
        PERF_STOP("outer");
        const Received received = flushed(board);
        QCOMPARE(received.faults().size(), 1U);
        QCOMPARE(received.faults().at(FaultKind::TooManyCounters).count, 2U);
        QCOMPARE(received.faults().at(FaultKind::TooManyCounters).name, "constant");
        QCOMPARE(received.report("outer").self, 9U);
        QCOMPARE(received.report("name 255").calls, 1U);
    }

    void aSpanThatNeverEndsShowsAsOpen()
    {
        ScriptedBoard board;
        board.advance(5);
        PERF_START("stuck");
        board.advance(1ULL << 34);
        PERF_ISR_ENTER("polls");
        const Received received = flushed(board);
        PERF_ISR_EXIT();
        QCOMPARE(received.of<record::OpenSpan>("stuck").at(0).start, 5U);
        QCOMPARE(received.report("stuck").calls, 0U);
    }

    void aSpanLeftOpenInAnInterruptEndsWithIt()
    {
        ScriptedBoard board;
        PERF_START("loop");
        for (int turn = 0; turn < 100; ++turn) {
            PERF_ISR_ENTER("irq");
            PERF_START("forgotten");
            board.advance(3);
            PERF_ISR_EXIT();
        }
        PERF_ISR_EXIT();
        PERF_STOP("loop");
        const Received received = flushed(board);
        QCOMPARE(figures(received, "irq"), (QList<quint64>{100, 300, 300, 300}));
        QCOMPARE(figures(received, "loop"), (QList<quint64>{1, 300, 0, 0}));
        QCOMPARE(received.faults().at(FaultKind::StopWithoutStart).name, "PERF_ISR_EXIT");
    }
};

CYCLESIGHT_SUITE(ProbeSpansTest);

} // namespace cyclesight::test

#include "probe_spans_test.moc"
