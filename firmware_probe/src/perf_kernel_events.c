/* The calls that a kernel makes all the time. Every instruction here is paid for on each of them.
 *
 * A waiting task's bottom slot holds the start of its wait. A wake ends the blocked part and starts the wait anew, so
 * what the next switch finds there is the time for which the task was ready. */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_KERNEL_EVENTS

#include "perf_kernel.h"
#include "perf_record.h"

perf_kernel_state perf_kernel;

/* Null in the main loop, and on other cores. */
PERF_INLINE perf_task_state *perf_kernel_caller(void)
{
    return PERF_THIS_CORE == 0 ? perf_schedules[0].running : NULL;
}

PERF_INLINE perf_kernel_task *perf_kernel_task_at(perf_task task)
{
    perf_kernel_task *state = &perf_kernel.tasks[task - 1];
    PERF_KEEP(state);
    return state;
}

PERF_INLINE perf_kernel_object *perf_object_at(perf_object object)
{
    perf_kernel_object *state = &perf_kernel.objects[object - 1];
    PERF_KEEP(state);
    return state;
}

/* These are called masked. */
PERF_INLINE void perf_push_event(uint32_t reading, uint32_t kind, uint32_t task, uint32_t detail)
{
#if PERF_SPANS
    perf_ring *const ring = perf_cores[0].ring;
    const uint32_t head = ring->head;
    ring->head = head + 1;
    (void)perf_set_entry(ring, head, PERF_KERNEL_ID | PERF_ENTRY_FORM(PERF_FORM_OWN_CONTEXT), reading,
                         kind | task << PERF_KERNEL_TASK_SHIFT | detail << PERF_KERNEL_DETAIL_SHIFT);
#else
    (void)reading;
    (void)kind;
    (void)task;
    (void)detail;
#endif
}

/* The time of a reading that was just taken. A fault of the clock is left for its next check to find. */
PERF_INLINE uint64_t perf_time_of(uint32_t reading)
{
    const uint32_t step = reading - perf_cores[0].reading;
    return perf_cores[0].time + (step < 2 * PERF_QUARTER ? step : 0);
}

/* If the clock went back in between, the distance is negative. */
PERF_INLINE void perf_keep_longest(uint64_t *longest, uint64_t from, uint64_t to)
{
    if (PERF_RARELY((int64_t)(to - from) > (int64_t)*longest)) {
        *longest = to - from;
    }
}

PERF_INLINE void perf_end_awaiting(perf_kernel_task *task, perf_kernel_object *object, uint64_t now)
{
    task->awaited = 0;
    perf_keep_longest(&object->wait_max, task->awaited_from, now);
}

PERF_OUT_OF_LINE static void perf_push_rare_event(uint32_t kind, uint32_t task, uint32_t detail)
{
    const uint32_t mask = perf_port_mask();
    if (PERF_THIS_CORE == 0 && perf_is_scheduling()) {
        perf_push_event(perf_read_clock(), kind, task, detail);
    }
    perf_port_unmask(mask);
}

void perf_settle_wait(perf_task task)
{
    if (PERF_THIS_CORE == 0 && perf_is_scheduling() && perf_schedules[0].running != &perf_tasks[task - 1]) {
        const uint64_t ticks = perf_restart_wait(&perf_cores[0], task);
        const uint32_t mask = perf_port_mask();
        if (perf_kernel.tasks[task - 1].blocked_event != 0) {
            perf_kernel.tasks[task - 1].blocked += ticks;
        } else {
            perf_add_ready_time(&perf_kernel.ready_times[task - 1], ticks);
        }
        perf_port_unmask(mask);
    }
}

