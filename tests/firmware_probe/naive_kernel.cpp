#include "firmware_probe/naive_kernel.h"

#include <algorithm>
#include <utility>

namespace cyclesight::test {

NaiveKernel::NaiveKernel(unsigned seed, std::function<void(std::uint32_t)> makeCall,
                         std::function<void(std::uint64_t)> advance)
    : m_random(seed), m_call(std::move(makeCall)), m_advance(std::move(advance))
{
    for (unsigned task = 1; task <= taskCount; ++task) {
        tasks[task].priority = basePriority(task);
        m_call(CALL_CREATE_TASK | task << 8 | basePriority(task) << 16);
    }
    for (const perf_object_kind kind : {PERF_MUTEX, PERF_MUTEX, PERF_SEMAPHORE, PERF_QUEUE}) {
        m_call(CALL_CREATE_OBJECT | static_cast<unsigned>(kind) << 8 | (kind == PERF_QUEUE ? queueLength : 1) << 16);
    }
    // No task waits before the first switch.
    m_now = 5000;
    m_advance(m_now);
    call(CALL_SWITCH, idleTask);
    pass(1);
}

void NaiveKernel::call(kernel_call what, unsigned first, unsigned second)
{
    m_call(static_cast<unsigned>(what) | first << 8 | second << 16);
}

void NaiveKernel::pass(std::uint64_t ticks)
{
    m_now += ticks;
    m_advance(ticks);
    for (unsigned number = 1; number <= taskCount; ++number) {
        Task &task = tasks[number];
        if (number == running) {
            task.workedFor += m_inInterrupt ? 0 : ticks;
        } else if (task.blocked) {
            task.blockedTicks += ticks;
        } else {
            task.readyTicks += ticks;
            task.readyFor += ticks;
            task.readyMax = std::max(task.readyMax, task.readyFor);
        }
        if (task.awaited != 0) {
            task.awaitedFor += ticks;
            objects[task.awaited].waitMax = std::max(objects[task.awaited].waitMax, task.awaitedFor);
        }
    }
    for (Object &object : objects) {
        object.heldFor = object.holder != 0 ? object.heldFor + ticks : 0;
        object.holdMax = std::max(object.holdMax, object.heldFor);
    }
}

void NaiveKernel::switchTasks()
{
    do {
        running = 1 + below(taskCount);
    } while (tasks[running].blocked);
    tasks[running].readyFor = 0;
    call(CALL_SWITCH, running);
}

void NaiveKernel::block(WaitReason reason, unsigned object)
{
    Task &task = tasks[running];
    const unsigned holder = objects[object].holder;
    task.blocked = true;
    task.reason = reason;
    task.object = object;
    if ((reason == WaitReason::Take || reason == WaitReason::Send) && task.awaited == 0) {
        task.awaited = object;
        task.awaitedFor = 0;
        ++objects[object].contended;
        objects[object].inversions += holder != 0 && basePriority(holder) < task.priority ? 1 : 0;
    }
    call(CALL_BLOCK, static_cast<unsigned>(reason), object);
    events.push_back({m_now, KernelEventKind::Blocked, running, holder, object, static_cast<unsigned>(reason)});
    if (holder != 0 && tasks[holder].priority < task.priority) {
        ++tasks[holder].inheritances;
        setPriority(holder, task.priority);
    }
    pass(1 + below(20));
    if (below(10) == 0) {
        runInterrupt();
    }
    switchTasks();
}

void NaiveKernel::wake(unsigned task)
{
    call(CALL_WAKE, task);
    if (std::exchange(tasks[task].blocked, false)) {
        const bool byTick = m_inInterrupt && tasks[task].reason == WaitReason::Delay;
        const unsigned waker = m_inInterrupt ? interrupt : running;
        events.push_back(
            {m_now, byTick ? KernelEventKind::WokenByInterrupt : KernelEventKind::Woken, task, byTick ? 0 : waker});
    }
}

void NaiveKernel::wakeOneOn(unsigned object, WaitReason reason)
{
    const auto waiter = std::ranges::find_if(
        tasks, [&](const Task &task) { return task.blocked && task.object == object && task.reason == reason; });
    if (waiter != tasks.end()) {
        wake(static_cast<unsigned>(waiter - tasks.begin()));
    }
}

void NaiveKernel::setPriority(unsigned task, unsigned priority)
{
    tasks[task].priority = priority;
    call(CALL_INHERIT, task, priority);
    events.push_back({m_now, KernelEventKind::Priority, task, 0, 0, priority});
}

void NaiveKernel::tryToUse(unsigned number)
{
    Object &object = objects[number];
    const bool available = number == queue       ? object.fill < queueLength
                           : number == semaphore ? object.fill != 0
                                                 : object.holder == 0;
    if (!available && below(4) != 0) {
        block(number == queue ? WaitReason::Send : WaitReason::Take, number);
        return;
    }
    tasks[running].awaited = 0;
    ++(available ? object.uses : object.failures);
    if (!available) {
        call(CALL_FAIL, number);
        if (number == queue) {
            events.push_back({m_now, KernelEventKind::SendFailed, running, 0, number});
        }
    } else if (number == queue) {
        object.peak = std::max(object.peak, ++object.fill);
        call(CALL_SEND, number, object.fill);
        wakeOneOn(queue, WaitReason::Receive);
    } else if (number == semaphore) {
        object.fill = 0;
        call(CALL_TAKE, number);
    } else {
        object.holder = running;
        call(CALL_TAKE, number);
        events.push_back({m_now, KernelEventKind::Taken, running, 0, number});
    }
}

void NaiveKernel::give(unsigned mutex)
{
    objects[mutex].holder = 0;
    call(CALL_GIVE, mutex);
    events.push_back({m_now, KernelEventKind::Given, running, 0, mutex});
    if (tasks[running].priority != basePriority(running)) {
        setPriority(running, basePriority(running));
    }
    wakeOneOn(mutex, WaitReason::Take);
}

/// It signals the semaphore, or ends any task's wait.
void NaiveKernel::runInterrupt()
{
    m_inInterrupt = true;
    call(CALL_ENTER_INTERRUPT);
    pass(1 + below(30));
    if (below(4) == 0) {
        objects[semaphore].fill = 1;
        call(CALL_GIVE, semaphore, 1);
        wakeOneOn(semaphore, WaitReason::Take);
    } else {
        wake(1 + below(taskCount));
    }
    pass(1 + below(30));
    call(CALL_LEAVE_INTERRUPT);
    m_inInterrupt = false;
}

void NaiveKernel::runTask()
{
    Task &task = tasks[running];
    const unsigned choice = below(10);
    if (task.awaited != 0) {
        tryToUse(task.awaited);
    } else if (const unsigned object = 1 + below(queue); choice < 6) {
        objects[object].holder == running ? give(object) : tryToUse(object);
    } else if (choice == 6) {
        block(WaitReason::Delay, 0);
    } else if (choice == 7 && objects[queue].fill == 0) {
        block(WaitReason::Receive, queue);
    } else if (choice == 7) {
        --objects[queue].fill;
        wakeOneOn(queue, WaitReason::Send);
    } else {
        call(task.working ? CALL_STOP_WORK : CALL_START_WORK);
        netWork += task.working ? task.workedFor : 0;
        task.working = !task.working;
        task.workedFor = 0;
    }
}

void NaiveKernel::step()
{
    const unsigned choice = below(100);
    if (const unsigned task = 2 + below(taskCount - 1); choice == 0 && task != running) {
        tasks[task].blocked = true;
        tasks[task].reason = WaitReason::Suspended;
        tasks[task].object = 0;
        tasks[task].readyFor = 0;
        call(CALL_SUSPEND, task);
        events.push_back({m_now, KernelEventKind::Blocked, task, 0, 0, static_cast<unsigned>(WaitReason::Suspended)});
    } else if (choice < 25) {
        runInterrupt();
    } else if (choice < 40 || running == idleTask) {
        switchTasks();
    } else {
        runTask();
    }
    call(CALL_POLL);
    call(CALL_POLL);
    // Now and then the clock wraps during the waits.
    pass(below(2000) == 0 ? 5'000'000'000 : 1 + below(300));
}

} // namespace cyclesight::test
