#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <perf_rtos.h>

extern "C" {
#include "../../firmware_probe/src/perf_spelling.h"
#include "../../firmware_probe/src/perf_state.h"
}

namespace motor {

struct Driver {
    static std::vector<int> step(const char * /*unused*/)
    {
        PERF_FUNCTION();
        return {};
    }

    void operator()() const
    {
        PERF_FUNCTION_START();
        PERF_FUNCTION_STOP();
    }
};

} // namespace motor

namespace cyclesight::test {

#define NAME_IN_A_MACRO "from a macro"

class ProbeCallsTest : public QObject {
    Q_OBJECT

    static Received flushed(ScriptedBoard &board)
    {
        board.flush();
        return Received(board.takeBytes());
    }

private slots:
    void everySpellingNamesItsCounter()
    {
        ScriptedBoard board;
        {
            PERF_SCOPE(word);
            PERF_SCOPE(errno);
            PERF_SCOPE("a literal");
            PERF_SCOPE("Queue<int>::push & \"x\"\t\\"
                       "\x41\101\u00b5\u20ac");
            PERF_SCOPE(NAME_IN_A_MACRO);
            PERF_SCOPE_NAMED(std::string("made ") + "now");
            PERF_MEASURE_START(measured);
            PERF_BLOCK_START("block");
            board.advance(5);
            PERF_BLOCK_END("block");
            PERF_MEASURE_STOP(measured);
            motor::Driver::step("");
            motor::Driver()();
        }
        const Received received = flushed(board);
        for (const char *name : {"word", "errno", "a literal", "Queue<int>::push & \"x\"\t\\AAµ€", "from a macro",
                                 "made now", "measured", "block", "motor::Driver::step", "motor::Driver::operator()"}) {
            QVERIFY2(received.report(name).calls == 1, name);
        }
        QVERIFY(received.faults().empty());
    }

    void signaturesGiveQualifiedNames()
    {
        const std::map<std::string, std::string> names = {
            {"plain", "plain"},
            {"const char* ns::f(int)", "ns::f"},
            {"std::map<int, int> &Q<T, 3>::at(int (*)(int)) const [with T = int]", "Q<T, 3>::at"},
            {"bool Key::operator<(const Key&) const", "Key::operator<"},
            {"Key::operator bool() const", "Key::operator bool"},
            {"Key::~Key()", "Key::~Key"},
            {"void (anonymous namespace)::f()", "(anonymous namespace)::f"},
            {"void {anonymous}::cooperator()", "{anonymous}::cooperator"},
            {"main()::<lambda(int)>", "main()::<lambda(int)>"},
            {"void (* handler(int))(int)", "handler"}};
        for (const auto &[signature, name] : names) {
            const perf_slice found = perf_function_name(signature.c_str());
            QCOMPARE(QByteArray(found.start, found.length), QByteArray::fromStdString(name));
        }
    }

    void aResetMovesOnlyTheBoardsOwnFigures()
    {
        ScriptedBoard board;
        PERF_SetBudget("pid", 200);
        board.span("pid", 900);
        board.span("other", 10);
        PERF_Reset("pid");
        board.span("pid", 100);
        board.span("pid", 200);
        std::uint32_t mean = 0;
        QCOMPARE(PERF_GetCycles("pid", &mean), 0);
        QCOMPARE(mean, 150U);
        QCOMPARE(PERF_GetCycles("other", &mean), 0);
        PERF_Reset(nullptr);
        QCOMPARE(PERF_GetCycles("other", &mean), -1);
        QCOMPARE(PERF_GetCycles("unknown", &mean), -1);
        const record::Report report = flushed(board).report("pid");
        QCOMPARE((QList<quint64>{report.calls, report.total, report.min, report.max, report.recentMax, report.misses}),
                 (QList<quint64>{3, 1200, 100, 900, 900, 1}));
    }

    void aDisabledCounterLeavesItsTimeToItsParent()
    {
        ScriptedBoard board;
        PERF_START("outer");
        PERF_SetEnabled("inner", false);
        PERF_MEASURE("inner", board.advance(10));
        PERF_START("inner");
        PERF_SetEnabled("inner", true);
        board.advance(20);
        PERF_STOP("inner");
        PERF_MEASURE("inner", board.advance(40));
        PERF_STOP("outer");
        const Received received = flushed(board);
        QCOMPARE(received.report("inner").total, 40U);
        QCOMPARE(received.report("outer").self, 30U);
        QVERIFY(received.faults().empty());
    }

    void callsAndMissesPassTheirLowWords()
    {
        ScriptedBoard board;
        PERF_SetBudget("pid", 1);
        perf_cores[0].counters[0].timing.calls = UINT32_MAX;
        perf_cores[0].counters[0].misses = UINT32_MAX;
        PERF_MEASURE("pid", board.advance(2));
        const record::Report report = flushed(board).report("pid");
        QCOMPARE(report.calls, 1ULL << 32);
        QCOMPARE(report.misses, 1ULL << 32);
    }