void perf_task_block(perf_wait reason, perf_object object)
{
    const perf_task_state *const running = perf_kernel_caller();
    if (PERF_RARELY(running == NULL)) {
        return;
    }
    const perf_task task = perf_number_of(running);
    perf_kernel_task *const state = perf_kernel_task_at(task);
    /* The whole event is built in one register. */
    uint32_t event = PERF_KERNEL_BLOCKED + (uint32_t)reason + (task << PERF_KERNEL_TASK_SHIFT);
    PERF_KEEP(event);
    const uint32_t mask = perf_port_mask();
    const uint32_t now = perf_read_clock();
    state->blocked_event = (uint8_t)event;
    state->object = (uint8_t)object;
    PERF_KEEP(object);
    if (object - 1 < PERF_MAX_OBJECTS) {
        perf_kernel_object *const awaited = perf_object_at(object);
        const uint32_t holder = awaited->holder;
        event |= object << PERF_KERNEL_DETAIL_SHIFT | holder << PERF_KERNEL_HOLDER_SHIFT;
        PERF_KEEP(event);
        /* A task that is woken may find that another was faster, and block again. */
        if ((uint32_t)reason - PERF_WAIT_TAKE <= PERF_WAIT_SEND - PERF_WAIT_TAKE && state->awaited != object) {
            state->awaited = (uint8_t)object;
            awaited->contended++;
            if (holder != 0 && perf_kernel.tasks[holder - 1].base_priority < state->priority) {
                awaited->inversions++;
            }
            state->awaited_from = perf_time_of(now);
        }
    }
    perf_push_event(now, event, 0, 0);
    perf_port_unmask(mask);
}

void perf_task_suspend(perf_task task)
{
    if (task - 1 < PERF_MAX_TASKS) {
        perf_settle_wait(task);
        perf_kernel.tasks[task - 1].blocked_event = PERF_KERNEL_BLOCKED + PERF_WAIT_SUSPENDED;
        perf_kernel.tasks[task - 1].object = 0;
        perf_push_rare_event(PERF_KERNEL_BLOCKED + PERF_WAIT_SUSPENDED, task, 0);
    }
}

/* The kind and the detail of a wake's event. It is the tick that ends a delay, even one that comes inside a marked
 * interrupt. Where the CPU does not tell an interrupt, the end of a delay is the only sign of one. */
PERF_INLINE uint32_t perf_waker(const perf_kernel_task *woken)
{
    const perf_processor *const processor = &perf_cores[0].processor;
    if (PERF_CORTEX_M && PERF_GNU && processor->nesting == 0) {
        if (perf_active_exception() != 0) {
            return PERF_KERNEL_WOKEN_BY_INTERRUPT;
        }
    } else if (perf_blocked_kind(woken) == PERF_KERNEL_BLOCKED + PERF_WAIT_DELAY) {
        return PERF_KERNEL_WOKEN_BY_INTERRUPT;
    }
    return perf_place(&processor->running, processor->running.last) >> PERF_OFFSET_BITS << PERF_KERNEL_DETAIL_SHIFT;
}

PERF_OUT_OF_LINE static void perf_wake_slowly(perf_task task)
{
    perf_push_rare_event(perf_waker(&perf_kernel.tasks[task - 1]), task, 0);
    perf_settle_wait(task);
    perf_kernel.tasks[task - 1].blocked_event = 0;
}

void perf_task_wake(perf_task task)
{
    if (PERF_RARELY(task - 1 >= PERF_MAX_TASKS)) {
        return;
    }
    perf_kernel_task *const state = perf_kernel_task_at(task);
    if (state->blocked_event == 0) {
        return;
    }
#if PERF_FAST_PATH && PERF_CORES == 1
    perf_task_state *woken = &perf_tasks[task - 1];
    PERF_KEEP(woken);
    const uint32_t mask = perf_port_mask();
    const uint32_t now = perf_read_clock();
    const uint32_t ticks = now - woken->spans->start;
    /* Before the first switch every task is wide. */
    if (!PERF_RARELY((woken->spans->tag | ticks >> 31) != 0 || woken == perf_schedules[0].running)) {
        woken->spans->start = now;
        perf_preempt_slot(woken->waiting.top, ticks);
        perf_add(&state->blocked, ticks);
        perf_push_event(now, perf_waker(state), task, 0);
        state->blocked_event = 0;
        perf_port_unmask(mask);
        return;
    }
    perf_port_unmask(mask);
#endif
    perf_wake_slowly(task);
}

void perf_task_inherit(perf_task task, unsigned priority)
{
    if (task - 1 < PERF_MAX_TASKS) {
        perf_kernel_task *const state = perf_kernel_task_at(task);
        if (priority > state->priority && priority > state->base_priority) {
            state->inheritances++;
        }
        state->priority = (uint16_t)priority;
        perf_push_rare_event(PERF_KERNEL_PRIORITY, task, state->priority);
    }
}

