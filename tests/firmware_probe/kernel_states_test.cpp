#include "firmware_probe/naive_kernel.h"
#include "firmware_probe/session_of_bytes.h"
#include "firmware_probe/unicorn_board.h"
#include "store/read/stream.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <QTemporaryDir>

namespace cyclesight::test {

/// Task states, locks and queues, from the real probe to the session. A tick is a microsecond.
class KernelStatesTest : public QObject {
    Q_OBJECT

    static constexpr int steps = 6000;

    static unsigned numberOf(const Session &session, CounterId counter)
    {
        const std::string name = counter == noCounter ? "0" : session.counter(counter).name;
        return name == "irq" ? NaiveKernel::interrupt : static_cast<unsigned>(std::stoi(name));
    }

    static unsigned numberOf(const Session &session, ObjectId object)
    {
        return object == noObject ? 0 : session.status().board->kernel.objects.at(indexOf(object)).number;
    }

    static quint64 ticks(Cycles cycles) { return static_cast<quint64>(cycles.count); }

    static std::vector<NaiveKernel::Event> eventsOf(const Session &session)
    {
        std::vector<NaiveKernel::Event> events;
        kernelEventsOf(session).forEach(TimeRange::always(), [&](const KernelEvent &event) {
            events.push_back({static_cast<std::uint64_t>(std::llround(event.at.count() * 1e6)), event.kind,
                              numberOf(session, event.task), numberOf(session, event.other),
                              numberOf(session, event.object), event.priority + static_cast<unsigned>(event.reason)});
        });
        std::ranges::sort(events);
        return events;
    }

    static void compareTotals(const Session &session, const NaiveKernel &truth)
    {
        const KernelState &kernel = session.status().board->kernel;
        QCOMPARE(kernel.tasks.size(), NaiveKernel::taskCount);
        for (const auto &[counter, task] : kernel.tasks) {
            const unsigned number = numberOf(session, counter);
            const NaiveKernel::Task &real = truth.tasks[number];
            QCOMPARE((QList<quint64>{ticks(task.ready), ticks(task.readyMax), ticks(task.blocked), task.priority,
                                     task.basePriority, task.inheritances, task.stackBytes}),
                     (QList<quint64>{real.readyTicks, real.readyMax, real.blockedTicks, real.priority,
                                     NaiveKernel::basePriority(number), real.inheritances, 256ULL * number}));
            QCOMPARE(task.phase == TaskPhase::Running, number == truth.running);
            QCOMPARE(task.phase == TaskPhase::Blocked, real.blocked);
            QVERIFY(!real.blocked || (task.reason == real.reason && numberOf(session, task.object) == real.object));
        }
        QCOMPARE(kernel.objects.size(), NaiveKernel::queue);
        for (const KernelObject &object : kernel.objects) {
            const NaiveKernel::Object &real = truth.objects[object.number];
            QVERIFY(real.contended != 0 && real.failures != 0);
            QCOMPARE(object.name, std::to_string(object.number));
            QCOMPARE(object.isLock, object.number < NaiveKernel::semaphore);
            QCOMPARE((QList<quint64>{object.uses, object.contended, object.failures, object.inversions, object.peak,
                                     ticks(object.holdMax), ticks(object.waitMax), numberOf(session, object.holder)}),
                     (QList<quint64>{real.uses, real.contended, real.failures, real.inversions, real.peak, real.holdMax,
                                     real.waitMax, real.holder}));
        }
        QCOMPARE(ticks(intervalsOf(session).totals().at(indexOf(*session.findCounter("work"))).net), truth.netWork);
    }

    static void compare(const std::vector<std::uint8_t> &bytes, const NaiveKernel &truth, bool saturated)
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = folder.filePath("kernel.cys").toStdString();
        const Session live = sessionOfBytes(bytes, file);
        const Session session = openSession(file);
        QVERIFY(session.status().board->kernel == live.status().board->kernel);
        compareTotals(session, truth);
        std::vector<NaiveKernel::Event> real = truth.events;
        std::ranges::sort(real);
        const std::vector<NaiveKernel::Event> arrived = eventsOf(session);
        QVERIFY(std::ranges::includes(real, arrived));
        if (saturated) {
            QVERIFY(!arrived.empty() && arrived.size() < real.size() / 2);
        } else {
            QCOMPARE(arrived.size(), real.size());
        }
    }