    void aSecondInitStartsABootAndKeepsTheBudgets()
    {
        ScriptedBoard board;
        PERF_SetBudget("pid", 50);
        board.span("pid", 100);
        PERF_START("clock change");
        flushed(board);
        QCOMPARE(PERF_Init(0), -1);
        QCOMPARE(PERF_Init(5000), -1);
        QCOMPARE(PERF_Init(48), 0);
        PERF_STOP("clock change");
        board.span("pid", 70);
        const Received received = flushed(board);
        QVERIFY(received.all<record::Frame>().at(0).first);
        QCOMPARE(received.last<record::DeviceInfo>().clockHz, 48'000'000U);
        QCOMPARE((QList<quint64>{received.report("pid").total, received.report("pid").misses}),
                 (QList<quint64>{70, 1}));
        QVERIFY(received.faults().empty());
    }

    void stagesEndAtTheirMarks()
    {
        ScriptedBoard board;
        PERF_SEQUENCE_START("boot");
        board.advance(10);
        PERF_STAGE("clocks");
        board.advance(1ULL << 33);
        PERF_STAGE("network");
        QCOMPARE(flushed(board).of<record::OpenSpan>("boot").size(), 1U);
        board.advance(1);
        PERF_SEQUENCE_STOP();
        PERF_STAGE("late");
        const Received received = flushed(board);
        QCOMPARE(received.name("boot/clocks").kind, CounterKind::Stage);
        QCOMPARE(received.report("boot/clocks").total, 10U);
        QCOMPARE(received.report("boot/network").total, 1ULL << 33);
        QCOMPARE(received.report("boot").total, (1ULL << 33) + 11);
        QCOMPARE(received.report("boot").self, 0U);
        QCOMPARE(received.faults().at(record::FaultKind::StopWithoutStart).name, "late");
    }

    void aLatencyRunsFromItsFirstStart()
    {
        ScriptedBoard board;
        PERF_SetBudget("wake", 10);
        for (int interrupt = 0; interrupt < 2; ++interrupt) {
            PERF_ISR_ENTER("uart");
            PERF_LATENCY_START("wake");
            PERF_ISR_EXIT();
            board.advance(30);
        }
        for (int stop = 0; stop < 3; ++stop) {
            PERF_LATENCY_STOP("wake");
        }
        const Received received = flushed(board);
        QCOMPARE(received.name("wake").kind, CounterKind::Latency);
        const record::Report report = received.report("wake");
        QCOMPARE((QList<quint64>{report.calls, report.total, report.self, report.misses}),
                 (QList<quint64>{1, 60, 0, 1}));
        // The second stop belongs to the second start, and only the third is a mistake.
        QCOMPARE(received.faults().at(record::FaultKind::Overrun).count, 1U);
        QCOMPARE(received.faults().at(record::FaultKind::Overrun).name, "wake");
        QCOMPARE(received.faults().at(record::FaultKind::StopWithoutStart).count, 1U);
    }

    void valuesKeepTheirTypeAndTheirLossIsCounted()
    {
        ScriptedBoard board;
        int evaluations = 0;
        PERF_VALUE("level", -3 - evaluations++);
        const std::uint32_t beyondSigned = 4'000'000'000U;
        PERF_VALUE("level", beyondSigned);
        PERF_VALUE("level", 0.25F);
        board.advance(9);
        PERF_VALUE("level", 0.1);
        for (int index = 0; index < 1000; ++index) {
            PERF_VALUE("flood", index);
        }
        const Received received = flushed(board);
        QList<double> numbers;
        for (const record::Value &value : received.of<record::Value>("level")) {
            numbers << value.number;
        }
        QCOMPARE(numbers, (QList<double>{-3, 4e9, 0.25, 0.1}));
        QCOMPARE(evaluations, 1);
        QCOMPARE(received.of<record::Value>("level").back().at, 9U);
        QVERIFY(received.of<record::Report>("level").empty());
        QCOMPARE(received.all<record::Value>().size() + received.last<record::Health>().eventsDropped, 1004U);
    }

    void tasksHaveTurnsAndTakeNoCounters()
    {
        ScriptedBoard board;
        for (int index = 0; index < PERF_MAX_COUNTERS - 1; ++index) {
            board.span(std::to_string(index), 0);
        }
        const perf_task control = perf_task_create("control", false);
        const perf_task idle = perf_task_create("idle", true);
        perf_task_set_stack_free(control, 96);
        perf_heap_set(10, 20, 1);
        perf_task_switch(control);
        board.advance(20);
        PERF_ISR_ENTER("tick");
        board.advance(30);
        PERF_ISR_EXIT();
        perf_task_switch(idle);
        board.advance(50);
        std::array<PERF_TaskStats, 3> stats{};
        QCOMPARE(PERF_GetTaskStats(stats.data(), stats.size()), 2);
        QCOMPARE((QList<quint64>{stats[0].run_ticks, stats[1].run_ticks, stats[1].share_permille}),
                 (QList<quint64>{20, 50, 500}));
        const Received received = flushed(board);
        const record::Span turn = received.of<record::Span>("control").at(0);
        QCOMPARE((QList<quint64>{turn.elapsed, turn.net}), (QList<quint64>{50, 20}));
        QCOMPARE(turn.context, turn.key);
        QCOMPARE(received.of<record::TaskState>("control").back().stackFreeBytes, 96);
        QVERIFY(received.of<record::TaskState>("idle").back().idle);
        QCOMPARE(received.last<record::Heap>().peakBytes, 20U);
        QVERIFY(received.faults().empty());
    }
};

CYCLESIGHT_SUITE(ProbeCallsTest);

} // namespace cyclesight::test

#include "probe_calls_test.moc"