void perf_task_set_priority(perf_task task, unsigned priority)
{
    if (task - 1 < PERF_MAX_TASKS) {
        perf_kernel_task *const state = perf_kernel_task_at(task);
        const bool keeps_inherited = state->priority > state->base_priority && state->priority > priority;
        state->base_priority = (uint16_t)priority;
        if (!keeps_inherited) {
            perf_task_inherit(task, priority);
        }
    }
}

void perf_lock_take(perf_object object)
{
    const perf_task_state *const running = perf_kernel_caller();
    if (PERF_RARELY(object - 1 >= PERF_MAX_OBJECTS || running == NULL)) {
        return;
    }
    const perf_task task = perf_number_of(running);
    perf_kernel_task *const state = perf_kernel_task_at(task);
    perf_kernel_object *const lock = perf_object_at(object);
    const uint32_t mask = perf_port_mask();
    const uint32_t now = perf_read_clock();
    lock->uses++;
    lock->taker = (uint16_t)task;
    lock->taken_at = perf_time_of(now);
    if (state->awaited == object) {
        perf_end_awaiting(state, lock, lock->taken_at);
    }
    if (lock->is_lock) {
        lock->holder = (uint16_t)task;
        perf_push_event(now, PERF_KERNEL_TAKEN, task, object);
    }
    perf_port_unmask(mask);
}

void perf_lock_give(perf_object object, bool from_interrupt)
{
    if (PERF_RARELY(object - 1 >= PERF_MAX_OBJECTS || PERF_THIS_CORE != 0)) {
        return;
    }
    perf_kernel_object *const lock = perf_object_at(object);
    const uint32_t mask = perf_port_mask();
    const uint32_t holder = lock->taker;
    lock->taker = 0;
    lock->holder = 0;
    if (holder != 0) {
        /* A binary semaphore that is given by the task that took it serves as a lock. */
        if (PERF_RARELY(!lock->is_lock) && lock->exclusive && !from_interrupt &&
            perf_schedules[0].running == &perf_tasks[holder - 1]) {
            lock->is_lock = true;
        }
        if (lock->is_lock) {
            const uint32_t now = perf_read_clock();
            perf_keep_longest(&lock->hold_max, lock->taken_at, perf_time_of(now));
            perf_push_event(now, PERF_KERNEL_GIVEN, holder, object);
        }
    }
    perf_port_unmask(mask);
}

/* Returns the task that made the call, or 0. Call masked. */
PERF_INLINE perf_task perf_end_attempt(perf_object object, perf_kernel_object *state, bool from_interrupt)
{
    const perf_task_state *const running = perf_kernel_caller();
    if (from_interrupt || running == NULL) {
        return 0;
    }
    const perf_task task = perf_number_of(running);
    perf_kernel_task *const caller = perf_kernel_task_at(task);
    if (caller->awaited == object) {
        perf_end_awaiting(caller, state, perf_time_of(perf_read_clock()));
    }
    return task;
}

void perf_queue_send(perf_object object, uint32_t fill, bool from_interrupt)
{
    if (!PERF_RARELY(object - 1 >= PERF_MAX_OBJECTS)) {
        perf_kernel_object *const queue = perf_object_at(object);
        const uint32_t mask = perf_port_mask();
        queue->uses++;
        /* A send that overwrites seems to pass the capacity. */
        if (fill > queue->peak) {
            queue->peak = fill < queue->capacity ? fill : queue->capacity;
        }
        (void)perf_end_attempt(object, queue, from_interrupt);
        perf_port_unmask(mask);
    }
}

void perf_object_fail(perf_object object, bool from_interrupt)
{
    if (!PERF_RARELY(object - 1 >= PERF_MAX_OBJECTS)) {
        perf_kernel_object *const state = perf_object_at(object);
        const uint32_t mask = perf_port_mask();
        state->failures++;
        const perf_task task = perf_end_attempt(object, state, from_interrupt);
        if (state->kind == PERF_QUEUE && PERF_THIS_CORE == 0 && perf_is_scheduling()) {
            perf_push_event(perf_read_clock(), PERF_KERNEL_SEND_FAILED, task, object);
        }
        perf_port_unmask(mask);
    }
}

#endif