    static void addSchedules()
    {
        QTest::addColumn<unsigned>("seed");
        QTest::addColumn<bool>("saturated");
        for (unsigned seed = 1; seed <= 6; ++seed) {
            QTest::addRow("seed %u", seed) << seed << (seed % 2 == 0);
        }
    }

    static KernelState stateAfterFlush(ScriptedBoard &board, std::vector<std::uint8_t> &bytes)
    {
        board.flush();
        std::ranges::copy(board.takeBytes(), std::back_inserter(bytes));
        return sessionOfBytes(bytes).status().board->kernel;
    }

    static perf_task describedTask(const char *name, unsigned priority)
    {
        const perf_task task = perf_task_create(name, false);
        perf_task_describe(task, priority, 0);
        return task;
    }

private slots:
    void theSlowPathEqualsTheNaiveKernel_data() { addSchedules(); }

    void theSlowPathEqualsTheNaiveKernel()
    {
        QFETCH(unsigned, seed);
        QFETCH(bool, saturated);
        ScriptedBoard board(1'000'000, 0xFFFF'0000);
        if (saturated) {
            board.limitLink(11'520);
        }
        NaiveKernel truth(seed, make_kernel_call, [&board](std::uint64_t time) { board.advance(time); });
        for (int step = 0; step < steps; ++step) {
            truth.step();
        }
        board.unlimitLink();
        board.flush();
        compare(board.takeBytes(), truth, saturated);
    }

    void theFastPathEqualsTheNaiveKernel_data() { addSchedules(); }

    void theFastPathEqualsTheNaiveKernel()
    {
        QFETCH(unsigned, seed);
        QFETCH(bool, saturated);
        UnicornBoard board("kernel");
        board.dwt.stuck = true; // Only the test moves the clock.
        board.call("boot");
        const auto advance = [&board](std::uint64_t time) {
            for (constexpr std::uint64_t quarter = 1U << 30; time > quarter; time -= quarter) {
                board.dwt.cycles += quarter;
                board.call("call", CALL_TICK);
            }
            board.dwt.cycles += time;
        };
        NaiveKernel truth(
            seed, [&board](std::uint32_t packed) { board.call("call", packed); }, advance);
        for (int step = 0; step < steps; ++step) {
            board.linkRoom = saturated ? 2 : SIZE_MAX;
            truth.step();
        }
        board.linkRoom = SIZE_MAX;
        while (board.call("PERF_Flush") == 0) {
        }
        compare(board.link, truth, saturated);
    }

    void aSpikeBringsTheLockAndItsHolderThroughAFullLink()
    {
        ScriptedBoard board(1'000'000);
        board.limitLink(5000);
        PERF_SetBudget("step", 500);
        const perf_task low = describedTask("1", 1);
        const perf_task high = describedTask("2", 5);
        const perf_object mutex = perf_object_create(PERF_MUTEX, 1);
        for (int round = 0; round < 20'000; ++round) {
            perf_task_switch(low);
            perf_lock_take(mutex);
            perf_task_switch(high);
            PERF_START("step");
            perf_task_block(PERF_WAIT_TAKE, mutex);
            perf_task_switch(low);
            board.advance(round == 10'000 ? 700 : 100);
            perf_lock_give(mutex, false);
            perf_task_wake(high);
            perf_task_switch(high);
            perf_lock_take(mutex);
            perf_lock_give(mutex, false);
            PERF_STOP("step");
            board.idle(50);
        }
        const std::vector<NaiveKernel::Event> events = eventsOf(sessionOfBytes(board.takeBytes()));
        QVERIFY(events.size() < 20'000 / 4);
        const std::uint64_t start = 10'000 * 150;
        const std::vector<NaiveKernel::Event> cause{
            {start, KernelEventKind::Taken, 1, 0, 1},
            {start, KernelEventKind::Blocked, 2, 1, 1, static_cast<unsigned>(WaitReason::Take)},
            {start + 700, KernelEventKind::Woken, 2, 1},
            {start + 700, KernelEventKind::Given, 1, 0, 1}};
        QVERIFY(std::ranges::includes(events, cause));
    }

    void aBinarySemaphoreThatItsTakerGivesBackIsALock()
    {
        ScriptedBoard board(1'000'000);
        perf_task_switch(describedTask("task", 1));
        const perf_object binary = perf_object_create(PERF_SEMAPHORE, 1);
        const perf_object counting = perf_object_create(PERF_SEMAPHORE, 4);
        for (const perf_object object : {binary, counting}) {
            perf_lock_take(object);
            board.advance(70);
            perf_lock_give(object, false);
        }
        std::vector<std::uint8_t> bytes;
        const KernelState kernel = stateAfterFlush(board, bytes);
        QVERIFY(kernel.objects.at(0).isLock && !kernel.objects.at(1).isLock);
        QCOMPARE(kernel.objects[0].holdMax.count, 70);
    }

    void objectsAndTasksThatAreMadeAgainKeepTheirFigures()
    {
        ScriptedBoard board(1'000'000);
        const perf_task first = describedTask("first", 1);
        perf_task_switch(first);
        for (int round = 0; round < 100; ++round) {
            const perf_object named = perf_object_name(perf_object_create(PERF_MUTEX, 1), "session");
            const perf_task brief = describedTask("brief", 2);
            perf_lock_take(named);
            board.idle(10);
            perf_task_suspend(brief);
            perf_task_delete(brief);
            perf_object_delete(named);
            board.idle(5000);
        }
        std::vector<std::uint8_t> bytes;
        KernelState kernel = stateAfterFlush(board, bytes);
        QCOMPARE(kernel.objects.at(0).name, "session");
        QCOMPARE((QList<quint64>{kernel.objects[0].uses, kernel.objectsRefused}), (QList<quint64>{100, 0}));
        const KernelTask brief = kernel.tasks.rbegin()->second;
        QVERIFY(brief.phase == TaskPhase::Deleted);
        QCOMPARE((QList<quint64>{ticks(brief.ready), ticks(brief.blocked)}), (QList<quint64>{1000, 0}));

        for (int object = 0; object < PERF_MAX_OBJECTS; ++object) {
            perf_queue_send(perf_object_create(PERF_QUEUE, 4), 1, false);
        }
        QCOMPARE(stateAfterFlush(board, bytes).objectsRefused, 2);
    }

    void totalsAddUpOverBootsAndLeaveOutWhatALateHostMissed()
    {
        ScriptedBoard board(1'000'000);
        const perf_task waiting = describedTask("waiting", 1);
        perf_task_switch(describedTask("running", 2));
        const perf_object mutex = perf_object_name(perf_object_create(PERF_MUTEX, 1), "bus");
        std::vector<std::uint8_t> bytes;
        const auto work = [&](int takes) {
            for (int take = 0; take < takes; ++take) {
                perf_lock_take(mutex);
                board.advance(100);
                perf_lock_give(mutex, false);
            }
        };
        work(3);
        board.flush();
        const std::vector<std::uint8_t> missed = board.takeBytes();
        QVERIFY(stateAfterFlush(board, bytes).attachedLate);
        work(5);
        PERF_Init(1);
        perf_task_suspend(waiting);
        work(7);
        const KernelState late = stateAfterFlush(board, bytes);
        QCOMPARE(late.objects.size(), 1);
        QCOMPARE(late.objects[0].uses, 12);
        bytes.insert(bytes.begin(), missed.begin(), missed.end());
        const KernelState whole = stateAfterFlush(board, bytes);
        const KernelTask task = whole.tasks.begin()->second;
        QCOMPARE((QList<quint64>{whole.objects.at(0).uses, ticks(task.ready), ticks(task.blocked), whole.attachedLate}),
                 (QList<quint64>{15, 800, 700, 0}));
    }
};

CYCLESIGHT_SUITE(KernelStatesTest);

} // namespace cyclesight::test

#include "kernel_states_test.moc"
